"""A comparison of methods as an Excel workbook."""

from pathlib import Path

from openpyxl import Workbook
from openpyxl.chart import Reference, ScatterChart, Series
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.worksheet.worksheet import Worksheet

from effortdesk.evaluation.comparison import Comparison
from effortdesk.methods.registry import METHODS
from effortdesk.progress import UNWATCHED, Monitor
from effortdesk.sheets import writing
from effortdesk.sheets.writing import add_sheet, put, put_table


def save_comparison(comparison: Comparison, path: str | Path, monitor: Monitor = UNWATCHED) -> None:
    """The verdict and scores, every held-out estimate with a chart, the paired tests, and the settings."""
    workbook = writing.new_workbook()
    _scores(add_sheet(workbook, "Scores"), comparison)
    _estimates(add_sheet(workbook, "Estimates"), comparison, monitor)
    _paired_tests(workbook, comparison)
    _settings(add_sheet(workbook, "Settings"), comparison)
    writing.fit_to_page(workbook, landscape=True)
    monitor.check()
    writing.save_workbook(workbook, path)


def _scores(sheet: Worksheet, comparison: Comparison) -> None:
    verdict, measures = comparison.verdict, comparison.measures
    put(sheet, 1, 1, "Comparison of methods", font=writing.TITLE)
    lines = [verdict.headline, *verdict.details] if verdict else ["Stopped before every method was tested."]
    for row, line in enumerate([*lines, comparison.test], 2):
        put(sheet, row, 1, line, font=writing.BOLD if row == 2 else None)
    row = put_table(
        sheet,
        ["Method", "Against the best", *(measure.label for measure in measures)],
        (
            [trial.label, comparison.standing(trial.name)]
            + [comparison.figures[trial.name][measure.name] for measure in measures]
            for trial in comparison.trials
        ),
        top=len(lines) + 4,
        formats=[None, None, *(measure.excel for measure in measures)],
    )
    notes = [
        *(f"{METHODS[name].label} was not tested. {reason}" for name, reason in comparison.skipped.items()),
        *(f"{measure.label} ({measure.technical}): {measure.help}" for measure in measures),
    ]
    for offset, note in enumerate(notes, 1):
        put(sheet, row + offset, 1, note)


def _estimates(sheet: Worksheet, comparison: Comparison, monitor: Monitor) -> None:
    table = comparison.estimates
    unit = f" ({comparison.unit})" if comparison.unit else ""
    headings = ["Project", f"Actual{unit}", *(comparison.trial(name).label for name in table.columns[2:])]
    number = writing.WHOLE if table["actual"].median() >= 100 else writing.DECIMAL
    formats = [None, *[number] * len(headings)]
    last = put_table(sheet, headings, table.to_numpy(object).tolist(), formats=formats, monitor=monitor) - 1

    chart = ScatterChart()
    chart.title, chart.legend, chart.width, chart.height = (
        f"{headings[2]}: estimated against actual",
        None,
        17,
        12,
    )
    actual = Reference(sheet, min_col=2, min_row=2, max_row=last)
    points, exact = (
        Series(Reference(sheet, min_col=3, min_row=2, max_row=last), actual),
        Series(actual, actual),
    )
    points.marker.symbol, points.graphicalProperties.line.noFill = "circle", True
    points.marker.graphicalProperties = GraphicalProperties(solidFill="1F4E79")
    exact.marker.symbol, exact.smooth = "none", False
    exact.graphicalProperties.line.solidFill, exact.graphicalProperties.line.width = "999999", 9525
    chart.series += [exact, points]
    for axis, title in ((chart.x_axis, "Actual"), (chart.y_axis, "Estimated")):
        axis.title, axis.delete, axis.scaling.logBase, axis.crosses = title + unit, False, 10, "min"
        axis.majorGridlines = None
    sheet.add_chart(chart, sheet.cell(2, len(headings) + 2).coordinate)


def _paired_tests(workbook: Workbook, comparison: Comparison) -> None:
    if comparison.verdict is None:
        return
    sheet, trials, p_values = (
        add_sheet(workbook, "Paired tests"),
        comparison.trials,
        comparison.verdict.p_values,
    )
    put(sheet, 1, 1, "P-values, corrected for the number of pairs. At 0.05 or less, the two really differ.")
    rows = ([a.label, *(None if a is b else p_values[a.name][b.name] for b in trials)] for a in trials)
    put_table(
        sheet,
        ["Method", *(one.label for one in trials)],
        rows,
        top=3,
        formats=[None, *["0.000"] * len(trials)],
    )


def _settings(sheet: Worksheet, comparison: Comparison) -> None:
    rows = [("Comparison", *pair) for pair in comparison.described] + [
        (trial.label, parameter.label, parameter.describe(trial.settings[parameter.name]))
        for trial in comparison.trials
        if not trial.is_baseline
        for parameter in METHODS[trial.name].parameters
        if parameter.applies(trial.settings)
    ]
    put_table(sheet, ["Of", "Setting", "Value"], rows)
