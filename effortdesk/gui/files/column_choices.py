"""The preview's list of columns, where the kind, role and unit of the selected ones can be changed."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QItemSelectionModel
from PySide6.QtWidgets import QWidget

from effortdesk.errors import EffortDeskError
from effortdesk.gui.widgets import dialogs
from effortdesk.gui.widgets.inputs import DeliberateSelect
from effortdesk.gui.widgets.layout import column, row
from effortdesk.gui.widgets.table import Table
from effortdesk.gui.widgets.text import label
from effortdesk.history.columns import SINGLE_ROLES, UNITS_OF_ROLE, Column, Kind, Role
from effortdesk.sheets.recipe import Recipe

_OTHER = object()


class ColumnChoices(QWidget):
    def __init__(self, change: Callable[[Callable[[Recipe], Recipe]], None]) -> None:
        super().__init__()
        self._change = change
        self._columns: tuple[Column, ...] = ()
        self.table = Table("Columns", stretch=4)
        self.kind = DeliberateSelect("Kind", {kind: kind.capitalize() for kind in Kind})
        self.role = DeliberateSelect("Role", {role: role.capitalize() for role in Role})
        self.unit = DeliberateSelect("Unit")
        self._which = label(look="quiet")
        self.table.selectionModel().selectionChanged.connect(self._describe)
        self.kind.activated.connect(lambda: self._choose(kind=self.kind.value))
        self.role.activated.connect(lambda: self._choose(role=self.role.value))
        self.unit.activated.connect(self._choose_unit)
        choices = row((self._which, 3))
        for select in (self.kind, self.role, self.unit):
            choices.addWidget(label(select.accessibleName()))
            choices.addWidget(select, 2)
        self.setLayout(column((self.table, 1), choices, gap=6))
        self._describe()

    @property
    def _selected(self) -> list[Column]:
        return [self._columns[place] for place in self.table.selected_rows()]

    def show_columns(self, columns: tuple[Column, ...]) -> None:
        selected, scrolled = {c.name for c in self._selected}, self.table.verticalScrollBar().value()
        self._columns = columns
        rows = [
            (
                c.name,
                c.kind.capitalize(),
                c.role.capitalize(),
                c.unit or "",
                "" if c.role is Role.INPUT else c.reason,
            )
            for c in columns
        ]
        self.table.show_rows(("Column", "Kind", "Role", "Unit", "Why"), rows)
        whole_row = QItemSelectionModel.SelectionFlag.Select | QItemSelectionModel.SelectionFlag.Rows
        selection = self.table.selectionModel()
        selection.blockSignals(True)
        for place in (place for place, shown in enumerate(columns) if shown.name in selected):
            selection.select(self.table.model().index(place, 0), whole_row)
        selection.blockSignals(False)
        self.table.verticalScrollBar().setValue(scrolled)
        self._describe()

    def _describe(self) -> None:
        selected = self._selected
        self._which.setText(
            f"Change the {len(selected)} selected:" if selected else "Select columns to change them."
        )
        units = [
            unit for shown in selected for unit in (*UNITS_OF_ROLE.get(shown.role, ()), shown.unit) if unit
        ]
        self.unit.offer({None: "None", **{unit: unit for unit in units}, _OTHER: "Another…"})
        for select, field in ((self.kind, "kind"), (self.role, "role"), (self.unit, "unit")):
            values = {getattr(shown, field) for shown in selected}
            select.choose(values.pop() if len(values) == 1 else ())
            select.setEnabled(bool(selected))

    def _choose_unit(self) -> None:
        unit = self.unit.value or ""
        if unit is _OTHER:
            unit = dialogs.ask_text(self, "Unit", "What the numbers are in, such as EUR:")
        if unit is None:
            self._describe()
        else:
            self._choose(unit=unit)

    def _choose(self, **choice: Any) -> None:
        names = [shown.name for shown in self._selected]

        def chosen(recipe: Recipe) -> Recipe:
            if choice.get("role") in SINGLE_ROLES and len(names) > 1:
                raise EffortDeskError(f"Only one column can be the {choice['role']}. Select just that one.")
            return recipe.with_columns(names, **choice)

        self._change(chosen)
