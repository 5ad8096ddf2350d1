"""The sections that say what the estimate rests on, and how far to trust it."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

import effortdesk
from effortdesk import wording
from effortdesk.charts.chart import Axis, Chart, Line, Points, Tone
from effortdesk.charts.estimate import driver_bars, effort_against_size
from effortdesk.charts.opinions import opinion_ranges
from effortdesk.estimate.analogues import by_influence
from effortdesk.estimate.drivers import code_text
from effortdesk.estimate.opinions import Opinion, disagreement
from effortdesk.estimate.planning.decision import Decision
from effortdesk.estimate.result import Estimate
from effortdesk.estimate.stages import STAGES
from effortdesk.evaluation.backtest import ENOUGH_TO_TELL
from effortdesk.history.columns import Column, Kind
from effortdesk.report import cells
from effortdesk.report.blocks import Block, Bullets, Callout, Cell, Figure, Heading, Note, Paragraph, Table
from effortdesk.report.summary import shortened, track_sentence
from effortdesk.scoring.scores import mdmre
from effortdesk.workspace.fingerprint import fingerprint

_ANALOGUES, _SIDE_BY_SIDE, _FIELDS = 5, 3, 10
_MOST_POINTS = 600
_FEW_PROJECTS = 20
# Two amounts are alike when neither is more than this many times the other.
_ALIKE = 1.25


def rows_height(count: int, rest: int = 84) -> int:
    """The height of a chart with a row for each of `count` categories."""
    return rest + 24 * count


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
        yield Table(["Input", "This project", "Typical in the history", "Range in the history"], rows)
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
        yield Table(["Project", "Match", shown.heading("Took"), "Scaled", "Alike in"], rows)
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
        yield Table(["Input", "This project", *map(shortened, nearest["name"])], rows)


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
    chart = driver_bars(estimate, shown)
    yield Figure(chart, rows_height(len(chart.y.categories), 48))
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
    yield Table(["Input", "This project", "Typical", "Effect", shown.heading("Effort so far")], rows)


def cross_checks(decision: Decision, opinions: Sequence[Opinion]) -> Iterator[Block]:
    if len(opinions) < 2:
        return
    shown = decision.shown
    yield Paragraph(
        "Methods of other kinds were given the same inputs. They learn from the same history, so they test the "
        "choice of method, and not the data."
    )
    yield Figure(opinion_ranges(opinions, shown), rows_height(len(opinions), 68))
    rows = [
        [
            opinion.label,
            *(cells.effort(shown, effort) for effort in (opinion.effort, opinion.low, opinion.high)),
            cells.change(opinion.effort / opinions[0].effort) if place else "",
            "" if opinion.typical_error is None else cells.percent(opinion.typical_error),
        ]
        for place, opinion in enumerate(opinions)
    ]
    headings = [
        "Method",
        shown.heading("Even odds"),
        "Rarely under",
        "Rarely over",
        "Difference",
        "Typical error",
    ]
    yield Table(headings, rows, strong=[0])
    yield Note(
        "Half of a method's estimates of past projects, each made without that project, were within its typical error."
    )
    if warning := disagreement(opinions):
        yield Callout(warning)


def track_record(decision: Decision) -> Iterator[Block]:
    model, shown = decision.estimate.model, decision.shown
    if not model.can_backtest or len(model.backtest().rows) < ENOUGH_TO_TELL:
        yield Paragraph(model.track_record)
        return
    tested = model.backtest()
    yield Paragraph(
        f"Each of {wording.counted(len(tested.rows), 'finished project')} was estimated as if new, by the "
        f"method fitted without it. {track_sentence(decision)}"
    )
    some = slice(None, None, len(tested.rows) // _MOST_POINTS + 1)
    actual, estimated = tested.actual[some] * shown.factor, tested.estimated[some] * shown.factor
    ends = [actual.min(), actual.max()]
    marks = [
        Line(ends, ends, dashed=True, width=1, label="Exactly right", colour=Tone.INK),
        Points(actual, estimated, 6, label="Past projects"),
    ]
    axes = (Axis(shown.heading(title), log=True) for title in ("Actual", "Estimated"))
    yield Figure(Chart("Estimated against actual", next(axes), next(axes), marks), 240)
    rows: list[list[Cell]] = [
        [
            name,
            cells.percent(float(mdmre(tested.actual, efforts))),
            cells.percent(float(np.mean(np.abs(efforts / tested.actual - 1) <= 0.25))),
            cells.percent(float(np.mean(tested.actual > efforts))),
        ]
        for name, efforts in (
            (model.method.label, tested.estimated),
            ("Guessing the median effort", tested.guessed),
        )
    ]
    yield Table(
        ["On past projects", "Typical error", "Within 25%", "Took more than estimated"], rows, strong=[0]
    )


def limits(decision: Decision) -> Iterator[Block]:
    estimate = decision.estimate
    model, count = estimate.model, len(estimate.model.training)
    items = [message.text for message in (*estimate.cautions, *model.messages[:3])]
    if 0 < count < _FEW_PROJECTS:
        items.append(f"The history holds only {wording.counted(count, 'finished project')}.")
    if count:
        items.append(
            "The estimate covers the kinds of work that past projects recorded as effort, and assumes that this "
            "one is run much as they were. Cancelled and unfinished projects are not learnt from."
        )
    if estimate.project.stage is None:
        items.append("The scope is taken as settled. Growth in scope is not in the range.")
    items.append(
        "The range is not a guarantee: one project in ten is expected to go over it, and one to come in under."
    )
    yield Bullets(items)


def method(decision: Decision) -> Iterator[Block]:
    model = decision.estimate.model
    history, time = model.history, model.history.work_time
    label, name = model.method.label, model.method.name
    named = label if label.casefold() == name else f"{label} ({name})"
    yield Paragraph("The same history, inputs, settings and version give the same estimate.")
    rows: list[Sequence[Cell]] = [
        ("Method", named),
        *model.setting_lines,
    ]
    if len(history):
        rows += [
            (
                "History",
                f"{wording.counted(len(history), 'project')}, of which {wording.fixed(len(model.training))} were learnt from",
            ),
            ("Fingerprint of the history", fingerprint(history)),
            ("Effort column", f"{history.effort}, in {history.effort_unit or 'an unknown unit'}"),
            ("Input columns", ", ".join(model.training.names)),
        ]
    day, month = wording.recorded(time.hours_per_day), wording.recorded(time.hours_per_month)
    rows += [
        ("Working time", f"{day} hours a day, {month} hours a month"),
        ("Software", f"EffortDesk {effortdesk.__version__}"),
    ]
    yield Table((), rows)
