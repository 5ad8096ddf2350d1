"""The window's state: the open document, and the model and estimate that follow from it."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from effortdesk.errors import Cancelled, EffortDeskError, Message, Severity
from effortdesk.estimate.display import Shown
from effortdesk.estimate.model import Model
from effortdesk.estimate.planning.durations import duration_model
from effortdesk.estimate.result import Estimate
from effortdesk.gui.tasks import Tasks
from effortdesk.progress import Monitor, Step
from effortdesk.workspace.document import Document, Workspace

_SETTLE_MS = 300


class Desk(QObject):
    """Views read from here, change the workspace with `edit`, and redraw on `changed`.

    `model` is the last one fitted, and `estimate` the new project by that model. Both are `stale` from a
    change of history or method until the next fit ends. `problem` says why there is no fresh model, if none
    is on its way. Ask for nothing that needs a range unless `model.range_ready`, nor for the track record
    unless `model.tested`: either would run the backtest on the GUI thread.
    """

    changed = Signal()
    opened = Signal()
    fit_started = Signal()
    fit_moved = Signal(object)
    said = Signal(object)

    def __init__(self, tasks: Tasks, document: Document, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.tasks = tasks
        self.model: Model | None = None
        self.estimate: Estimate | None = None
        self.problem: str | None = None
        self._fitted_to: Workspace | None = None
        self._settling = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settling.timeout.connect(self.run)
        self.document = document
        self._asked_for = document.workspace

    @property
    def workspace(self) -> Workspace:
        return self.document.workspace

    @property
    def stale(self) -> bool:
        return self._fitted_to is None or not self._fitted_to.fits_as(self.workspace)

    @property
    def working(self) -> bool:
        """Whether a fit or its backtest is running or about to."""
        return self._settling.isActive() or self.tasks.running("fit")

    @property
    def ready_estimate(self) -> Estimate | None:
        """The estimate, if it is fresh and has its range."""
        return self.estimate if self.model and self.model.range_ready and not self.stale else None

    @property
    def shown(self) -> Shown:
        return Shown.of((self.model or self.workspace).history, self.workspace.plan.effort_unit)

    def open(self, document: Document) -> None:
        """Show another document, and start to fit."""
        self.document = document
        self._asked_for = document.workspace
        self.model = self.estimate = self._fitted_to = None
        self.opened.emit()
        self.run()

    def edit(self, label: str, *, merge: bool = False, **changes: Any) -> None:
        """Replace fields of the workspace, as one undoable step. `label` completes "Undo ..."."""
        self.document.edit(label, merge=merge, **changes)
        self._follow()

    def undo(self) -> None:
        self.document.undo()
        self._follow()

    def redo(self) -> None:
        self.document.redo()
        self._follow()

    def say(self, *messages: Message | str) -> None:
        """Show messages in the bar, in place of those before. Plain text is information."""
        self.said.emit([Message(Severity.INFO, text) if isinstance(text, str) else text for text in messages])

    def run(self) -> None:
        """Fit now, then backtest."""
        self._settling.stop()
        self.problem = None
        workspace = self._asked_for = self.workspace

        def work(monitor: Monitor) -> Model:
            model = workspace.fit(monitor)
            # Whatever is worked out on first use is worked out here, off the GUI thread.
            _ = model.variants, model.messages, model.estimate({}).analogues, duration_model(model)
            return model

        self.fit_started.emit()
        self.tasks.start(
            "fit",
            "Learning from the history",
            work,
            lambda model: self._adopt(model, workspace),
            failed=self._give_up,
            progress=self._report,
        )
        self.changed.emit()

    def close(self) -> None:
        self._settling.stop()

    def _follow(self) -> None:
        if not self._asked_for.fits_as(self.workspace):
            self._asked_for, self.problem = self.workspace, None
            self.tasks.cancel("fit")
            self._settling.start()
        self._estimate()
        self.changed.emit()

    def _estimate(self) -> None:
        if self.model is None:
            return
        project = self.workspace.project.fitting(self.model.history)
        if self.estimate is None or self.estimate.model is not self.model or self.estimate.project != project:
            self.estimate = self.model.estimate(project)

    def _report(self, steps: Sequence[Step]) -> None:
        self.fit_moved.emit(steps)

    def _adopt(self, model: Model, workspace: Workspace) -> None:
        self.model, self._fitted_to = model, workspace
        self._estimate()
        if model.can_backtest:
            label = "Testing on your past projects"
            self.tasks.start("fit", label, model.backtest, self._tested, failed=self._give_up)
        self.changed.emit()

    def _tested(self, _: object) -> None:
        self.estimate = None
        self._estimate()
        self.changed.emit()

    def _give_up(self, error: EffortDeskError) -> None:
        if isinstance(error, Cancelled):
            self.problem = "Stopped. Press Run to start again."
        else:
            self.problem = str(error)
            self.model = self.estimate = self._fitted_to = None
        self.changed.emit()
