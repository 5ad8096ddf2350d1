"""Starts the application."""

import builtins
import gc
import sys
from collections.abc import Callable, Sequence
from datetime import date
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QDate, QEvent, QLocale, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from effortdesk import wording
from effortdesk.bundled import RESOURCES
from effortdesk.gui import preferences, theme
from effortdesk.gui.faults import Faults
from effortdesk.gui.window import MainWindow

# Python hands the interpreter from a busy worker to the window after this long. A repaint needs it hundreds
# of times, so the usual 5 ms would add up to a visible stall.
_SWITCH_SECONDS = 0.0002
_COLLECT_MS = 1000
_NEEDED_FIRST = ("effortdesk.workspace.document", "effortdesk.sheets.reading", "scipy.special")
_NEEDED_LATER = ("effortdesk.workspace.schema", "effortdesk.report.content", "scipy.optimize", "openpyxl")
_VIEWS = (
    "pyqtgraph",
    "effortdesk.gui.workbench",
    "effortdesk.gui.files.preview_dialog",
    "effortdesk.gui.plan.view",
    "effortdesk.gui.history.view",
    "effortdesk.gui.compare.view",
    "effortdesk.gui.reporting.dialog",
)


def main(path: Path | None = None) -> int:
    app = QApplication(sys.argv[:1])
    window = start(app, path)
    status = app.exec()
    del window
    return status


def start(app: QApplication, path: Path | None = None) -> MainWindow:
    """Set the process up for the window, and show it."""
    _import_without_pysides_hook()
    app.setApplicationName("EffortDesk")
    app.setDesktopFileName("effortdesk")
    app.setWindowIcon(QIcon(str(RESOURCES / "icons" / "effortdesk.svg")))
    use_locale(QLocale())
    _apply_theme()
    app.styleHints().colorSchemeChanged.connect(_apply_theme)
    sys.setswitchinterval(_SWITCH_SECONDS)

    window = MainWindow()
    sys.excepthook = Faults(window)
    _collect_garbage_here(window)
    if sys.platform == "darwin":
        app.installEventFilter(_FinderOpens(window))
    window.show_on_screen()

    def load_views(waiting: Sequence[str]) -> None:
        """Modules with Qt classes load on this thread, one for each turn of the event loop."""
        if waiting:
            import_module(waiting[0])
            QTimer.singleShot(1, window, lambda: load_views(waiting[1:]))
            return
        # What the libraries made on import lives for good, and need not be searched for garbage again.
        load(_NEEDED_LATER, gc.freeze)
        _ = window.waiting_workbench
        window.files.offer_recovery()
        if path:
            window.files.open_path(path)

    def load(modules: Sequence[str], then: Callable[[], object]) -> None:
        window.tasks.start("load", "", lambda _: _load_libraries(modules), lambda _: then())

    # The welcome page shows first, and the libraries load behind it while the user reads.
    QTimer.singleShot(50, window, lambda: load(_NEEDED_FIRST, lambda: load_views(_VIEWS)))
    return window


def use_locale(locale: QLocale) -> None:
    """Write numbers and dates as the user's system does, with ordinary digits and four-digit years."""
    pattern = locale.dateFormat(QLocale.FormatType.ShortFormat).replace("yyyy", "yy").replace("yy", "yyyy")

    def day(when: date) -> str:
        return locale.toString(QDate(when.year, when.month, when.day), pattern)

    comma = locale.decimalPoint() == ","
    wording.MARKS.decimal = "," if comma else "."
    wording.MARKS.day = date.isoformat if locale.language() is QLocale.Language.C else day
    wording.MARKS.group = locale.groupSeparator() if locale.zeroDigit() == "0" else "." if comma else ","


def _import_without_pysides_hook() -> None:
    """The hook serves `from __feature__ import`, which nothing here uses, and is not safe on two threads.

    It switches itself off for all of them while it inspects a module, which breaks the import of pydantic.
    """
    builtins.__import__ = vars(builtins).get("__orig_import__", builtins.__import__)


def _load_libraries(modules: Sequence[str]) -> None:
    from threadpoolctl import threadpool_limits

    for name in modules:
        import_module(name)
    # An estimate on the window's thread would wait for BLAS threads that compete with the workers.
    threadpool_limits(1)


def _apply_theme() -> None:
    theme.apply(str(preferences.store().value("theme", "system")))


def _collect_garbage_here(window: MainWindow) -> None:
    """Python's collector runs on any thread that allocates, and a Qt object destroyed on a worker crashes."""

    def collect() -> None:
        _, young, old = gc.get_count()
        gc.collect(2 if old > 10 else 1 if young > 10 else 0)

    gc.disable()
    timer = QTimer(window, interval=_COLLECT_MS)
    timer.timeout.connect(collect)
    timer.start()


class _FinderOpens(QObject):
    """macOS sends a double-clicked file as an event, not as an argument."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self._window.files.open_path(Path(event.file()))
            return True
        return False
