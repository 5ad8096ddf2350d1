"""Draws a Chart with pyqtgraph."""

from collections.abc import Sequence
from html import escape
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPainterPath, QPen
from PySide6.QtWidgets import QGraphicsPathItem, QGraphicsTextItem

from effortdesk.arrays import Floats
from effortdesk.charts.axis import PlainAxis
from effortdesk.charts.chart import (
    Axis,
    Band,
    Boxes,
    Chart,
    Line,
    Mark,
    Notes,
    Numbers,
    Points,
    Rule,
    Segments,
)
from effortdesk.charts.palette import LIGHT, Palette, colour_of

_GLYPHS = {"o": "●", "d": "◆", "s": "■"}
_MARGIN = 0.05


class Plot(pg.GraphicsView):
    """A still picture of one chart: its title and legend on top, and no panning or zooming.

    One that is given a `font` is for printing.
    """

    def __init__(self, font: QFont | None = None) -> None:
        self.chart: Chart | None = None
        self.colours, self._printed = LIGHT, font is not None
        self._heading = QGraphicsTextItem()
        self._axes = {side: PlainAxis(side) for side in ("left", "bottom")}
        self._area = pg.ViewBox(enableMouse=False, enableMenu=False)
        self._grid = pg.GraphicsLayout()
        super().__init__()
        if font is not None:
            self.setFont(font)
            self._heading.setFont(font)
        # A PlotItem would build menus and buttons that are never shown, at several times the cost.
        self._grid.layout.setSpacing(0)
        self._grid.addItem(self._axes["left"], 0, 0)
        self._grid.addItem(self._area, 0, 1)
        self._grid.addItem(self._axes["bottom"], 1, 1)
        for axis in self._axes.values():
            axis.linkToView(self._area)
        self._area.disableAutoRange()
        self.setCentralItem(self._grid)
        self.scene().addItem(self._heading)
        self._grid.hide()
        small = self.font()
        small.setPointSizeF(small.pointSizeF() * 0.9)
        for axis in self._axes.values():
            axis.setTickFont(small)
            axis.label.setFont(small)

    def draw(self, chart: Chart | None, palette: Palette) -> None:
        self.chart, self.colours = chart, palette
        self.setBackground(palette.surface)
        self._area.clear()
        self._grid.setVisible(chart is not None)
        self._heading.setHtml(_heading(chart, palette) if chart else "")
        if chart is None:
            return
        self._axes["bottom"].describe(chart.x, palette)
        self._axes["left"].describe(chart.y, palette)
        self._area.invertY(bool(chart.y.categories))
        drawing = _Drawing(chart, palette, self.font(), 1 if self._printed else self.devicePixelRatioF())
        for mark in chart.marks:
            for item in drawing.items(mark):
                self._area.addItem(item, ignoreBounds=True)
        self._area.setRange(
            xRange=_extent(chart.x, drawing.xs), yRange=_extent(chart.y, drawing.ys), padding=0
        )
        self._make_room_for_heading()

    def print_on(self, painter: QPainter) -> None:
        """Paint the chart at the widget's size, all in lines and text, without showing the widget."""
        self.resizeEvent(None)
        # An axis learns how much room its labels need only when it is painted.
        trial = QImage(1, 1, QImage.Format.Format_RGB32)
        with QPainter(trial) as measuring:
            for axis in self._axes.values():
                self._grid.layout.activate()
                axis.generateDrawSpecs(measuring)
        self._grid.layout.activate()
        self.scene().prepareForPaint()
        for item in self._area.childGroup.childItems():
            if isinstance(item, pg.ScatterPlotItem):
                item.setExportMode(True, {"antialias": True})
        self.scene().render(painter, QRectF(self.rect()), QRectF(self.rect()))

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        self._make_room_for_heading()

    def _make_room_for_heading(self) -> None:
        self._heading.setTextWidth(self.width())
        self._grid.layout.setContentsMargins(2, self._heading.boundingRect().height() + 8, 18, 4)


def _heading(chart: Chart, palette: Palette) -> str:
    def unbroken(text: str) -> str:
        return escape(text).replace(" ", "&nbsp;")

    parts = [f'<b style="color:{palette.ink}">{escape(chart.title)}</b>'] if chart.title else []
    for mark in chart.marks:
        if mark.label:
            dashed = isinstance(mark, Rule) or getattr(mark, "dashed", False)
            line = "- -" if dashed else "▬" if isinstance(mark, Line | Segments) else "■"
            glyph = unbroken(_GLYPHS[mark.symbol] if isinstance(mark, Points) else line)
            key = f'<span style="color:{colour_of(mark.colour, palette)}">{glyph}</span>'
            parts.append(f'<span style="color:{palette.quiet}">{key}&nbsp;{unbroken(mark.label)}</span>')
    return "&nbsp;&nbsp; ".join(parts)


