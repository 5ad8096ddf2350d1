"""A decision as tables of text, the same in the window, the command line and the reports."""

from collections.abc import Sequence
from typing import NamedTuple

from effortdesk import wording
from effortdesk.estimate.planning import phrases
from effortdesk.estimate.planning.decision import Decision, Outcome

AS_ENTERED = "As entered"


class TextTable(NamedTuple):
    """`numbers` are the columns to align right."""

    headings: list[str]
    rows: list[list[str]]
    numbers: Sequence[int]


def with_base(decision: Decision) -> tuple[Outcome, ...]:
    """The project as entered, then its scenarios."""
    return (Outcome(AS_ENTERED, (), decision), *decision.scenarios)


class Figures(NamedTuple):
    """A row of the scenario table. Where effort is money, it has only costs."""

    efforts: list[float]
    costs: list[float]
    lengths: list[phrases.Count]


def scenario_figures(outcome: Outcome, base: Decision) -> Figures:
    budget, schedule = outcome.decision.budget, outcome.decision.schedule
    costs = [budget.median_cost, budget.cost] if base.in_money else [budget.cost]
    return Figures(
        [] if base.in_money else [budget.median, budget.effort],
        [cost for cost in costs if cost is not None],
        [phrases.length(schedule.planned.months, base.schedule.planned.months)]
        if schedule and base.schedule
        else [],
    )


def scenario_table(decision: Decision) -> TextTable:
    at, shown = phrases.at(decision.plan.confidence), decision.shown
    headings = ["Scenario"]
    headings += ["Cost at even odds"] if decision.in_money else [shown.heading("Even odds"), f"Effort {at}"]
    headings += [f"Cost {at}"] * bool(decision.costing) + [f"Time {at}"] * bool(decision.schedule)
    rows = []
    for outcome in with_base(decision):
        efforts, costs, lengths = scenario_figures(outcome, decision)
        figures = [*map(shown.number, efforts), *map(decision.money, costs), *map(str, lengths)]
        rows.append([outcome.name, *figures, "; ".join(outcome.changes)])
    return TextTable([*headings, "What differs"], rows, range(1, len(headings)))


def tornado_table(decision: Decision) -> TextTable:
    shown = decision.shown
    rows = [
        [
            swing.column,
            f"{swing.low} to {swing.high}",
            f"{shown.number(swing.low_effort)} to {shown.number(swing.high_effort)}",
            "Your range" if swing.own else "History",
            wording.listed(swing.moved_along, 3),
        ]
        for swing in decision.tornado.swings
    ]
    return TextTable(
        ["Input", "From and to", shown.heading(phrases.measure(shown)), "Bounds", "Moves with it"],
        rows,
        (1, 2),
    )


def phase_table(decision: Decision) -> TextTable:
    """At the plan's confidence. The decision must have a schedule."""
    assert decision.schedule
    planned, shown = decision.schedule.planned, decision.shown
    headings = [
        f"Phase, at {phrases.level(planned.confidence)}",
        shown.heading(phrases.measure(shown)),
        "Takes",
    ]
    headings += ["People"] * (planned.average is not None) + ["Ends"] * (planned.end is not None)
    rows = [
        [phase.name, shown.number(phase.effort), phrases.duration(phase.months, planned.longest_phase)]
        + ([] if phase.people is None else [wording.fixed(phase.people, 1)])
        + ([] if phase.end is None else [wording.day(phase.end)])
        for phase in planned.phases
    ]
    return TextTable(headings, rows, range(1, len(headings)))
