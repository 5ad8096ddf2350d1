"""The sections that say how far to trust the estimate, and how to get it again."""

from collections.abc import Iterator, Sequence

import numpy as np

import effortdesk
from effortdesk import wording
from effortdesk.charts.opinions import opinion_ranges
from effortdesk.charts.planning import effort_backtest
from effortdesk.estimate.opinions import Opinion, disagreement
from effortdesk.estimate.planning.decision import Decision
from effortdesk.evaluation.backtest import ENOUGH_TO_TELL
from effortdesk.report import cells
from effortdesk.report.blocks import Block, Bullets, Callout, Cell, Figure, Note, Paragraph, Table
from effortdesk.report.summary import track_sentence
from effortdesk.scoring.scores import mdmre
from effortdesk.workspace.fingerprint import fingerprint

_FEW_PROJECTS = 20


def cross_checks(decision: Decision, opinions: Sequence[Opinion]) -> Iterator[Block]:
    if len(opinions) < 2:
        return
    shown = decision.shown
    source = (
        "They learn from the same history, so they test the choice of method, and not the data."
        if len(decision.estimate.model.training)
        else "They too rest on published figures, so their agreement says little."
    )
    yield Paragraph(f"Other methods were given the same inputs. {source}")
    yield Figure.of_rows(opinion_ranges(opinions, shown), 68)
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
    yield Table(headings, rows, strong=[0]).without_empty_columns()
    if any(opinion.typical_error is not None for opinion in opinions):
        yield Note(
            "Half of a method's estimates of past projects, each made without that project, were within "
            "its typical error."
        )
    if warning := disagreement(opinions):
        yield Callout(warning)


def track_record(decision: Decision) -> Iterator[Block]:
    model, shown = decision.estimate.model, decision.shown
    if not model.can_backtest or len(model.backtest().rows) < ENOUGH_TO_TELL:
        yield Paragraph(model.track_record)
        return
    tested = decision.estimate.backtest()
    yield Paragraph(
        f"Each of {wording.counted(len(tested.rows), 'finished project')} was estimated as if new, by the "
        f"method fitted without it. {track_sentence(decision)}"
    )
    yield Figure(effort_backtest(tested, shown), 240)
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
            "The estimate covers the kinds of work that past projects recorded as effort, and assumes "
            "that this one is run much as they were. Cancelled and unfinished projects are not learnt from."
        )
    else:
        items.append("No past project of this organisation informs the estimate or its range.")
    if estimate.project.stage is None:
        beyond = " beyond the inputs' own low and high" if estimate.project.spans else ""
        items.append(f"The scope is taken as settled. Growth in scope{beyond} is not in the range.")
    items.append("The range is not a guarantee: one project in ten should go over it, and one come in under.")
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
        projects = wording.counted(len(history), "project")
        rows += [
            (
                "History",
                f"{projects}, of which {wording.fixed(len(model.training))} were learnt from",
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
