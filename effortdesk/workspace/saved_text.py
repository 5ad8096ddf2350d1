"""Saved estimates in words: one record, versions side by side, a change of scope, and how they turned out."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from statistics import median

from effortdesk import wording
from effortdesk.estimate.display import Shown
from effortdesk.estimate.planning import phrases
from effortdesk.estimate.planning.phrases import money
from effortdesk.estimate.project import NewProject, value_text
from effortdesk.estimate.stages import SETTLED, STAGES
from effortdesk.history.amounts import CURRENCIES
from effortdesk.workspace.document import Workspace
from effortdesk.workspace.saved import SavedEstimate
from effortdesk.workspace.versions import ScopeChange, versions_of

Units = Callable[[SavedEstimate], Shown]


def as_kept(record: SavedEstimate) -> Shown:
    return Shown(record.result.unit)


def shown_in(workspace: Workspace, record: SavedEstimate) -> Shown:
    """In the unit that the workspace shows effort in, if the record's converts to it."""
    return Shown.converting(record.result.unit, workspace.plan.effort_unit, workspace.history.work_time)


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


def _parts(record: SavedEstimate, shown: Shown) -> list[dict[str, str]]:
    """A record's facts by label: its result, inputs, plan, basis and standing."""
    result, basis, plan = record.result, record.basis, record.plan
    level, stage = phrases.level(plan.confidence), STAGES.get(record.project.stage or "")
    effort, exactly = shown.amount, partial(phrases.given_effort, shown)
    cost = f"{money(result.cost, result.currency)} at {level}" if result.cost else ""
    in_money = result.unit in CURRENCIES
    figures = {
        "Estimate": effort(result.effort),
        "Range, 8 times in 10": f"{phrases.first_of_two(shown, result.low)} to {effort(result.high)}",
        "Budget": cost if in_money else f"{effort(result.budget)} at {level}",
        "The model alone": effort(result.model_effort) if plan.adjustments or plan.risks else "",
        "Committed": exactly(plan.committed) if plan.committed else "",
        "Cost": "" if in_money else cost,
        "Price": money(result.price, result.currency, exact=True) if result.price else "",
        "Duration": f"{phrases.duration(result.months)} at {level}" if result.months else "",
    }
    fixed = {
        f"Fixed cost: {item.name}": money(item.amount, result.currency, exact=True)
        for item in plan.fixed_costs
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
    return [figures, _inputs(record.project), judgement, fixed, standing, grounds]


def side_by_side(records: Sequence[SavedEstimate], units: Units = as_kept) -> list[list[str]]:
    """A row for each fact that any of the records has: its label, then a cell for each record."""
    rows = []
    for part in zip(*(_parts(record, units(record)) for record in records), strict=True):
        for label in dict.fromkeys(label for facts in part for label in facts):
            cells = [facts.get(label, "") for facts in part]
            rows += [[label, *cells]] * any(cells)
    return rows


def differences(before: NewProject, after: NewProject) -> list[str]:
    old, new = before.values, after.values
    changed = (name for name in old | new if old.get(name) != new.get(name))
    return [f"{name} {value_text(old.get(name))} → {value_text(new.get(name))}" for name in changed]


def change_sentence(
    baseline: SavedEstimate, changed: NewProject, change: ScopeChange, units: Units = as_kept
) -> str:
    fields, result = differences(baseline.today.project, changed), baseline.result
    if not fields:
        return f"has the same scope as the baseline, version {baseline.version}."
    what = f"against the baseline, version {baseline.version}: {wording.listed(fields, 4)}."
    if wording.change(change.ratio) == "0%":
        return f"{what} That leaves the effort as it was."
    cost = None if change.cost is None else money(abs(change.cost), result.currency)
    if cost and result.unit in CURRENCIES:
        amounts = f"{cost} ({wording.change(change.ratio)})"
    else:
        amounts = f"{units(baseline).amount(abs(change.effort))} ({wording.change(change.ratio)})"
        amounts += f" and {cost} of cost" if cost else ""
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
