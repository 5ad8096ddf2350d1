"""Page one, for an executive."""

from functools import partial

from effortdesk import wording
from effortdesk.charts.planning import budget_curve
from effortdesk.errors import Severity
from effortdesk.estimate.planning import phrases, schedule_text, sentences
from effortdesk.estimate.planning.decision import Decision
from effortdesk.estimate.project import value_text
from effortdesk.report import cells
from effortdesk.report.blocks import Block, Bullets, Callout, Figure, Heading, Note, Paragraph, Tile, Tiles
from effortdesk.report.cells import shortened

_NOTABLE = 1.03


def summary(decision: Decision) -> list[Block]:
    estimate, shown = decision.estimate, decision.shown
    notes = []
    if unaided := estimate.without_own_estimate:
        without = f"{shown.amount(unaided.effort)} ({wording.change(unaided.effort / estimate.effort)})"
        notes.append(f"The model builds on the team's own estimate. Without it, the model says {without}.")
    if not decision.in_money and decision.costing and decision.costing.fixed:
        fixed = decision.money(decision.costing.fixed, exact=True)
        notes.append(f"The budget includes {fixed} of fixed costs.")
    warnings = [caution.text for caution in estimate.cautions if caution.severity is Severity.WARNING][:2]
    limits = budget_chances(decision)
    if decision.schedule and decision.schedule.deadline:
        limits.append(schedule_text.deadline_sentence(decision, cells.day_text) or "")
    remarks: list[Block] = [Note(" ".join(notes))] if notes else []
    if warnings or _limit_in_doubt(decision):
        remarks.append(Callout(" ".join(warnings + limits)))
    elif limits:
        remarks.append(Paragraph(" ".join(limits)))
    reasons = [_precedent(decision), _drivers(decision) + _judgement(decision), track_sentence(decision)]
    taken = 20 * len(notes) + 20 * decision.judgement.applies + 65 * bool(warnings or limits)
    return [
        Tiles(_tiles(decision)),
        Figure(budget_curve(decision), 330 - taken),
        Heading("Why this figure"),
        Bullets(reasons),
        *remarks,
    ]


def budget_chances(decision: Decision) -> list[str]:
    """The chance of meeting each budget. Why one cannot be checked is for the author, not the reader."""
    unchecked = decision.plan.budget and decision.budget.chance is None
    return sentences.chance_sentences(decision)[: -1 if unchecked else None]


def _limit_in_doubt(decision: Decision) -> bool:
    """Whether a budget or a deadline is less likely to hold than the plan's confidence asks."""
    deadline = decision.schedule.deadline if decision.schedule else None
    chances = decision.budget.chance, decision.budget.effort_chance, deadline.chance if deadline else None
    return any(chance is not None and chance < decision.plan.confidence for chance in chances)


def _judgement(decision: Decision) -> str:
    """Leads from the model's figure, which the other reasons explain, to the one at the top of the page."""
    plan, alone, whole = decision.plan, decision.estimate.effort, decision.whole(decision.budget.median)
    if not decision.judgement.applies and whole == decision.budget.median:
        return ""
    parts = {
        "adjustments": plan.adjustments,
        "risks": plan.risks,
        "fixed costs": decision.in_money and plan.fixed_costs,
    }
    added = wording.listed([name for name, given in parts.items() if given])
    amount = decision.shown.amount
    return f" The model alone says {amount(alone)}, which {added} bring to {amount(whole)}."


def _tiles(decision: Decision) -> list[Tile]:
    shown, budget, unit = decision.shown, decision.budget, decision.shown.unit or ""
    level = phrases.level(budget.confidence)
    ends = [cells.effort(shown, decision.whole(decision.judgement.quantile(share))) for share in (0.1, 0.9)]
    tiles = [
        Tile(
            "Estimate",
            [cells.effort(shown, decision.whole(budget.median))],
            unit,
            "Even odds: as likely over as under",
        ),
        Tile("Range", ends, unit, "Holds 8 times in 10"),
    ]
    if budget.cost is None:
        tiles.append(Tile("Budget", [cells.effort(shown, budget.effort)], unit, f"At {level}"))
    else:
        worked = not decision.in_money
        note = f"For {shown.amount(budget.effort)}, at {level}" if worked else f"At {level}"
        tiles.append(Tile("Budget", [cells.money(decision, budget.cost)], note=note))
    if schedule := decision.schedule:
        planned = schedule.planned
        team = "" if planned.average is None else f"With {phrases.team(planned.average)}"
        rule = "" if schedule.rule.learnt else " (COCOMO's rule)"
        tiles.append(
            Tile(
                "Duration",
                [cells.duration(planned.months)],
                note=(f"{team}, at {level}" if team else f"At {level}") + rule,
            )
        )
    return tiles


def _precedent(decision: Decision) -> str:
    estimate, shown = decision.estimate, decision.shown
    nearest = estimate.analogues.head(3)
    if nearest.empty:
        return f"It comes from {estimate.model.method.label}, with no past project to compare it with."
    names = wording.listed([shortened(name) for name in nearest["name"]])
    written = partial(wording.with_unit, unit=shown.unit if decision.in_money else None)
    took = wording.listed([written(shown.recorded(effort)) for effort in nearest["effort"]])
    scaled = wording.listed([written(shown.number(effort)) for effort in nearest["adjusted"]])
    learnt = wording.counted(len(estimate.model.training), "finished project")
    unit = f" {shown.unit}" if shown.unit and not decision.in_money else ""
    return f"Of {learnt}, the most alike ({names}) took {took}{unit}, or {scaled} when scaled to this one."


def _stated(value: str) -> str:
    return f"of {value}" if value[:1].isdigit() else f"“{shortened(value)}”"


def _drivers(decision: Decision) -> str:
    estimate, drivers = decision.estimate, decision.estimate.drivers
    if not len(estimate.model.training):
        given = [f"{name} {_stated(value_text(value))}" for name, value in estimate.project.likely.items()]
        return f"It is given {wording.listed(given, 3) or 'nothing'}, and takes the rest to be average."
    typical = f"a typical project of {decision.shown.amount(drivers.typical_effort)}"
    named = [
        f"{shortened(driver.column)} {_stated(driver.value)} ({wording.change(driver.factor)})"
        for driver in drivers.factors[:3]
        if max(driver.factor, 1 / driver.factor) >= _NOTABLE
    ]
    if not named:
        return f"Nothing that is known of it sets it far apart from {typical}."
    return f"What sets it apart from {typical} is mainly {wording.listed(named)}."


def track_sentence(decision: Decision) -> str:
    """The track record, for a reader who may not be the history's owner."""
    record = decision.estimate.track_record
    return record.replace("On your own projects, half its", "Tested on past projects, half of the method's")
