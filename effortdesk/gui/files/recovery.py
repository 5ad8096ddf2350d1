"""Autosaves unsaved work, and finds what a crash left behind."""

import json
import uuid
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QLockFile

from effortdesk.errors import EffortDeskError
from effortdesk.files import write_file
from effortdesk.gui import preferences
from effortdesk.gui.tasks import Tasks
from effortdesk.progress import Monitor
from effortdesk.workspace.document import Document, Workspace
from effortdesk.workspace.storage import SUFFIX, open_document, save_workspace

_TASK = "autosave"


@dataclass(frozen=True)
class Copy:
    """A recovery file. Its lock is held for as long as the window that writes or reads it lives."""

    path: Path
    lock: QLockFile

    @classmethod
    def claim(cls, path: Path) -> "Copy | None":
        lock = QLockFile(str(path.with_suffix(".lock")))
        lock.setStaleLockTime(0)  # only the death of its process frees a lock
        return cls(path, lock) if lock.tryLock(0) else None

    @property
    def note(self) -> dict[str, str]:
        """The document's title, path and stamp."""
        with suppress(OSError, ValueError):
            return dict(json.loads(self.path.with_suffix(".json").read_bytes()))
        return {}

    @property
    def written(self) -> datetime:
        return datetime.fromtimestamp(self.path.stat().st_mtime)

    def write(self, workspace: Workspace, note: dict[str, str]) -> None:
        write_file(self.path.with_suffix(".json"), json.dumps(note).encode())
        save_workspace(workspace, self.path)

    def read(self, monitor: Monitor) -> Document:
        """As it was before the crash: unsaved, and still belonging to its own file."""
        note, workspace = self.note, open_document(self.path, monitor).workspace
        path = Path(note["path"]) if note.get("path") else None
        document = Document(workspace, note.get("title", "Recovered"), path, note.get("stamp") or None)
        document.stored = None
        return document

    def remove(self) -> None:
        for path in (self.path, self.path.with_suffix(".json")):
            with suppress(OSError):
                path.unlink()


def left_behind() -> list[Copy]:
    """The copies whose window has died, newest first. Each is claimed: release its lock if it is to stay."""
    copies = filter(None, map(Copy.claim, (preferences.home() / "recovery").glob(f"*{SUFFIX}")))
    return sorted(copies, key=lambda copy: copy.written, reverse=True)


class Autosave:
    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks
        self._copy: Copy | None = None
        self._written: Workspace | None = None
        self._warned = False

    def take_over(self, copy: Copy) -> None:
        """Go on writing to a recovered copy, so that there is no moment without one."""
        self.end()
        self._copy = copy

    def keep_up(self, document: Document) -> None:
        workspace = document.workspace
        if self._tasks.running(_TASK) or (document.modified and workspace is self._written):
            return
        if not document.modified:
            self.end()
            return
        if (copy := self._copy or self._new_copy()) is None:
            self._warn(EffortDeskError(f"{preferences.home()} cannot be written to."))
            return
        self._copy, self._written = copy, workspace
        note = {"title": document.title, "path": str(document.path or ""), "stamp": document.stamp or ""}
        self._tasks.start(
            _TASK,
            "",
            lambda _: copy.write(workspace, note),
            lambda _: None,
            failed=self._warn,
            stoppable=False,
        )

    def end(self) -> None:
        """There is nothing left to recover."""
        if self._copy:
            self._copy.remove()
            self._copy.lock.unlock()
        self._copy = self._written = None

    def _new_copy(self) -> Copy | None:
        folder = preferences.home() / "recovery"
        with suppress(OSError):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return Copy.claim(folder / f"{uuid.uuid4().hex}{SUFFIX}")

    def _warn(self, error: EffortDeskError) -> None:
        self._written = None
        if not self._warned:
            self._warned = True
            self._tasks.failed.emit(
                EffortDeskError(f"Autosave is not working, so save your work yourself. {error}")
            )
