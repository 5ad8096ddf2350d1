"""The ranked analogues, and the selected one beside the new project."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QAbstractItemView, QMenu

from effortdesk.estimate.display import Shown
from effortdesk.estimate.result import Estimate
from effortdesk.estimate.summary import analogue_table
from effortdesk.gui.desk import Desk
from effortdesk.gui.widgets import dialogs
from effortdesk.gui.widgets.layout import button, column, empty_state, panel, row
from effortdesk.gui.widgets.table import Table
from effortdesk.gui.widgets.text import caption, label
from effortdesk.gui.widgets.view import View

_TIPS = (
    "",
    "",
    "How alike the projects are, from 1 (the same inputs) toward 0. It is not a probability.",
    "The effort that the project really took.",
    "That effort, adjusted for how your project differs.",
)


class SimilarProjects(View):
    """`selected` is the id of the analogue being looked at."""

    selection_changed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.selected: int | None = None
        self._showing: tuple[Estimate, Shown] | None = None
        self._ids: list[int] = []
        self._picked = False
        self.table, self.beside = (
            Table("Similar projects", stretch=1),
            Table("The selected project beside yours"),
        )
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.table.selectionModel().currentRowChanged.connect(lambda index: self._select(index.row()))
        self.note = label(look="hint")
        self.rule_out = button("Rule out…", self._rule_out, "link")
        self.rule_out.setToolTip("Estimate without the selected project. The report prints your reason.")
        self._ruled_out_menu = QMenu(self)
        self._ruled_out_menu.aboutToShow.connect(self._list_ruled_out)
        self.ruled_out = button("", self._show_ruled_out, "link")
        left = column((self.table, 1), row((self.note, 1), self.ruled_out, self.rule_out), gap=2)
        self._content = panel(row((left, 8), (self.beside, 7), gap=10))
        self._empty = empty_state(
            "There are no past projects to compare with. Import your history to see them here."
        )
        self.setLayout(column(self._content, self._empty))

    def refresh(self) -> None:
        estimate, shown = self.desk.estimate, self.desk.shown
        count = len(self.desk.workspace.ruled_out)
        self.ruled_out.setText(f"{count} ruled out")
        self.ruled_out.setVisible(count > 0)
        if estimate is None or self._showing == (estimate, shown):
            return
        self._showing, analogues = (estimate, shown), estimate.analogues
        self._content.setVisible(len(analogues) > 0)
        self._empty.setVisible(len(analogues) == 0)
        self._ids = analogues.index.tolist()
        headings, *rows = analogue_table(estimate, shown)
        self.table.show_rows(headings, rows, (0, 3, 4), _TIPS)
        used = int(analogues["used"].sum())
        basis = (
            f"The estimate comes from the first {used}."
            if used
            else "The estimate draws on the whole history."
        )
        self.note.setText(basis if estimate.project.values else "Fill in the form to rank them.")
        if rows:
            # The best match is selected, unless the user picked another that is still listed.
            kept = self._picked and self.selected in self._ids
            self.table.selectRow(self._ids.index(self.selected or 0) if kept else 0)

    def _select(self, place: int) -> None:
        if place < 0 or self._showing is None:
            return
        estimate, before = self._showing[0], self.selected
        self.selected, self._picked = self._ids[place], place > 0
        name = estimate.model.history.names[self.selected]
        fields = estimate.beside(self.selected).to_numpy().tolist()
        self.beside.show_rows(
            ("Field", "Yours", name if len(name) <= 14 else f"{name[:13]}…", "Yours is"), fields, (1, 2, 3)
        )
        if self.selected != before:
            self.selection_changed.emit()

    def _rule_out(self) -> None:
        if self.selected is None or self._showing is None:
            return
        project, name = self.selected, self._showing[0].model.history.names[self.selected]
        reason = dialogs.ask_text(self, "Rule out", f"Why is {name} no guide to this project?")
        if reason is not None:
            ruled_out = {**self.desk.workspace.ruled_out, project: reason or "No reason given"}
            self.desk.edit(f"ruling out {name}", ruled_out=ruled_out)

    def _show_ruled_out(self) -> None:
        self._ruled_out_menu.popup(self.ruled_out.mapToGlobal(self.ruled_out.rect().bottomLeft()))

    def _list_ruled_out(self) -> None:
        self._ruled_out_menu.clear()
        names = self.desk.workspace.history.names
        for project, reason in self.desk.workspace.ruled_out.items():
            action = self._ruled_out_menu.addAction(
                caption(f"Bring back {names.get(project, 'a deleted project')} ({reason})")
            )
            action.triggered.connect(partial(self._bring_back, project))

    def _bring_back(self, project: int) -> None:
        ruled_out = {
            other: reason for other, reason in self.desk.workspace.ruled_out.items() if other != project
        }
        self.desk.edit("bringing a project back", ruled_out=ruled_out)
