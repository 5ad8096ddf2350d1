"""The pyqtgraph items for each kind of mark."""

from collections.abc import Callable, Hashable
from functools import partial
from html import escape
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPainterPath, QPen
from PySide6.QtWidgets import QGraphicsPathItem

from effortdesk.arrays import Floats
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
from effortdesk.charts.palette import Palette, colour_of

Reusable = dict[Hashable, list[Any]]


def placed(values: Numbers, axis: Axis) -> Floats:
    numbers = np.asarray(values, dtype=float)
    return np.log10(np.where(numbers > 0, numbers, np.nan)) if axis.log else numbers


class Drawing:
    """Makes the items for a chart's marks, and notes every coordinate used.

    Making an item costs more than giving it new data, so `spare` offers those of the last drawing.
    """

    def __init__(
        self, chart: Chart, palette: Palette, font: QFont, pixel_ratio: float, spare: Reusable
    ) -> None:
        self._spare = spare
        self.reusable: Reusable = {}
        self._chart, self._palette, self._font, self._pixel_ratio = chart, palette, font, pixel_ratio
        self.xs: list[Floats] = []
        self.ys: list[Floats] = []

    def _x(self, values: Numbers) -> Floats:
        self.xs.append(placed(values, self._chart.x))
        return self.xs[-1]

    def _y(self, values: Numbers) -> Floats:
        self.ys.append(placed(values, self._chart.y))
        return self.ys[-1]

    def items(self, mark: Mark) -> list[Any]:
        colour = QColor(colour_of(mark.colour, self._palette))
        match mark:
            case Points():
                return [self._dots(self._x(mark.x), self._y(mark.y), mark, colour)]
            case Line():
                return [
                    self._curve(
                        self._x(mark.x), self._y(mark.y), self._pen(colour, mark.width, mark.dashed), "finite"
                    )
                ]
            case Segments():
                x = np.column_stack([self._x(mark.x0), self._x(mark.x1)]).ravel()
                y = np.column_stack([self._y(mark.y0), self._y(mark.y1)]).ravel()
                return [self._curve(x, y, self._pen(colour, mark.width, mark.dashed), "pairs")]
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

    def _item(self, look: Hashable, make: Callable[[], Any]) -> Any:
        item = self._spare[look].pop(0) if self._spare.get(look) else make()
        self.reusable.setdefault(look, []).append(item)
        return item

    def _curve(self, x: Floats, y: Floats, pen: QPen, connect: str) -> pg.PlotCurveItem:
        curve = self._item("curve", pg.PlotCurveItem)
        curve.setData(x, y, pen=pen, connect=connect, antialias=True)
        return curve

    def _dots(self, x: Floats, y: Floats, mark: Points, colour: QColor) -> pg.ScatterPlotItem:
        named, known = len(mark.names) > 0, np.isfinite(x) & np.isfinite(y)
        look = {"size": mark.size, "symbol": mark.symbol, "hoverable": named}
        make = partial(pg.ScatterPlotItem, pen=None, brush=colour, antialias=True, tip=_tip, **look)
        dots = self._item((*look.values(), colour.name()), make)
        data = {"x": x[known], "y": y[known]} | (
            {"data": np.asarray(mark.names, dtype=object)[known]} if named else {}
        )
        if not all(np.array_equal(dots.data[field], values) for field, values in data.items()):
            dots.setData(**data)
        return dots


def _filled(path: QPainterPath, colour: QColor) -> QGraphicsPathItem:
    item = QGraphicsPathItem(path)
    item.setPen(Qt.PenStyle.NoPen)
    item.setBrush(colour)
    return item


def _tip(x: float, y: float, data: str) -> str:
    return f"<span>{escape(data)}</span>"
