"""What the File menu and the welcome page do."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication

from effortdesk import wording
from effortdesk.bundled import SAMPLE, TEMPLATE
from effortdesk.errors import EffortDeskError, Message, Severity
from effortdesk.files import read_file, refuse_to_replace, write_file
from effortdesk.gui import preferences
from effortdesk.gui.files import recovery
from effortdesk.gui.files.saving import Saving
from effortdesk.gui.widgets import dialogs
from effortdesk.history.table import History
from effortdesk.progress import Monitor
from effortdesk.sheets.reading import read_history
from effortdesk.sheets.recipe import Recipe
from effortdesk.sheets.source import SUFFIXES
from effortdesk.workspace.document import Document, Workspace
from effortdesk.workspace.source import Source
from effortdesk.workspace.storage import SUFFIX, open_document

if TYPE_CHECKING:
    from effortdesk.gui.window import MainWindow

AUTOSAVE_MS = 15_000
_WORKBOOK = {"Excel workbook": ".xlsx"}


class FileActions:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self._saving, self._autosave = Saving(window), recovery.Autosave(window.tasks)
        self._timer = QTimer(window, interval=AUTOSAVE_MS)
        self._timer.timeout.connect(self.autosave)
        self._timer.start()

    def choose_and_open(self) -> None:
        kinds = {"Histories and workspaces": (*SUFFIXES, SUFFIX)}
        if path := dialogs.file_to_open(self._window, "Open or import", kinds):
            self.open_path(path)

    def open_path(self, path: Path) -> None:
        """A workspace opens at once, and any other file through the import preview."""
        if path.suffix.lower() == SUFFIX:
            self._window.tasks.start("open", f"Opening {path.name}", partial(open_document, path), self._show)
        else:
            self._import(path.resolve(), path.stem)

    def import_clipboard(self) -> None:
        if not (text := QGuiApplication.clipboard().text()).strip():
            raise EffortDeskError("The clipboard holds no table. Copy the cells, with their headings, first.")
        self._import(text, "Pasted table")

    def open_sample(self) -> None:
        def show(history: History) -> None:
            note = Message(Severity.INFO, "These projects are made up, for looking around.")
            self._window.open_history(history, "Sample (made up)", [note])

        self._window.tasks.start(
            "open", "Opening the sample", lambda m: read_history(SAMPLE, monitor=m), show
        )

    def start_from_template(self) -> None:
        if path := dialogs.file_to_save(self._window, "Save the template", "Project history", _WORKBOOK):
            write_file(path, read_file(TEMPLATE))
            preferences.remember_file(path)
            self._say(f"Saved {path}. Fill it in with your finished projects, then import it.")

    def refresh_from_source(self) -> None:
        from effortdesk.gui.files.refreshing import start_refresh

        if self._window.desk:
            start_refresh(self._window, self._window.desk)

    def save(self) -> None:
        if document := self._document():
            self._saving.save(document)

    def save_as(self) -> None:
        if document := self._document():
            self._saving.save_as(document, document.title)

    def export_history(self) -> None:
        document = self._document()
        if not (
            document
            and (
                path := dialogs.file_to_save(
                    self._window, "Export the history", f"{document.title} export", _WORKBOOK
                )
            )
        ):
            return
        history, source = document.workspace.history, document.workspace.source
        if source:
            refuse_to_replace(path, source.path, source.recipe.join)

        def export(monitor: Monitor) -> None:
            from effortdesk.sheets.export import export_history  # openpyxl is slow to import

            export_history(history, path, monitor)

        self._window.tasks.start(("export", path), "Exporting", export, lambda _: self._say(f"Saved {path}."))

    def may_discard(self) -> bool:
        """Ask about unsaved work, and save it if told to. Call it before closing or replacing a document."""
        self._saving.wait()
        document = self._document()
        if document is None or not document.modified:
            return True
        answer = dialogs.ask(self._window, f"Save your changes to {document.title}?", ("Save", "Discard"))
        if answer == "Save":
            self._saving.save(document)
            self._saving.wait()
        return answer == "Discard" or not document.modified

    def autosave(self) -> None:
        if self._window.desk:
            self._autosave.keep_up(self._window.desk.document)

    def offer_recovery(self) -> None:
        """Offer what crashes left behind, until one is taken. The rest are offered at the next start."""
        asking = True
        for copy in recovery.left_behind():
            answer = self._ask_to_recover(copy) if asking else None
            asking = answer == "Discard"
            if answer == "Recover":
                self._window.tasks.start("recover", "Recovering", copy.read, partial(self._recovered, copy))
                continue
            if answer == "Discard":
                copy.remove()
            copy.lock.unlock()

    def close(self) -> None:
        """The window has closed cleanly, and its tasks have ended."""
        self._timer.stop()
        self._autosave.end()

    def _document(self) -> Document | None:
        """The open document, with whatever is still being typed in it: leaving an editor commits it."""
        if (typing := QApplication.focusWidget()) is not None:
            typing.clearFocus()
            typing.setFocus()
        return self._window.desk.document if self._window.desk else None

    def _import(self, source: Path | str, title: str) -> None:
        from effortdesk.gui.files.preview_dialog import start_import

        def imported(history: History, recipe: Recipe) -> None:
            origin = Source(str(source), recipe, history) if isinstance(source, Path) else None
            doubts = [message for message in history.messages if message.severity is not Severity.INFO]
            if self._show(Document(Workspace(history, origin), title), doubts) and isinstance(source, Path):
                preferences.remember_file(source)

        start_import(self._window, self._window.tasks, source, imported)

    def _show(self, document: Document, messages: list[Message] | None = None) -> bool:
        stamp = self._window.desk.document.stamp if self._window.desk else None
        if not self.may_discard():
            return False
        now = self._document()
        # Saving just now may have changed the very file that was read.
        if not (now and now.path and now.path == document.path and now.stamp != stamp):
            self._window.open_document(document, messages or ())
        if document.path:
            preferences.remember_file(document.path)
        return True

    def _ask_to_recover(self, copy: recovery.Copy) -> str | None:
        when = f"{wording.day(copy.written.date())} at {copy.written:%H:%M}"
        question = f"EffortDesk did not close properly. Recover {copy.note.get('title', 'your work')}?"
        detail = f"It has unsaved changes from {when}. Cancel keeps them for the next start."
        return dialogs.ask(self._window, question, ("Recover", "Discard"), detail)

    def _recovered(self, copy: recovery.Copy, document: Document) -> None:
        if self._show(document, [Message(Severity.INFO, "Your work is recovered. Save it to keep it.")]):
            self._autosave.take_over(copy)

    def _say(self, text: str) -> None:
        self._window.messages.show_messages([Message(Severity.INFO, text)])
