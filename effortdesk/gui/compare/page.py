"""What both comparisons share: a run that fills in as it goes, can be stopped, and knows when it is stale."""

from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLayout, QStackedWidget, QWidget

from effortdesk.errors import Cancelled, EffortDeskError
from effortdesk.gui.desk import Desk
from effortdesk.gui.widgets.layout import button, column, empty_state
from effortdesk.gui.widgets.text import label
from effortdesk.gui.widgets.view import View
from effortdesk.history.table import History
from effortdesk.progress import Monitor

Result = TypeVar("Result")
_REDRAW_MS = 250
_STALE = "The history has changed since this was run. Run it again to bring it up to date."


class RunPage(View, Generic[Result]):
    """A subclass calls `arrange` once, and implements `job` and `draw`."""

    help_page = "comparing.md"

    def __init__(self, desk: Desk, verb: str, doing: str, invitation: str) -> None:
        super().__init__(desk)
        self.result: Result | None = None
        self._verb, self._doing, self._invitation = verb, doing, invitation
        self._drawn: Result | None = None
        self._history: History | None = None
        self._problem = ""
        self._arrived: deque[Result] = deque(maxlen=1)
        self._redraw = QTimer(self, interval=_REDRAW_MS)
        self._redraw.timeout.connect(self._catch_up)
        self.run_button = button(verb, self._start_or_stop, "primary")
        self.run_button.setMinimumWidth(96)
        self.notice, self.empty = label(look="warning", wrap=True), empty_state()
        self._stack = QStackedWidget()
        self._stack.addWidget(self.empty)
        desk.opened.connect(self._forget)

    def job(self) -> Callable[..., Result]:
        """The work as now set up, to be called on a worker thread with `monitor` and `on_result`."""
        raise NotImplementedError

    def draw(self, result: Result) -> None:
        raise NotImplementedError

    def arrange(self, controls: QLayout, results: QWidget) -> None:
        self._stack.addWidget(results)
        self.setLayout(column(controls, self.notice, (self._stack, 1), margin=12))

    @property
    def running(self) -> bool:
        return self.desk.tasks.running(self._doing)

    def refresh(self) -> None:
        self.run_button.setText("Stop" if self.running else self._verb)
        stale = self._history is not self.desk.workspace.history
        notice = "" if self.result is None else _STALE if stale else self._problem
        self.notice.setText(notice)
        self.notice.setVisible(bool(notice))
        self.empty.setText(f"{self._doing}…" if self.running else self._problem or self._invitation)
        self._stack.setCurrentIndex(self.result is not None)
        if self.result is not None and self.result is not self._drawn:
            self._drawn = self.result
            self.draw(self.result)

    def _start_or_stop(self) -> None:
        if self.running:
            self.desk.tasks.cancel(self._doing)
            self._fail(Cancelled())
            return
        job = self.job()
        # A new queue for each run, so that a late result of the last one is dropped.
        arrived = self._arrived = deque(maxlen=1)
        self.result, self._history, self._problem = None, self.desk.workspace.history, ""

        def work(monitor: Monitor) -> Result:
            return job(monitor=monitor, on_result=arrived.append)

        self.desk.tasks.start(self._doing, self._doing, work, self._finish, failed=self._fail)
        self._redraw.start()
        self.refresh()

    def _catch_up(self) -> None:
        if self._arrived:
            self.result = self._arrived.pop()
            self._fall_behind()

    def _finish(self, result: Result | None) -> None:
        self._redraw.stop()
        self.result = result
        self._fall_behind()

    def _fail(self, error: EffortDeskError) -> None:
        if isinstance(error, Cancelled):
            self._problem = f"Stopped before the end. Press {self._verb} to start again."
            self._finish(self._arrived.pop() if self._arrived else self.result)
        else:
            self._problem = str(error)
            self._finish(None)

    def _forget(self) -> None:
        self.desk.tasks.cancel(self._doing)
        self._problem, self._history, self._drawn = "", None, None
        self._finish(None)
