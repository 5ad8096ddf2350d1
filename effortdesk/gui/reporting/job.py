"""Makes a report in small steps, so that the window never waits for it."""

import time
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any

from effortdesk.charts.picture import Picture, picture_of
from effortdesk.errors import EffortDeskError
from effortdesk.estimate.result import Estimate
from effortdesk.gui.tasks import Tasks
from effortdesk.progress import Monitor
from effortdesk.report.blocks import Figure, Report
from effortdesk.workspace.document import Workspace

_PAUSE_SECONDS = 0.005
# A job starts as the dialog opens or closes. The window repaints sooner if it has the interpreter to itself.
_PAINT_SECONDS = 0.08


@dataclass
class ReportJob:
    """Composes on a worker, draws one chart in each turn of the event loop, and runs `finish` on a worker.

    A job replaces any other with its `key`. Jobs on the same estimate and plan may share `drawn`.
    """

    tasks: Tasks
    key: Hashable
    label: str
    finish: Callable[[Report, Mapping[Figure, Picture], Monitor], Any]
    done: Callable[[Any], object]
    failed: Callable[[EffortDeskError], object]
    needs_pictures: bool = True
    drawn: dict[Hashable, Picture] = field(default_factory=dict)

    def start(self, estimate: Estimate, workspace: Workspace, *, wait: bool = True) -> None:
        def work(monitor: Monitor) -> Report:
            time.sleep(_PAINT_SECONDS)
            from effortdesk.report.content import compose  # Imported here, the window does not wait for it.

            return compose(estimate, workspace.plan, workspace.report, monitor, wait=wait)

        self._then(work, self._draw_next)

    def _draw_next(self, report: Report) -> None:
        pictures = {}
        for figure in report.figures if self.needs_pictures else ():
            name = figure.chart.title, figure.height
            if name not in self.drawn:
                self.drawn[name] = picture_of(figure.chart, figure.height)
                # A task that only pauses lets the event loop turn, and lets Stop or a newer job end this one.
                self._then(lambda _: time.sleep(_PAUSE_SECONDS), lambda _: self._draw_next(report))
                return
            pictures[figure] = self.drawn[name]
        self._then(lambda monitor: self.finish(report, pictures, monitor), self.done)

    def _then(self, work: Callable[[Monitor], Any], done: Callable[[Any], object]) -> None:
        self.tasks.start(self.key, self.label, work, done, failed=self.failed)
