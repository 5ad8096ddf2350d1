"""A Chart as one of Excel's own, drawn from cells.

Every chart is a scatter chart, the one kind that mixes all the marks on a log axis: a bar is a thick line,
and a category's name or a note is the label of an unseen point.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from openpyxl import Workbook
from openpyxl.chart import Reference, ScatterChart, Series
from openpyxl.chart.data_source import NumData, NumVal
from openpyxl.chart.label import DataLabelList
from openpyxl.chart.layout import Layout, ManualLayout
from openpyxl.chart.legend import LegendEntry
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.chart.text import RichText, Text
from openpyxl.chart.title import Title
from openpyxl.drawing.line import LineProperties
from openpyxl.drawing.text import CharacterProperties, Paragraph, ParagraphProperties, RegularTextRun
from openpyxl.worksheet.worksheet import Worksheet

from effortdesk.charts.chart import Axis, Boxes, Chart, Line, Mark, Notes, Numbers, Points, Rule, Segments
from effortdesk.charts.palette import LIGHT, colour_of
from effortdesk.sheets.writing import BOLD, add_sheet, put, widen

_EMU_A_PIXEL = 9525
_SYMBOLS = {"o": "circle", "d": "diamond", "s": "square"}
_BAR_PIXELS, _LONGEST_LABEL = 14, 34
_GAP, _DECADE = math.nan, 12

Span = tuple[float, float]


class ChartData:
    """The sheet of numbers behind the charts. A workbook with no chart has none."""

    def __init__(self, workbook: Workbook) -> None:
        self._workbook, self._column = workbook, 1
        self._sheet: Worksheet | None = None

    def series(self, chart: Chart, name: str, x: Numbers, y: Numbers) -> Any:
        """Two more columns, and a series that reads them. NaN leaves a gap."""
        sheet = self._sheet = self._sheet or add_sheet(self._workbook, "Chart data")
        put(sheet, 1, self._column, chart.title, font=BOLD)
        put(sheet, 2, self._column, name)
        cells = []
        for axis, values, side in ((chart.x, x, "x"), (chart.y, y, "y")):
            put(sheet, 3, self._column, axis.label or side, font=BOLD)
            widen(sheet, self._column, 16)
            for row, value in enumerate(values, 4):
                put(sheet, row, self._column, float(value), "0%" if axis.percent else "#,##0.00")
            cells.append(Reference(sheet, self._column, 4, self._column, 3 + len(values)))
            self._column += 1
        series = Series(cells[1], cells[0], title=_clean(name) or " ")
        series.smooth = False  # In LibreOffice, one smooth series bends every line of its chart.
        # Viewers that do not calculate, such as a mail program's preview, draw from these copies.
        for source, values in ((series.xVal, x), (series.yVal, y)):
            points = [
                NumVal(idx=n, v=repr(float(value))) for n, value in enumerate(values) if math.isfinite(value)
            ]
            source.numRef.numCache = NumData(ptCount=len(values), pt=points)
        return series

    def move_last(self) -> None:
        if self._sheet is not None:
            self._workbook.move_sheet(self._sheet, len(self._workbook.worksheets))


def excel_chart(chart: Chart, data: ChartData, width: float, height: float) -> ScatterChart:
    """`width` and `height` are the pixels that it will take, which its anchor sets."""
    drawn = ScatterChart(scatterStyle="lineMarker", varyColors=False)
    drawn.title = _title(chart.title, 11, True)
    drawn.roundedCorners, drawn.display_blanks = False, "gap"
    drawn.graphical_properties = GraphicalProperties(solidFill="FFFFFF", ln=LineProperties(noFill=True))
    chart = _with_readable_axes(chart)
    x_span, y_span = _spans(chart)
    names = Notes(
        [x_span[0]] * len(chart.y.categories), range(len(chart.y.categories)), chart.y.categories, (1, 0.5)
    )
    unlisted = []
    for mark in (*chart.marks, names):
        for series in _series(chart, mark, data, x_span, y_span):
            if not mark.label:
                unlisted.append(LegendEntry(len(drawn.series), delete=True))
            drawn.series.append(series)
    listed = len(unlisted) < len(drawn.series)
    if listed and drawn.legend:
        drawn.legend.position, drawn.legend.legendEntry, drawn.legend.txPr = "b", unlisted, _lettering()
    else:
        drawn.legend = None
    _describe(drawn.x_axis, chart.x, x_span)
    _describe(drawn.y_axis, chart.y, y_span)
    if chart.y.categories:
        drawn.y_axis.scaling.orientation, drawn.x_axis.crosses = "maxMin", "max"
        left = (24 + 6.2 * min(max(map(len, chart.y.categories)), _LONGEST_LABEL)) / width
        top, below = (
            36 / height,
            (6 + 24 * (not chart.x.hidden) + 22 * bool(chart.x.label) + 24 * listed) / height,
        )
        area = ManualLayout("inner", "edge", "edge", x=left, y=top, w=0.96 - left, h=1 - top - below)
        drawn.layout = Layout(area)
    return drawn


def _path(chart: Chart, mark: Mark) -> tuple[Numbers, Numbers]:
    """The points to mark or join. A band is only shading, and a rule has no ends of its own."""

    def strung(*corners: Numbers) -> Numbers:
        return np.column_stack([*corners, np.full(len(corners[0]), _GAP)]).ravel()[:-1]

    match mark:
        case Points() | Line() | Notes():
            return mark.x, mark.y
        case Segments():
            return strung(mark.x0, mark.x1), strung(mark.y0, mark.y1)
        case Boxes() if chart.y.categories:
            middle = np.add(mark.bottom, mark.top) / 2
            return strung(mark.left, mark.right), strung(middle, middle)
        case Boxes():
            return strung(mark.left, mark.left, mark.right, mark.right), strung(
                mark.bottom, mark.top, mark.top, mark.bottom
            )
    return [], []


def _series(chart: Chart, mark: Mark, data: ChartData, x_span: Span, y_span: Span) -> Iterator[Any]:
    x, y = _path(chart, mark)
    if isinstance(mark, Rule):
        x, y = ([mark.at] * 2, y_span) if mark.vertical else (x_span, [mark.at] * 2)
    if isinstance(mark, Notes):
        for text, across, up in zip(mark.texts, x, y, strict=True):
            short = text if len(text) <= _LONGEST_LABEL else f"{text[: _LONGEST_LABEL - 1]}…"
            series = data.series(chart, short, [across], [up])
            series.marker.symbol, series.graphicalProperties.line.noFill = "none", True
            hidden = dict.fromkeys(
                ("showVal", "showCatName", "showLegendKey", "showPercent", "showBubbleSize"), False
            )
            series.dLbls = DataLabelList(
                dLblPos="l" if mark.anchor[0] > 0.5 else "r", showSerName=True, txPr=_lettering(), **hidden
            )
            yield series
    elif len(x):
        series, colour = data.series(chart, mark.label, x, y), colour_of(mark.colour, LIGHT)[1:]
        if isinstance(mark, Points):
            series.marker.symbol, series.marker.size = _SYMBOLS[mark.symbol], round(mark.size * 0.8)
            series.marker.graphicalProperties = GraphicalProperties(
                solidFill=colour, ln=LineProperties(solidFill=colour)
            )
            series.graphicalProperties.line.noFill = True
        else:
            pixels = (
                (_BAR_PIXELS if chart.y.categories else 3)
                if isinstance(mark, Boxes)
                else getattr(mark, "width", 1)
            )
            dashed = isinstance(mark, Rule) or getattr(mark, "dashed", False)
            series.marker.symbol = "none"
            series.graphicalProperties.line = LineProperties(
                round(pixels * _EMU_A_PIXEL), "flat", solidFill=colour, prstDash="dash" if dashed else "solid"
            )
        yield series


def _with_readable_axes(chart: Chart) -> Chart:
    """Excel labels a log axis only at powers of ten, so one that spans less than that is made linear."""
    x, y = (
        replace(a, log=a.log and high > _DECADE * low)
        for a, (low, high) in zip((chart.x, chart.y), _spans(chart), strict=True)
    )
    return replace(chart, x=x, y=y)


def _spans(chart: Chart) -> tuple[Span, Span]:
    paths = [_path(chart, mark) for mark in chart.marks]
    paths += [([m.at], []) if m.vertical else ([], [m.at]) for m in chart.marks if isinstance(m, Rule)]
    return _span(chart.x, [x for x, _ in paths]), _span(chart.y, [y for _, y in paths])


def _span(axis: Axis, drawn: Sequence[Numbers]) -> Span:
    """Round ends that hold all the marks. Excel counts its ticks from the lower one."""
    if axis.categories:
        return -0.6, len(axis.categories) - 0.4
    values = np.concatenate([axis.limits] if axis.limits else [*drawn, []])
    values = values[values > 0] if axis.log else values[np.isfinite(values)]
    low, high = (float(values.min()), float(values.max())) if len(values) else (1.0, 10.0)
    if axis.log:
        return (10.0 ** math.floor(math.log10(low)), 1.15 * high) if high > _DECADE * low else (low, high)
    if axis.limits and (axis.hidden or axis.percent):
        return low, high
    step = 10.0 ** math.floor(math.log10(high - low or abs(high) or 1))
    return step * math.floor(low / step), high + 0.05 * (high - low or step)


def _describe(drawn: Any, axis: Axis, span: Span) -> None:
    drawn.scaling.min, drawn.scaling.max = span
    drawn.scaling.logBase = 10 if axis.log else None
    drawn.delete, drawn.crosses, drawn.txPr = axis.hidden or bool(axis.categories), "min", _lettering()
    drawn.title = _title(axis.label, 9, False) if axis.label else None
    drawn.number_format = "0%" if axis.percent else "#,##0" if span[1] >= 100 else "General"
    drawn.numFmt.sourceLinked, drawn.majorTickMark = False, "none"
    pale = GraphicalProperties(ln=LineProperties(solidFill=LIGHT.border[1:]))
    drawn.graphicalProperties = drawn.majorGridlines.spPr = pale
    if drawn.delete:
        drawn.majorGridlines = None


def _clean(text: str) -> str:
    return "".join(character if character.isprintable() or character == "\n" else " " for character in text)


def _lettering() -> RichText:
    look = CharacterProperties(sz=900, solidFill=LIGHT.quiet[1:])
    text = RichText(p=[Paragraph(ParagraphProperties(defRPr=look), endParaRPr=look)])
    vars(text.bodyPr)["wrap"] = "none"  # Set in the usual way, openpyxl takes "none" for no value.
    return text


def _title(text: str, points: int, bold: bool) -> Title:
    look = CharacterProperties(sz=100 * points, b=bold, solidFill=(LIGHT.ink if bold else LIGHT.quiet)[1:])
    return Title(Text(rich=RichText(p=[Paragraph(r=[RegularTextRun(look, _clean(text))])])), overlay=False)
