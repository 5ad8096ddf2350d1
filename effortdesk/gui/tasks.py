"""Long work on worker threads, with its progress and its result handed back on the GUI thread."""

import sys
import threading
from collections import deque
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from effortdesk.errors import Cancelled, EffortDeskError
from effortdesk.progress import Monitor, Step

_Result = TypeVar("_Result")
_FRAME_MS = 40


@dataclass(eq=False)
class _Task:
    key: Hashable
    label: str
    done: Callable[[Any], object]
    failed: Callable[[EffortDeskError], object] | None
    progress: Callable[[Sequence[Step]], object] | None
    stoppable: bool
    stop: threading.Event = field(default_factory=threading.Event)
    steps: deque[Step] = field(default_factory=deque)
    last: Step | None = None


class Tasks(QObject):
    """Runs one task at a time for each key. A task that is cancelled or replaced is never heard from again.

    `changed` is sent when a task starts, moves on or ends. `failed` carries errors that no task handles.
    """

    changed = Signal()
    failed = Signal(object)
    _ended = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._pool = ThreadPoolExecutor(max_workers=8, thread_name_prefix="effortdesk")
        self._running: dict[Hashable, _Task] = {}
        self._closed = False
        self._frames = QTimer(self, interval=_FRAME_MS)
        self._frames.timeout.connect(self._show_progress)
        self._ended.connect(self._finish, Qt.ConnectionType.QueuedConnection)

    def start(
        self,
        key: Hashable,
        label: str,
        work: Callable[[Monitor], _Result],
        done: Callable[[_Result], object],
        *,
        failed: Callable[[EffortDeskError], object] | None = None,
        progress: Callable[[Sequence[Step]], object] | None = None,
        stoppable: bool = True,
    ) -> None:
        """`work` gets immutable values and touches no widget; the other callables run on the GUI thread.

        `label` shows in the status bar, unless empty. `failed` also hears of the Stop button, as Cancelled.
        """
        if self._closed:
            return
        self.cancel(key)
        task = self._running[key] = _Task(key, label, done, failed, progress, stoppable)
        future = self._pool.submit(work, Monitor(task.steps.append, task.stop.is_set))
        future.add_done_callback(lambda ended: self._ended.emit((task, ended)))
        self._frames.start()
        self.changed.emit()

    def running(self, key: Hashable) -> bool:
        return key in self._running

    @property
    def busy(self) -> bool:
        return bool(self._running)

    @property
    def current(self) -> tuple[str, Step | None, bool] | None:
        """The newest labelled task: its label, its last step, and whether it can be stopped."""
        task = next((task for task in reversed(self._running.values()) if task.label), None)
        return (task.label, task.last, task.stoppable) if task else None

    def cancel(self, key: Hashable) -> None:
        if task := self._running.pop(key, None):
            if task.stoppable:
                task.stop.set()
            self.changed.emit()

    def stop(self) -> None:
        """The Stop button: end all that can be stopped, without waiting for it."""
        stopped = [task for task in self._running.values() if task.stoppable and task.label]
        for task in stopped:
            self.cancel(task.key)
        for task in stopped:
            if task.failed:
                task.failed(Cancelled("Stopped."))

    def close(self) -> None:
        """Cancel everything and wait for the threads. A save in progress finishes."""
        self._closed = True
        self._frames.stop()
        for key in list(self._running):
            self.cancel(key)
        self._pool.shutdown()

    def _show_progress(self) -> None:
        if not self._running:
            self._frames.stop()
        for task in list(self._running.values()):
            self._flush(task)
        self.changed.emit()

    def _flush(self, task: _Task) -> None:
        if steps := [task.steps.popleft() for _ in range(len(task.steps))]:
            task.last = steps[-1]
            if task.progress and self._running.get(task.key) is task:
                task.progress(steps)

    def _finish(self, ended: tuple[_Task, Future[Any]]) -> None:
        task, future = ended
        if self._running.get(task.key) is not task:
            return
        self._flush(task)
        del self._running[task.key]
        self.changed.emit()
        error = future.exception()
        if error is None:
            task.done(future.result())
        elif isinstance(error, EffortDeskError):
            (task.failed or self.failed.emit)(error)
        else:
            if task.failed:
                task.failed(EffortDeskError(f"{task.label or 'The work'} met an unexpected error."))
            sys.excepthook(type(error), error, error.__traceback__)
