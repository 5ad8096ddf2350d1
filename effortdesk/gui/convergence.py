"""The strip that draws a search as it runs: its best and mean error, and the column weights."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QSize, QTimer
from PySide6.QtWidgets import QFrame

from effortdesk.charts.convergence import column_weights, convergence
from effortdesk.gui.desk import Desk
from effortdesk.gui.widgets.chart_view import ChartView
from effortdesk.gui.widgets.layout import empty_state, row
from effortdesk.methods.registry import DEFAULT_METHOD
from effortdesk.progress import Step

_FRAME_MS = 50
# Many searches end within one frame. Their curve is still drawn over this many, so the eye can follow it.
_LEAST_FRAMES = 20


class ConvergenceStrip(QFrame):
    """It opens by itself for a method that the user picked and that searches."""

    help_page = "methods/optimizers.md"

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._wanted: bool | None = None
        self._steps: list[Step] = []
        self._drawn = 0
        self._frames = QTimer(self, interval=_FRAME_MS)
        self._frames.timeout.connect(self._draw)
        self.earlier, self.curve = ChartView("Convergence of the first stage"), ChartView("Convergence")
        self.weights = ChartView("Column weights")
        self._empty = empty_state("This method has not searched for anything, so there is no curve to draw.")
        self.setObjectName("strip")
        self.setLayout(row(self._empty, (self.earlier, 3), (self.curve, 3), (self.weights, 2), margin=4))
        self.setMinimumHeight(150)
        desk.fit_started.connect(self._restart)
        desk.fit_moved.connect(self._take)
        desk.changed.connect(self._follow)
        self._restart()
        self.hide()

    def sizeHint(self) -> QSize:
        return self.minimumSize().expandedTo(QSize(1, self.window().height() // 5))

    def toggle(self) -> None:
        self._wanted = self.isHidden()
        self._follow()

    def showEvent(self, event: Any) -> None:
        super().showEvent(event)
        self._frames.start()

    def _restart(self) -> None:
        self._steps, self._drawn, self._method = [], 0, self._desk.workspace.method

    def _take(self, steps: Sequence[Step]) -> None:
        self._steps += [step for step in steps if step.best is not None]
        if self._steps:
            self._empty.hide()
        self._follow()

    def _follow(self) -> None:
        # While a fit is starting, the strip stays as it is, so that the layout does not jump.
        if self._wanted is not None:
            self.setVisible(self._wanted)
        elif self._steps or not (self._desk.stale and self._desk.working):
            self.setVisible(bool(self._steps) and self._method != DEFAULT_METHOD)
        if (
            self.isVisible()
            and (self._drawn < len(self._steps) or not self._steps)
            and not self._frames.isActive()
        ):
            self._frames.start()

    def _draw(self) -> None:
        if self._drawn == len(self._steps) or not self.isVisible():
            self._frames.stop()
        if not self._steps:
            if not self._desk.working:
                for view in (self.earlier, self.curve, self.weights):
                    view.hide()
                self._empty.show()
            return
        pace = max(len(self._steps), self._steps[-1].total) // _LEAST_FRAMES + 1
        self._drawn = min(len(self._steps), self._drawn + pace)
        stages: dict[str, list[Step]] = {}
        for step in self._steps[: self._drawn]:
            stages.setdefault(step.stage, []).append(step)
        *before, now = stages.values()
        weights = now[-1].weights
        self.curve.show()
        self.curve.show_chart(convergence(now))
        self.earlier.setVisible(bool(before))
        self.earlier.show_chart(convergence(before[-1]) if before else None)
        rows = max(3, int(self.weights.height() / (0.72 * self.fontMetrics().height())) - 3)
        self.weights.setVisible(bool(weights))
        self.weights.show_chart(column_weights(weights, rows) if weights else None)
