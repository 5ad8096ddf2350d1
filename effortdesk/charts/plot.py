"""Draws a Chart with pyqtgraph."""

from collections.abc import Sequence
from html import escape
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QImage, QPainter
from PySide6.QtWidgets import QGraphicsTextItem

from effortdesk.arrays import Floats
from effortdesk.charts.axis import PlainAxis
from effortdesk.charts.chart import (
    Axis,
    Chart,
    Line,
    Points,
    Rule,
    Segments,
)
from effortdesk.charts.drawing import Drawing, Reusable, placed
from effortdesk.charts.palette import LIGHT, Palette, colour_of

_GLYPHS = {"o": "●", "d": "◆", "s": "■"}
_MARGIN = 0.05


class Plot(pg.GraphicsView):
    """A still picture of one chart: its title and legend on top, and no panning or zooming.

    One that is given a `font` is for printing.
    """

    def __init__(self, font: QFont | None = None) -> None:
        self.chart: Chart | None = None
        self.colours = LIGHT
        self._heading = QGraphicsTextItem()
        self._axes = {side: PlainAxis(side) for side in ("left", "bottom")}
        self._area = pg.ViewBox(enableMouse=False, enableMenu=False)
        self._grid = pg.GraphicsLayout()
        self._reusable: Reusable = {}
        self._items: list[Any] = []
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
        self._grid.setVisible(chart is not None)
        self._heading.setHtml(_heading(chart, palette) if chart else "")
        if chart is None:
            return
        self._axes["bottom"].describe(chart.x, palette)
        self._axes["left"].describe(chart.y, palette)
        self._area.invertY(bool(chart.y.categories))
        drawing = Drawing(chart, palette, self.font(), self.devicePixelRatioF(), self._reusable)
        self._show_items([item for mark in chart.marks for item in drawing.items(mark)])
        self._reusable = drawing.reusable
        self._area.setRange(
            xRange=_extent(chart.x, drawing.xs), yRange=_extent(chart.y, drawing.ys), padding=0
        )
        self._make_room_for_heading()

    def _show_items(self, items: list[Any]) -> None:
        before, self._items = set(self._items), items
        for item in before.difference(items):
            self._area.removeItem(item)
        for depth, item in enumerate(items):
            item.setZValue(depth)
            if item not in before:
                self._area.addItem(item, ignoreBounds=True)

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
            # Minus signs, because a line may break after a hyphen.
            line = "− −" if dashed else "▬" if isinstance(mark, Line | Segments) else "■"
            glyph = unbroken(_GLYPHS[mark.symbol] if isinstance(mark, Points) else line)
            key = f'<span style="color:{colour_of(mark.colour, palette)}">{glyph}</span>'
            parts.append(f'<span style="color:{palette.quiet}">{key}&nbsp;{unbroken(mark.label)}</span>')
    return "&nbsp;&nbsp; ".join(parts)


def _extent(axis: Axis, drawn: Sequence[Floats]) -> tuple[float, float]:
    if axis.limits:
        low, high = placed(axis.limits, axis)
        return low, high
    if axis.categories:
        return -0.6, len(axis.categories) - 0.4
    values = np.concatenate([*drawn, []])
    values = values[np.isfinite(values)]
    low, high = (values.min(), values.max()) if len(values) else (0.0, 1.0)
    margin = _MARGIN * (high - low) or 0.1 * abs(low) or 0.5
    # Bars and counts stand on 0.
    return (low if low == 0 and not axis.log else low - margin), high + margin
