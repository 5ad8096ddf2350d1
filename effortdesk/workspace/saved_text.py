"""Saved estimates in words: one record, versions side by side, a change of scope, and how they turned out."""

from collections.abc import Sequence
from datetime import date
from statistics import median

from effortdesk import wording
from effortdesk.estimate.planning import phrases
from effortdesk.estimate.planning.costing import money
from effortdesk.estimate.project import NewProject, value_text
from effortdesk.estimate.stages import SETTLED, STAGES
from effortdesk.workspace.saved import SavedEstimate
from effortdesk.workspace.versions import ScopeChange, versions_of


def day(iso: str) -> str:
    return wording.day(date.fromisoformat(iso))


def status(records: Sequence[SavedEstimate], record: SavedEstimate) -> str:
    closing = next((other.closing for other in versions_of(records, record.name) if other.closing), None)
    state = (
        "Open" if closing is None else "Lost" if not closing.won else "Finished" if closing.effort else "Won"
    )
    return f"{state}, baseline" if record.signature else state


def _inputs(project: NewProject) -> dict[str, str]:
    return {name: value_text(value) for name, value in project.values.items()}


def _parts(record: SavedEstimate) -> list[dict[str, str]]:
    """A record's facts by label: its result, inputs, plan, basis and standing."""
    result, basis, plan = record.result, record.basis, record.plan
    level, stage = phrases.level(plan.confidence), STAGES.get(record.project.stage or "")

    def effort(value: float) -> str:
        return wording.amount(value, result.unit)

    def exactly(value: float) -> str:
        return f"{wording.recorded(value)} {result.unit or ''}".strip()

    figures = {
        "Estimate": effort(result.effort),
        "Range, 8 times in 10": f"{wording.rounded(result.low)} to {effort(result.high)}",
        "Budget": f"{effort(result.budget)} at {level}",
        "The model alone": effort(result.model_effort) if plan.adjustments or plan.risks else "",
        "Committed": exactly(plan.committed) if plan.committed else "",
        "Cost": f"{money(result.cost, result.currency)} at {level}" if result.cost else "",
        "Price": money(result.price, result.currency, exact=True) if result.price else "",
        "Duration": f"{phrases.duration(result.months)} at {level}" if result.months else "",
    }
    judgement = {f"Adjustment: {item.name}": exactly(item.effort) for item in plan.adjustments} | {
        f"Risk: {risk.name}": f"{wording.percent(risk.probability)} of {exactly(risk.impact)}"
        for risk in plan.risks
    }
    grounds = {
        "Scope": stage.label if stage else SETTLED,
        "Method": basis.method_label,
        **dict(basis.setting_lines),
        "Learnt from": wording.counted(basis.learnt_from, "project"),
        **{f"Ruled out: {name}": reason or "no reason given" for name, reason in basis.ruled_out},
        "Fingerprint of the history": basis.fingerprint,
        "Track record": basis.track_record,
        "Software": f"EffortDesk {basis.software}",
    }
    standing = {"Kept": day(record.saved_on), "Author": record.author, "Notes": record.notes}
    if record.signature:
        standing["Signed"] = ", ".join(filter(None, [record.signature.by, day(record.signature.on)]))
    if closing := record.closing:
        standing["Won" if closing.won else "Lost"] = day(closing.on)
        standing["Actual effort"] = exactly(closing.effort) if closing.effort else ""
        final = differences(record.today.project, NewProject(values=closing.values)) if closing.won else []
        standing["Final scope"] = "; ".join(final) or "As estimated" * closing.won
    return [figures, _inputs(record.project), judgement, standing, grounds]


def side_by_side(records: Sequence[SavedEstimate]) -> list[list[str]]:
    """A row for each fact that any of the records has: its label, then a cell for each record."""
    rows = []
    for part in zip(*map(_parts, records), strict=True):
        for label in dict.fromkeys(label for facts in part for label in facts):
            cells = [facts.get(label, "") for facts in part]
            rows += [[label, *cells]] * any(cells)
    return rows


def differences(before: NewProject, after: NewProject) -> list[str]:
    old, new = before.values, after.values
    changed = (name for name in old | new if old.get(name) != new.get(name))
    return [f"{name} {value_text(old.get(name))} → {value_text(new.get(name))}" for name in changed]


def change_sentence(baseline: SavedEstimate, changed: NewProject, change: ScopeChange) -> str:
    fields, result = differences(baseline.today.project, changed), baseline.result
    if not fields:
        return f"has the same scope as the baseline, version {baseline.version}."
    what = f"against the baseline, version {baseline.version}: {wording.listed(fields, 4)}."
    if wording.change(change.ratio) == "0%":
        return f"{what} That leaves the effort as it was."
    amounts = f"{wording.amount(abs(change.effort), result.unit)} ({wording.change(change.ratio)})"
    if change.cost is not None:
        amounts += f" and {money(abs(change.cost), result.currency)} of cost"
    adds, rises = ("adds", "rises") if change.ratio > 1 else ("saves", "falls")
    text = f"{what} That {adds} {amounts}, at {phrases.level(baseline.plan.confidence)}."
    if change.price is None:
        return text
    price = money(abs(change.price), result.currency)
    return f"{text} At the baseline's margin, the price {rises} by {price}."


def outcomes_sentence(finished: Sequence[tuple[SavedEstimate, float]]) -> str:
    """From `closing.outcomes`."""
    inside = sum(record.result.low <= actual <= record.result.high for record, actual in finished)
    within = sum(actual <= record.result.budget for record, actual in finished)
    error = median(abs(record.result.effort / actual - 1) for record, actual in finished)
    return (
        f"Of {wording.counted(len(finished), 'finished project')}, {inside} fell in the range and "
        f"{within} stayed within budget. The typical error was {wording.percent(error)}."
    )
