"""Saves the open workspace, on a worker thread, and never over someone else's changes unasked."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEventLoop

from effortdesk.errors import EffortDeskError
from effortdesk.gui import preferences
from effortdesk.gui.widgets import dialogs
from effortdesk.workspace.document import Document
from effortdesk.workspace.storage import SUFFIX, ChangedOnDisk, save_workspace

if TYPE_CHECKING:
    from effortdesk.gui.window import MainWindow

_TASK = "save"


class Saving:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window

    def save(self, document: Document) -> None:
        self.wait()
        if document.path is None:
            self.save_as(document, document.title)
        else:
            self._write(document, document.path, document.stamp)

    def save_as(self, document: Document, name: str) -> None:
        self.wait()
        if path := dialogs.file_to_save(self._window, "Save the workspace", name, {"Workspace": SUFFIX}):
            if path.suffix.lower() != SUFFIX:
                # Adding the ending here could replace a file that the dialog never asked about.
                raise EffortDeskError(f"A workspace's name ends in {SUFFIX}. Save it as {path.stem}{SUFFIX}.")
            path = path.resolve()
            self._write(document, path, document.stamp if path == document.path else None)

    def wait(self) -> None:
        """Until any save has ended. The window repaints meanwhile, but takes no input."""
        tasks, flag = self._window.tasks, QEventLoop.ProcessEventsFlag
        loop = QEventLoop()
        while tasks.running(_TASK):
            loop.processEvents(flag.ExcludeUserInputEvents | flag.WaitForMoreEvents)

    def _write(self, document: Document, path: Path, stamp: str | None) -> None:
        window, workspace = self._window, document.workspace

        def done(new_stamp: str) -> None:
            document.stored, document.stamp, document.path, document.title = (
                workspace,
                new_stamp,
                path,
                path.stem,
            )
            preferences.remember_file(path)
            if window.desk:
                window.desk.changed.emit()
            window.statusBar().showMessage(f"Saved {path}", 5000)

        def failed(error: EffortDeskError) -> None:
            if isinstance(error, ChangedOnDisk):
                self._settle_conflict(document, path)
            else:
                window.show_error(error)

        window.tasks.start(
            _TASK,
            "Saving",
            lambda _: save_workspace(workspace, path, stamp),
            done,
            failed=failed,
            stoppable=False,
        )

    def _settle_conflict(self, document: Document, path: Path) -> None:
        question = f"{path.name} was changed by someone else since you opened it."
        answer = dialogs.ask(
            self._window,
            question,
            ("Save a copy", "Replace their changes"),
            "Saving a copy keeps both versions.",
        )
        if answer == "Save a copy":
            self.save_as(document, f"{path.stem} (my copy)")
        elif answer:
            self._write(document, path, None)
