"""One column: its kind, role and unit, why it has that role, and its charts."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QFormLayout, QSizePolicy

from effortdesk.charts.columns import against_effort, distribution
from effortdesk.gui.desk import Desk
from effortdesk.gui.history.commands import Commands
from effortdesk.gui.widgets.chart_view import ChartView
from effortdesk.gui.widgets.inputs import DeliberateSelect
from effortdesk.gui.widgets.layout import button, column, row
from effortdesk.gui.widgets.text import label
from effortdesk.gui.widgets.view import View
from effortdesk.history.columns import UNITS_OF_ROLE, Kind, Role
from effortdesk.history.table import History


class ColumnPanel(View):
    help_page = "editing.md"

    def __init__(self, desk: Desk, commands: Commands) -> None:
        super().__init__(desk)
        self._commands, self._place, self._name = commands, 0, ""
        self._drawn: tuple[History, str] | None = None
        self._title, self.reason = label(look="heading"), label(look="quiet", wrap=True)
        self._title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._kind = DeliberateSelect("Kind", {kind: kind.capitalize() for kind in Kind})
        self._role = DeliberateSelect("Role", {role: role.capitalize() for role in Role})
        self._unit = DeliberateSelect("Unit")
        self._unit.setEditable(True)
        self._unit.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self._scale = button("Change the levels…", lambda: commands.change_scale(self._name), "link")
        self.spread, self.effect = ChartView("Distribution"), ChartView("Against effort")
        self._form = QFormLayout(verticalSpacing=4)
        for title, field in (
            ("Kind", self._kind),
            ("Unit", self._unit),
            ("Scale", self._scale),
            ("Role", self._role),
        ):
            self._form.addRow(title, field)
        top = row((self._title, 1), button("Rename…", lambda: commands.rename(self._name), "link"))
        self.setLayout(column(top, self._form, self.reason, (self.spread, 1), (self.effect, 1), gap=4))
        self._kind.activated.connect(self._choose_kind)
        self._role.activated.connect(self._choose_role)
        self._unit.activated.connect(self._choose_unit)
        if typing := self._unit.lineEdit():
            typing.editingFinished.connect(self._choose_unit)

    def show_column(self, place: int) -> None:
        if place != self._place:
            self._place = place
            self._fall_behind()

    def refresh(self) -> None:
        history = self.desk.workspace.history
        shown = history.columns[min(self._place, len(history.columns) - 1)]
        if self._drawn != (history, shown.name):
            self._drawn, self._name = (history, shown.name), shown.name
            self._describe()
            self.desk.tasks.start(
                "column charts",
                "",
                lambda _: (distribution(history, shown.name), against_effort(history, shown.name)),
                lambda charts: list(map(ChartView.show_chart, (self.spread, self.effect), charts)),
            )

    def _describe(self) -> None:
        shown = self.desk.workspace.history.column(self._name)
        self._title.setText(shown.name)
        self.reason.setText(shown.reason)
        self._kind.choose(shown.kind)
        self._role.choose(shown.role)
        self._unit.offer({unit: unit for unit in UNITS_OF_ROLE.get(shown.role, ())})
        self._unit.setCurrentIndex(self._unit.findText(shown.unit or "", Qt.MatchFlag.MatchExactly))
        self._unit.setEditText(shown.unit or "")
        self._form.setRowVisible(self._unit, shown.kind is Kind.NUMBER)
        self._form.setRowVisible(self._scale, shown.kind is Kind.RATING)

    def _choose_kind(self) -> None:
        self._commands.change_kind(self._name, self._kind.value)
        self._describe()

    def _choose_role(self) -> None:
        self._commands.change_role(self._name, self._role.value)
        self._describe()

    def _choose_unit(self) -> None:
        typed = self._unit.currentText()
        if self._name in self.desk.workspace.history.frame:
            # The question takes the focus, which ends the editing once more: by then nothing differs.
            self._describe()
            self._commands.change_unit(self._name, typed)
