"""The window's content once a history is open: the sidebar, the tabs and the convergence strip."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtWidgets import QSplitter, QWidget

from effortdesk.errors import Message
from effortdesk.gui import preferences
from effortdesk.gui.convergence import ConvergenceStrip
from effortdesk.gui.desk import Desk
from effortdesk.gui.form.method_panel import MethodPanel
from effortdesk.gui.form.project_form import ProjectForm
from effortdesk.gui.menus import TABS
from effortdesk.gui.results.view import EstimateView
from effortdesk.gui.widgets.layout import button, column, panel, row
from effortdesk.gui.widgets.tabs import Tabs

if TYPE_CHECKING:
    from effortdesk.gui.window import MainWindow

_SIDEBAR_WIDTH = 330


def _plan(desk: Desk) -> QWidget:
    from effortdesk.gui.plan.view import PlanView

    return PlanView(desk)


def _history(desk: Desk) -> QWidget:
    from effortdesk.gui.history.view import HistoryView

    return HistoryView(desk)


def _compare(desk: Desk) -> QWidget:
    from effortdesk.gui.compare.view import CompareView

    return CompareView(desk)


def _saved(desk: Desk) -> QWidget:
    from effortdesk.gui.saved.view import SavedView

    return SavedView(desk)


class Workbench(QSplitter):
    def __init__(self, desk: Desk, window: "MainWindow") -> None:
        super().__init__()
        self.desk = desk
        self.form, self.method = ProjectForm(desk), MethodPanel(desk)
        views = (EstimateView, _plan, _history, _compare, _saved)
        self.tabs = Tabs(
            "Views", {title: partial(view, desk) for title, view in zip(TABS, views, strict=True)}, "main"
        )
        self.convergence = ConvergenceStrip(desk)
        self.report_button = button("Report…", window.show_report, "primary")
        shortcuts = row(
            button("Import…", lambda: window.files.choose_and_open()),
            button("Save", lambda: window.files.save()),
            self.report_button,
        )
        shortcuts.setContentsMargins(0, 2, 0, 4)
        self.tabs.setCornerWidget(panel(shortcuts))

        sidebar = column((self.form, 1), self.method, gap=10)
        sidebar.setContentsMargins(14, 10, 4, 0)
        views_and_strip = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        views_and_strip.addWidget(self.tabs)
        views_and_strip.addWidget(self.convergence)
        views_and_strip.setStretchFactor(0, 1)
        main = column(views_and_strip)
        main.setContentsMargins(0, 0, 12, 0)
        self.addWidget(panel(sidebar))
        self.addWidget(panel(main))
        self.setStretchFactor(1, 1)
        self.setCollapsible(1, False)
        self.setSizes([_SIDEBAR_WIDTH, 1030])
        if isinstance(state := preferences.store().value("sidebar"), QByteArray):
            self.restoreState(state)
        desk.opened.connect(self._start_over)

    def reveal(self, message: Message) -> None:
        """Go to the cell that a message is about."""
        self.tabs.open("History").reveal(message)

    def toggle_sidebar(self) -> None:
        self.setSizes(
            [0, self.width()] if self.sizes()[0] else [_SIDEBAR_WIDTH, self.width() - _SIDEBAR_WIDTH]
        )

    def go_to_form(self) -> None:
        if not self.sizes()[0]:
            self.toggle_sidebar()
        self.form.focus()

    def remember_layout(self) -> None:
        preferences.store().setValue("sidebar", self.saveState())

    def _start_over(self) -> None:
        self.tabs.setCurrentIndex(0)
