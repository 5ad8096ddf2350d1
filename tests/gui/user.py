"""What a user does in the window, for tests to do too."""

from collections import defaultdict, deque

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QWidget

from effortdesk.gui.files.preview_dialog import PreviewDialog
from effortdesk.gui.reporting.dialog import ReportDialog
from effortdesk.workspace.document import Document, Workspace


class Answers:
    """`give("file_to_save", path)` answers the next such dialog. With no answer queued, the user cancels."""

    def __init__(self):
        self._queued = defaultdict(deque)
        self.asked = []

    def give(self, dialog, *answers):
        self._queued[dialog].extend(answers)

    def dialog(self, name):
        def answer(parent, *words, **more):
            self.asked.append((name, *words))
            return self._queued[name].popleft() if self._queued[name] else None

        return answer


def settle(qtbot, window):
    """Wait until nothing is running."""
    qtbot.waitUntil(
        lambda: not window.tasks.busy and not (window.desk and window.desk.working), timeout=60_000
    )


def open_history(qtbot, window, history, **fields):
    """Open a History, with further fields of its Workspace, and wait for the estimate. Returns the desk."""
    window.open_document(Document(Workspace(history, **fields), "Test"))
    settle(qtbot, window)
    return window.desk


def named(parent, name, kind=QWidget):
    """The visible control with this accessible name."""
    return next(w for w in parent.findChildren(kind) if w.accessibleName() == name and w.isVisible())


def press(parent, text):
    """Click the visible button with this text."""
    buttons = parent.findChildren(QAbstractButton)
    target = next(b for b in buttons if b.text().replace("&", "").rstrip("…") == text and b.isVisible())
    assert target.isEnabled()
    QTest.mouseClick(target, Qt.MouseButton.LeftButton)


def type_into(field, text):
    field.setFocus()
    field.selectAll()
    QTest.keyClick(field, Qt.Key.Key_Delete)
    QTest.keyClicks(field, text)


def pick(select, text):
    """Choose an item of a drop-down list."""
    index = select.findText(text)
    assert index >= 0, text
    select.setCurrentIndex(index)
    select.activated.emit(index)


def dialog_of(qtbot, window, kind):
    """Wait for a dialog of this class to show."""
    qtbot.waitUntil(lambda: any(dialog.isVisible() for dialog in window.findChildren(kind)), timeout=60_000)
    return next(dialog for dialog in window.findChildren(kind) if dialog.isVisible())


def preview_file(qtbot, window, answers, path):
    answers.give("file_to_open", path)
    window.menus.actions["Open or import"].trigger()
    return dialog_of(qtbot, window, PreviewDialog)


def import_file(qtbot, window, answers, path, wait=True):
    press(preview_file(qtbot, window, answers, path), "Import")
    if wait:
        settle(qtbot, window)
    return window.desk


def save_report(qtbot, window, answers, path):
    answers.give("file_to_save", path)
    press(window.workbench, "Report")
    press(dialog_of(qtbot, window, ReportDialog), {".pdf": "Save PDF", ".xlsx": "Save Excel"}[path.suffix])
    settle(qtbot, window)


def pick_and_wait(qtbot, window, select, text):
    pick(select, text)
    settle(qtbot, window)
