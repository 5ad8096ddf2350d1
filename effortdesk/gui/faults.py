"""What happens to an exception that nothing caught: no traceback reaches the user, and no work is lost."""

import logging
import platform
import traceback
from logging.handlers import RotatingFileHandler
from types import TracebackType

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QPlainTextEdit

from effortdesk import __version__
from effortdesk.errors import EffortDeskError
from effortdesk.gui import preferences
from effortdesk.gui.widgets.layout import button, column, row
from effortdesk.gui.widgets.text import label, named
from effortdesk.gui.window import MainWindow


class Faults:
    """An instance serves as `sys.excepthook`."""

    def __init__(self, window: MainWindow) -> None:
        self._window = window
        self.dialog: QDialog | None = None

    def __call__(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, EffortDeskError):
            self._window.show_error(error)
            return
        details = (
            f"EffortDesk {__version__} on {platform.platform()}\n{''.join(traceback.format_exception(error))}"
        )
        where = _log(details)
        # An error in painting comes again with every frame, and one dialog is enough.
        if self.dialog is None or not self.dialog.isVisible():
            self.dialog = self._explain(details, where)

    def _explain(self, details: str, where: str) -> QDialog:
        dialog = QDialog(self._window)
        dialog.setWindowTitle("Something went wrong")
        text = named(QPlainTextEdit(details, readOnly=True), "Details")
        text.hide()
        words = label(
            f"EffortDesk met an error that it did not expect. Your work is still here: save it, then try "
            f"again. {where}",
            wrap=True,
        )
        words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        close = button("Close", dialog.close, "primary")
        close.setDefault(True)
        copy = button("Copy details", lambda: QGuiApplication.clipboard().setText(details))

        def unfold() -> None:
            text.show()
            more.hide()
            dialog.resize(760, 460)

        more = button("Show details", unfold)
        dialog.setLayout(column(words, (text, 1), row(more, copy, None, close), margin=18, gap=12))
        close.setFocus()
        dialog.setMinimumWidth(520)
        dialog.show()
        return dialog


def _log(details: str) -> str:
    """Append to the log, and say where."""
    path = preferences.home() / "errors.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        log = RotatingFileHandler(path, maxBytes=1_000_000, backupCount=1, encoding="utf-8")
    except OSError:
        return ""
    log.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    log.handle(logging.makeLogRecord({"msg": details}))
    log.close()
    return f"The details are logged in {path}."
