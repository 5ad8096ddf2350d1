"""The sections that say what the estimate rests on."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from effortdesk import wording
from effortdesk.charts.estimate import driver_bars, effort_against_size
from effortdesk.estimate.analogues import by_influence
from effortdesk.estimate.drivers import code_text
from effortdesk.estimate.planning import phrases
from effortdesk.estimate.planning.decision import Decision
from effortdesk.estimate.result import Estimate
from effortdesk.estimate.stages import STAGES
from effortdesk.history.columns import Column, Kind
from effortdesk.report import cells
from effortdesk.report.blocks import Block, Cell, Figure, Heading, Note, Paragraph, Table

_ANALOGUES, _SIDE_BY_SIDE, _FIELDS = 5, 3, 10
# Two amounts are alike when neither is more than this many times the other.
_ALIKE = 1.25


def inputs(decision: Decision) -> Iterator[Block]:
    estimate, shown = decision.estimate, decision.shown
    model, project = estimate.model, estimate.project
    columns = by_influence(model)
    rows = []
    for column in (column for column in columns if column.name in project.values):
        value = project.values[column.name]
        given = cells.field(pd.Timestamp(str(value)) if column.kind is Kind.DATE else value)
        named = not column.unit or column.unit.casefold() in column.name.casefold()
        rows.append(
            [column.name if named else f"{column.name} ({column.unit})", given, *_past(estimate, column)]
        )
    if rows:
        yield Paragraph("What is known of the project before it starts, with the most influential first.")
        headings = ["Input", "This project", "Typical in the history", "Range in the history"]
        yield Table(headings, rows).without_empty_columns()
    unknown = [
        column.name
        for column in columns
        if column.name in model.training.names and column.name not in project.values
    ]
    if unknown:
        yield Note(f"Not known: {wording.listed(unknown, len(unknown))}.")
    if project.spans:
        yield Note(
            "An uncertain input shows its likely value, then its low and high. Its doubt is in the range."
        )
    if stage := STAGES.get(project.stage or ""):
        yield Paragraph(
            f"The scope is not settled ({stage.label.lower()}). The range allows for a final size from "
            f"{wording.recorded(stage.low)} to {wording.recorded(stage.high)} times the size given."
        )
    if alone := estimate.without_own_estimate:
        yield Heading("With and without the team's own estimate")
        yield Paragraph(
            "The team's own estimate is one of the inputs, so agreement with it is not confirmation."
        )
        yield Table(
            ["The model's result", shown.heading("Even odds"), "Rarely under", "Rarely over"],
            [
                [name, *(cells.effort(shown, x) for x in (one.effort, one.quantile(0.1), one.quantile(0.9)))]
                for name, one in (("With the team's own estimate", estimate), ("Without it", alone))
            ],
            strong=[0],
        )


def _past(estimate: Estimate, column: Column) -> tuple[str, str]:
    training, variants = estimate.model.training, estimate.model.variants
    if column.name not in training.names or not len(training):
        return "", ""
    j = training.names.index(column.name)
    column = training.columns[j]
    ends = dict.fromkeys(code_text(column, end[j]) for end in (variants.low, variants.high))
    ordered = column.kind in (Kind.NUMBER, Kind.RATING, Kind.DATE)
    return code_text(column, variants.typical[j]), " to ".join(ends) if ordered else ""


def analogues(decision: Decision) -> Iterator[Block]:
    estimate, shown = decision.estimate, decision.shown
    model, found = estimate.model, estimate.analogues
    found = found.head(max(_ANALOGUES, int(found["used"].sum())))
    if len(found):
        used = int(found["used"].sum())
        basis = f"rests on the first {used}" if used else "draws on the whole history, not on these alone"
        yield Paragraph(
            "These finished projects are the most like this one. Each is scaled to what it would have taken "
            f"as this project. The estimate {basis}."
        )
        listed = found[["name", "match", "effort", "adjusted"]].itertuples()
        rows = [
            [
                name,
                match.capitalize(),
                cells.recorded_effort(shown, took),
                cells.effort(shown, scaled),
                _alike(estimate, id_),
            ]
            for id_, name, match, took, scaled in listed
        ]
        yield Table(
            ["Project", "Match", shown.heading("Took"), "Scaled", "Alike in"], rows
        ).without_empty_columns()
        yield Figure(effort_against_size(estimate, shown), 250)
        yield from _field_by_field(estimate)
    if model.ruled_out:
        yield Heading("Ruled out")
        yield Paragraph("The estimator set these projects aside. The estimate does not learn from them.")
        names = model.history.names
        yield Table(
            ["Project", "Reason"], [[names[id_], why or "None given"] for id_, why in model.ruled_out.items()]
        )


def _given(estimate: Estimate) -> list[Column]:
    """The inputs that are known, with the most influential first."""
    known = estimate.project.values
    return [
        column
        for column in by_influence(estimate.model)
        if column.name in known and column.kind is not Kind.DATE
    ]


def _alike(estimate: Estimate, analogue: int) -> str:
    past, likely = estimate.model.history.frame.loc[analogue], estimate.project.likely

    def same(yours: Any, theirs: Any) -> bool:
        close = isinstance(yours, float) and theirs / _ALIKE <= yours <= theirs * _ALIKE
        return bool(close or yours == theirs)

    names = (column.name for column in _given(estimate) if pd.notna(past[column.name]))
    return wording.listed([name for name in names if same(likely[name], past[name])], 4)


def _field_by_field(estimate: Estimate) -> Iterator[Block]:
    nearest, frame = estimate.analogues.head(_SIDE_BY_SIDE), estimate.model.history.frame
    rows = [
        [
            column.name,
            *map(cells.field, [estimate.project.likely[column.name], *frame[column.name][nearest.index]]),
        ]
        for column in _given(estimate)[:_FIELDS]
    ]
    if rows:
        yield Heading("Side by side")
        yield Table(["Input", "This project", *map(cells.shortened, nearest["name"])], rows)


def drivers(decision: Decision) -> Iterator[Block]:
    estimate, shown = decision.estimate, decision.shown
    found = estimate.drivers
    felt = [driver for driver in found.factors if wording.change(driver.factor) != "0%"]
    if not felt:
        return
    yield Paragraph(
        f"A typical project takes {shown.amount(found.typical_effort)}. Each way in which this one differs "
        "multiplies that figure. The effects are patterns in past projects, and need not be causes."
    )
    yield Figure.of_rows(driver_bars(estimate, shown), 48)
    rows: list[list[Cell]] = []
    running = found.typical_effort
    for driver in felt:
        running *= driver.factor
        rows.append(
            [
                driver.column,
                driver.value,
                driver.typical,
                cells.change(driver.factor),
                cells.effort(shown, running),
            ]
        )
    yield Table(
        ["Input", "This project", "Typical", "Effect", shown.heading(f"{phrases.measure(shown)} so far")],
        rows,
    )
