"""The "History" tab: the projects in a grid, with their health and the chosen column beside them."""

import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QModelIndex, QPoint, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QSplitter

from effortdesk.errors import Message
from effortdesk.gui.desk import Desk
from effortdesk.gui.history.column_panel import ColumnPanel
from effortdesk.gui.history.commands import Commands
from effortdesk.gui.history.filter_dialog import FilterDialog
from effortdesk.gui.history.finder import Finder
from effortdesk.gui.history.grid import Grid
from effortdesk.gui.history.health_panel import HealthPanel
from effortdesk.gui.history.model import HistoryModel
from effortdesk.gui.widgets.layout import button, column, panel, row
from effortdesk.gui.widgets.tabs import Tabs
from effortdesk.gui.widgets.text import label, tip
from effortdesk.gui.widgets.view import View
from effortdesk.history.columns import Kind
from effortdesk.history.health import Finding, Topic, check_health
from effortdesk.progress import Monitor
from effortdesk.wording import counted, fixed

if TYPE_CHECKING:
    from effortdesk.gui.window import MainWindow

_Key = QKeySequence.StandardKey
_LARGE, _REPAINT_SECONDS = 5000, 0.1


class HistoryView(View):
    help_page = "editing.md"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.cells = HistoryModel(desk.workspace, self)
        self.grid: Grid = Grid(self.cells, lambda *typed: self.commands.enter(*typed))
        self.commands = Commands(desk, self.grid)
        self.finder, self.health = Finder(self.grid, desk.tasks), HealthPanel()
        self.column_panel = ColumnPanel(desk, self.commands)
        self.side = Tabs(
            "About the history", {"Health": lambda: self.health, "Column": lambda: self.column_panel}, inset=6
        )
        self.summary, self._found, self._filters = label(look="quiet"), label(look="quiet"), label()
        self._place, self._is_new = 0, True
        self._leave_out = button("Leave out", self.commands.toggle_left_out)
        self._leave_out.setToolTip(
            tip("Keep the selected projects in the table, but do not learn from them.")
        )
        self._add_actions()
        self._lay_out()
        self.column_menu = QMenu(self)
        self.grid.headings.menu_wanted.connect(self._show_column_menu)
        self.grid.headings.sectionClicked.connect(self._inspect)
        self.grid.headings.sectionDoubleClicked.connect(lambda _: self.commands.rename(self._name))
        self.grid.selectionModel().currentChanged.connect(self._follow_cell)
        self.grid.selectionModel().selectionChanged.connect(self._follow_selection)
        self.grid.left.connect(self.side.setFocus)
        self.finder.counted.connect(self._found.setText)
        self.health.followed.connect(self._go_to)
        desk.opened.connect(self._start_over)

    def _add_actions(self) -> None:
        commands = self.commands

        def add(text: str, act: Callable[[], object], *keys: _Key | str) -> QAction:
            action = self.grid.addAction(text)
            action.setShortcuts([QKeySequence(key) for key in keys])
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            action.triggered.connect(lambda: act())
            return action

        add("Cut", commands.cut, _Key.Cut)
        add("Copy", commands.copy, _Key.Copy)
        add("Copy with headings", partial(commands.copy, True), "Ctrl+Shift+C")
        add("Paste", commands.paste, _Key.Paste)
        add("Clear", commands.clear, _Key.Delete, "Backspace")
        self.grid.addAction("").setSeparator(True)
        add("Add a project", commands.add_project, "Ctrl++")
        self._removals = [
            add("Remove the selected projects", commands.remove_projects, "Ctrl+-"),
            add("Remove the selected columns", self._remove_columns),
        ]
        add("Leave out, or take back", commands.toggle_left_out, "Ctrl+E")
        self.grid.addAction("").setSeparator(True)
        add("Sort, filter or change the column…", self._open_column_menu, "Alt+Down")
        self.grid.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.grid.verticalHeader().addActions(self.grid.actions())
        self.grid.verticalHeader().setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.grid.headings.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.addAction("Find", QKeySequence(_Key.Find)).triggered.connect(self.finder.focus)

    def _lay_out(self) -> None:
        def with_menu(text: str) -> tuple[QPushButton, QMenu]:
            widget = QPushButton(text)
            widget.setMenu(menu := QMenu(widget))
            return widget, menu

        (add_column, kinds), (remove, removals), (sort, orders) = map(
            with_menu, ("Add column", "Remove", "Sort")
        )
        for kind in Kind:
            kinds.addAction(f"{kind.capitalize()}…").triggered.connect(partial(self._add_column, kind))
        removals.addActions(self._removals)
        for text, descending in (
            ("Sort ascending", False),
            ("Sort descending", True),
            ("Original order", None),
        ):
            orders.addAction(text).triggered.connect(partial(self._sort, descending))
        self._orders = orders.actions()
        tools = row(
            button("Add project", self.commands.add_project),
            add_column,
            remove,
            self._leave_out,
            sort,
            button("Filter…", self.ask_for_filter),
            (self.finder, 1),
            self._found,
            button("Export…", lambda: cast("MainWindow", self.window()).files.export_history()),
            gap=6,
        )
        self._filter_bar = panel(
            row(
                (self._filters, 1),
                button("Learn only from these", self.commands.leave_out_hidden, "link"),
                button("Leave these out", lambda: self.commands.leave_out(self.cells.rows), "link"),
                button("Show all", self.show_all, "link"),
            )
        )
        self._take_back = button("Take all back", self._take_all_back, "link")
        for words in (self._filters, self.summary):
            words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        parts = QSplitter()
        parts.addWidget(
            panel(column(self._filter_bar, (self.grid, 1), row((self.summary, 1), self._take_back), gap=4))
        )
        parts.addWidget(self.side)
        parts.setCollapsible(0, False)
        parts.setStretchFactor(0, 1)
        parts.setSizes([720, 290])
        self.setLayout(column(tools, (parts, 1), margin=8))

    def refresh(self) -> None:
        workspace = self.desk.workspace
        if self.cells.shows(workspace) and not self._is_new:
            return
        self.grid.show_workspace(workspace)
        if self._is_new:
            self._is_new = False
            self.grid.fit_columns(afresh=True)
            self.grid.go_to(0, 0)
        self._summarise()

        def check(monitor: Monitor) -> list[Finding]:
            # Python runs one thread at a time, so a long check would slow the grid as it repaints.
            time.sleep(_REPAINT_SECONDS if len(workspace.history) > _LARGE else 0)
            monitor.check()
            return check_health(workspace.history, monitor)

        self.desk.tasks.start("health", "", check, self._show_health)

    def reveal(self, message: Message) -> None:
        """Go to a message's row and column, showing all projects if a filter hides it."""
        self.refresh()
        self._go_to(message)
        self.grid.setFocus()
        if message.row is None:
            self.side.open("Column")

    def _go_to(self, message: Message) -> None:
        names, at = self.cells.names, self.grid.currentIndex()
        shown = None
        if message.row is not None and message.row in self.cells.history.frame.index:
            if self.cells.row_of(message.row) is None:
                self.show_all()
            shown = self.cells.row_of(message.row)
        place = names.index(message.column) if message.column in names else self._place
        self.grid.go_to(at.row() if shown is None else shown, place)

    def ask_for_filter(self) -> None:
        if chosen := FilterDialog(self, self.cells.history, self._name).ask():
            self.cells.filter_by([*self.cells.filters, chosen])
            self.grid.go_to(0, self._place)
            self._summarise()

    def show_all(self) -> None:
        self.cells.filter_by([])
        self.grid.go_to(0, self._place)
        self._summarise()

    @property
    def _name(self) -> str:
        """The current column's."""
        return self.cells.names[min(self._place, len(self.cells.names) - 1)]

    def _start_over(self) -> None:
        self._is_new = True
        self.cells.sort_by(None)
        self.cells.filter_by([])
        self.finder.clear()
        self.health.clear()

    def _summarise(self) -> None:
        history, filters = self.cells.history, self.cells.filters
        words = f"{counted(len(history), 'project')}, {fixed(self.cells.learnt.sum())} learnt from"
        if history.left_out:
            words += f", {fixed(len(history.left_out))} left out by you"
        self.summary.setText(
            f"{words}." if len(history) else "No projects yet. Add one, or paste rows from Excel."
        )
        self._take_back.setVisible(bool(history.left_out))
        self._filter_bar.setVisible(bool(filters))
        self._filters.setText(f"{fixed(len(self.cells.rows))} shown: {'; '.join(f.words for f in filters)}")
        self._filters.setToolTip(tip(self._filters.text()))
        self._follow_selection()

    def _show_health(self, findings: list[Finding]) -> None:
        self.health.show_findings(findings, len(self.cells.history))
        count = sum(finding.topic is not Topic.IMPORT for finding in findings)
        self.side.setTabText(0, f"Health ({fixed(count)})" if count else "Health")

    def _follow_cell(self, index: QModelIndex) -> None:
        if index.isValid():
            self._choose(index.column())

    def _choose(self, place: int) -> None:
        self._place = place
        self.column_panel.show_column(place)

    def _follow_selection(self) -> None:
        self._leave_out.setText("Take back" if self.commands.all_left_out else "Leave out")

    def _inspect(self, place: int) -> None:
        self._choose(place)
        self.side.open("Column")

    def _sort(self, descending: bool | None) -> None:
        self.grid.setFocus()  # Ends any typing while its row is still where it was.
        self.cells.sort_by(None if descending is None else self._name, bool(descending))
        self.grid.go_to(0, self._place)

    def _add_column(self, kind: Kind) -> None:
        self.commands.add_column(kind)
        self.grid.setFocus()

    def _remove_columns(self) -> None:
        self.commands.remove_columns([self.cells.names[place] for place in self.grid.selected_columns()])

    def _take_all_back(self) -> None:
        history = self.cells.history
        self.commands.leave_out(history.frame.index.isin(list(history.left_out)).nonzero()[0], False)

    def _open_column_menu(self) -> None:
        left = self.grid.headings.sectionViewportPosition(self._place)
        self._show_column_menu(self._place, self.grid.viewport().mapToGlobal(QPoint(max(left, 0), 0)))

    def _show_column_menu(self, place: int, at: QPoint) -> None:
        self.grid.go_to(self.grid.rowAt(0), place)
        self._choose(place)
        menu = self.column_menu
        if menu.isEmpty():
            menu.addActions(self._orders)
            menu.addAction("Filter…", self.ask_for_filter)
            menu.addSeparator()
            menu.addAction("Kind, role, unit and charts", lambda: self._inspect(self._place))
            menu.addAction("Rename…", lambda: self.commands.rename(self._name))
            menu.addAction("Remove this column", lambda: self.commands.remove_columns([self._name]))
        menu.popup(at)