def _placed(values: Numbers, axis: Axis) -> Floats:
    numbers = np.asarray(values, dtype=float)
    return np.log10(np.where(numbers > 0, numbers, np.nan)) if axis.log else numbers


def _extent(axis: Axis, drawn: Sequence[Floats]) -> tuple[float, float]:
    if axis.limits:
        low, high = _placed(axis.limits, axis)
        return low, high
    if axis.categories:
        return -0.6, len(axis.categories) - 0.4
    values = np.concatenate([*drawn, []])
    values = values[np.isfinite(values)]
    low, high = (values.min(), values.max()) if len(values) else (0.0, 1.0)
    margin = _MARGIN * (high - low) or 0.1 * abs(low) or 0.5
    # Bars and counts stand on 0.
    return (low if low == 0 and not axis.log else low - margin), high + margin


class _Drawing:
    """Makes the items for a chart's marks, and notes every coordinate used."""

    def __init__(self, chart: Chart, palette: Palette, font: QFont, pixel_ratio: float) -> None:
        self._chart, self._palette, self._font, self._pixel_ratio = chart, palette, font, pixel_ratio
        self.xs: list[Floats] = []
        self.ys: list[Floats] = []

    def _x(self, values: Numbers) -> Floats:
        self.xs.append(_placed(values, self._chart.x))
        return self.xs[-1]

    def _y(self, values: Numbers) -> Floats:
        self.ys.append(_placed(values, self._chart.y))
        return self.ys[-1]

    def items(self, mark: Mark) -> list[Any]:
        colour = QColor(colour_of(mark.colour, self._palette))
        match mark:
            case Points():
                return [_dots(self._x(mark.x), self._y(mark.y), mark, colour)]
            case Line():
                return [
                    _curve(
                        self._x(mark.x), self._y(mark.y), self._pen(colour, mark.width, mark.dashed), "finite"
                    )
                ]
            case Segments():
                x = np.column_stack([self._x(mark.x0), self._x(mark.x1)]).ravel()
                y = np.column_stack([self._y(mark.y0), self._y(mark.y1)]).ravel()
                return [_curve(x, y, self._pen(colour, mark.width, mark.dashed), "pairs")]
            case Band():
                x, low, high = self._x(mark.x), self._y(mark.low), self._y(mark.high)
                colour.setAlpha(48)
                return [_filled(pg.arrayToQPath(np.r_[x, x[::-1]], np.r_[low, high[::-1]]), colour)]
            case Boxes():
                path = QPainterPath()
                path.setFillRule(Qt.FillRule.WindingFill)
                sides = self._x(mark.left), self._x(mark.right), self._y(mark.bottom), self._y(mark.top)
                for left, right, bottom, top in zip(*sides, strict=True):
                    path.addRect(min(left, right), min(bottom, top), abs(right - left), abs(top - bottom))
                return [_filled(path, colour)]
            case Rule():
                at = (self._x if mark.vertical else self._y)([mark.at])[0]
                return [
                    pg.InfiniteLine(at, 90 if mark.vertical else 0, pen=self._pen(colour, 1, dashed=True))
                ]
            case Notes():
                notes = [pg.TextItem(text, colour, anchor=mark.anchor) for text in mark.texts]
                for note, across, up in zip(notes, self._x(mark.x), self._y(mark.y), strict=True):
                    note.setFont(self._font)
                    note.setPos(across, up)
                return notes
        raise TypeError(mark)

    def _pen(self, colour: QColor, width: float, dashed: bool) -> QPen:
        # pyqtgraph's pens count device pixels, which would halve every line at 200%.
        style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
        return pg.mkPen(colour, width=width * self._pixel_ratio, style=style)


def _curve(x: Floats, y: Floats, pen: QPen, connect: str) -> pg.PlotCurveItem:
    return pg.PlotCurveItem(x, y, pen=pen, connect=connect, antialias=True)


def _filled(path: QPainterPath, colour: QColor) -> QGraphicsPathItem:
    item = QGraphicsPathItem(path)
    item.setPen(Qt.PenStyle.NoPen)
    item.setBrush(colour)
    return item


def _dots(x: Floats, y: Floats, mark: Points, colour: QColor) -> pg.ScatterPlotItem:
    known = np.isfinite(x) & np.isfinite(y)
    names = {}
    if len(mark.names):
        names = {"data": np.asarray(mark.names, dtype=object)[known], "hoverable": True, "tip": _tip}
    return pg.ScatterPlotItem(
        x=x[known],
        y=y[known],
        size=mark.size,
        symbol=mark.symbol,
        pen=None,
        brush=colour,
        antialias=True,
        **names,
    )


def _tip(x: float, y: float, data: str) -> str:
    return f"<span>{escape(data)}</span>"
