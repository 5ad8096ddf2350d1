"""An axis with round, localised tick labels, and no SI prefixes or powers of ten."""

import math
from html import escape

import pyqtgraph as pg
from PySide6.QtGui import QColor

from effortdesk import wording
from effortdesk.charts.chart import Axis
from effortdesk.charts.palette import Palette

_LONGEST_CATEGORY = 28
_MOST_TICKS = 8
_LOG_STEPS = ((1, 1.5, 2, 3, 4, 5, 7), (1, 2, 5), (1, 3), (1,))


class PlainAxis(pg.AxisItem):
    def __init__(self, orientation: str) -> None:
        self._axis = Axis()
        self._palette: Palette | None = None
        super().__init__(orientation)
        self.enableAutoSIPrefix(False)
        self.setStyle(tickLength=0, tickTextOffset=6, maxTextLevel=0, hideOverlappingLabels=False)
        self.setZValue(-1000)

    def describe(self, axis: Axis, palette: Palette) -> None:
        if (axis, palette) == (self._axis, self._palette):
            return
        self._axis, self._palette = axis, palette
        self.setVisible(not axis.hidden)
        self.setPen(QColor(palette.border))
        self.setTickPen(QColor(palette.border))
        self.setTextPen(QColor(palette.quiet))
        self.setGrid(False if axis.categories else 150)
        self.setLabel(escape(axis.label) or None, color=palette.quiet)
        names = [
            name if len(name) <= _LONGEST_CATEGORY else name[: _LONGEST_CATEGORY - 1] + "…"
            for name in axis.categories
        ]
        self.resizeEvent()  # centres the new label
        self.setTicks([list(enumerate(names))] if names else None)

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        low, high = sorted((low, high))
        if not low < high:
            return []
        digits = len(self.tickStrings([high], 1, 1)[0])
        pixels = max(70, 8 * digits + 16) if self.orientation == "bottom" else 22
        room = min(max(2, int(size / pixels)), _MOST_TICKS)
        if not self._axis.log:
            return [(1.0, _round_values(low, high, room))]
        if high - low < 0.5:
            return [(1.0, [math.log10(value) for value in _round_values(10**low, 10**high, room)])]
        decades = range(math.floor(low), math.ceil(high) + 1)
        for steps in _LOG_STEPS:
            ticks = [
                at for decade in decades for step in steps if low <= (at := decade + math.log10(step)) <= high
            ]
            if len(ticks) <= room:
                break
        return [(1.0, ticks[:: max(1, math.ceil(len(ticks) / room))])]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        real = [10**value if self._axis.log else value for value in values]
        if self._axis.percent:
            return [f"{wording.rounded(100 * value, 4)}%" for value in real]
        return [wording.rounded(value, 5) for value in real]


def _round_values(low: float, high: float, room: int) -> list[float]:
    rough = (high - low) / room
    power = 10 ** math.floor(math.log10(rough))
    step = power * next(
        (step for step in (1, 2, 2.5, 5) if step * power >= rough and (step != 2.5 or power != 1)), 10
    )
    return [n * step for n in range(math.ceil(low / step), math.floor(high / step) + 1)]
