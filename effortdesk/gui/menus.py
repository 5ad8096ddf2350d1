"""The menu bar."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMessageBox

from effortdesk import __version__
from effortdesk.gui import preferences, theme
from effortdesk.gui.widgets.text import caption

if TYPE_CHECKING:
    from effortdesk.gui.desk import Desk
    from effortdesk.gui.window import MainWindow
    from effortdesk.gui.workbench import Workbench

TABS = ("Estimate", "Plan", "History", "Compare methods", "Saved estimates")
_Key = QKeySequence.StandardKey


class Menus:
    """`actions` holds each item under its text, without the shortcut mark or the dots."""

    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self.actions: dict[str, QAction] = {}
        self._need_document: list[QAction] = []
        bar = window.menuBar()
        self._fill_file(bar.addMenu("&File"))
        self._fill_edit(bar.addMenu("&Edit"))
        self._fill_view(bar.addMenu("&View"))
        self._fill_help(bar.addMenu("&Help"))

    def follow(self, desk: "Desk") -> None:
        for action in self._need_document:
            action.setEnabled(True)
        self.actions["Refresh from the source file"].setEnabled(desk.workspace.source is not None)
        for verb, step in (("Undo", desk.document.undo_label), ("Redo", desk.document.redo_label)):
            self.actions[verb].setEnabled(step is not None)
            self.actions[verb].setText(f"&{verb} {caption(step or '')}".strip())

    def _add(self, menu: QMenu, text: str, act: Callable[[], object], key: _Key | str = "") -> QAction:
        action = self.actions[text.replace("&", "").rstrip("…")] = menu.addAction(text)
        if isinstance(key, str):
            action.setShortcut(QKeySequence(key))
        else:
            action.setShortcuts(key)
        action.triggered.connect(lambda: act())
        return action

    def _add_for_document(
        self, menu: QMenu, text: str, act: Callable[["Workbench"], object], key: _Key | str = ""
    ) -> QAction:
        action = self._add(menu, text, lambda: self._window.workbench and act(self._window.workbench), key)
        action.setEnabled(False)
        self._need_document.append(action)
        return action

    def _fill_file(self, menu: QMenu) -> None:
        window, add = self._window, partial(self._add_for_document, menu)
        self._add(menu, "&Open or import…", lambda: window.files.choose_and_open(), _Key.Open)
        recent, examples = menu.addMenu("Open &recent"), menu.addMenu("Open e&xample")
        recent.aboutToShow.connect(lambda: self._fill_recent(recent))
        examples.aboutToShow.connect(lambda: self._fill_examples(examples))
        self._add(menu, "Import from the clip&board…", lambda: window.files.import_clipboard())
        self._add(menu, "Start from a &template…", lambda: window.files.start_from_template())
        self._add(menu, "Start with &no history", window.start_without_history)
        self._add(
            menu, "Start with no history, in &detail", lambda: window.start_without_history(detailed=True)
        )
        add("Re&fresh from the source file…", lambda _: window.files.refresh_from_source(), "Ctrl+Shift+R")
        menu.addSeparator()
        add("&Save", lambda _: window.files.save(), _Key.Save)
        add("Save &as…", lambda _: window.files.save_as(), "Ctrl+Shift+S")
        add("&Keep this estimate…", lambda bench: bench.tabs.open("Saved estimates").save_current(), "Ctrl+K")
        add("Estimate &many projects", lambda bench: bench.tabs.open("Plan").tabs.open("Many projects"))
        add("Re&port…", lambda _: window.show_report(), _Key.Print)
        add("&Export the history to Excel…", lambda _: window.files.export_history())
        menu.addSeparator()
        self._add(menu, "&Quit", window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _fill_recent(self, menu: QMenu) -> None:
        menu.clear()
        for path in preferences.recent_files():
            menu.addAction(caption(path.name)).triggered.connect(partial(self._open, path))
        if menu.isEmpty():
            menu.addAction("No recent files").setEnabled(False)

    def _open(self, path: Path) -> None:
        self._window.files.open_path(path)

    def _fill_examples(self, menu: QMenu) -> None:
        from effortdesk.gui.examples import fill_menu

        if menu.isEmpty():
            self._add(menu, "&Sample (made up)", lambda: self._window.files.open_sample())
            menu.addSeparator()
            fill_menu(menu, self._window.tasks, self._window.open_history)

    def _fill_edit(self, menu: QMenu) -> None:
        add = partial(self._add_for_document, menu)
        add("&Undo", lambda bench: bench.desk.undo(), _Key.Undo)
        add("&Redo", lambda bench: bench.desk.redo(), _Key.Redo)
        menu.addSeparator()
        add("&Go to the form", lambda bench: bench.go_to_form(), "Ctrl+L")
        add("&Clear the form", lambda bench: bench.form.clear(), _Key.New)
        menu.addSeparator()
        add("Run the &method", lambda bench: bench.desk.run(), "F5")
        self._add(menu, "&Stop", self._window.tasks.stop, "Ctrl+.")

    def _fill_view(self, menu: QMenu) -> None:
        for number, title in enumerate(TABS, 1):
            self._add_for_document(menu, f"&{title}", partial(_open_tab, title), f"Ctrl+{number}")
        menu.addSeparator()
        self._add_for_document(menu, "Show or hide co&nvergence", lambda bench: bench.convergence.toggle())
        self._add_for_document(menu, "Show or hide the &form", lambda bench: bench.toggle_sidebar(), "F9")
        themes = menu.addMenu("&Theme")
        group = QActionGroup(themes)
        for name, text in theme.THEMES.items():
            action = group.addAction(self._add(themes, text, partial(_choose_theme, name)))
            action.setCheckable(True)
            action.setChecked(name == preferences.store().value("theme", "system"))

    def _fill_help(self, menu: QMenu) -> None:
        self._add(menu, "&Help on this view", self._window.show_help, "F1")
        self._add(menu, "&Manual", lambda: self._window.show_help("index.md"))
        about = f"EffortDesk {__version__}\n\nEstimate a new project from the ones you have finished."
        action = self._add(
            menu, "&About EffortDesk", lambda: QMessageBox.about(self._window, "EffortDesk", about)
        )
        action.setMenuRole(QAction.MenuRole.AboutRole)


def _open_tab(title: str, bench: "Workbench") -> None:
    bench.tabs.open(title)
    bench.tabs.setFocus()


def _choose_theme(name: str) -> None:
    preferences.store().setValue("theme", name)
    theme.apply(name)
