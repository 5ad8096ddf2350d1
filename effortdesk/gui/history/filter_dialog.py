"""Asks which projects to show, by one column."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QListWidget, QListWidgetItem, QWidget

from effortdesk.gui import typed_dates
from effortdesk.gui.widgets.checked_dialog import CheckedDialog
from effortdesk.gui.widgets.inputs import Select
from effortdesk.history import looking
from effortdesk.history.columns import Kind
from effortdesk.history.table import History
from effortdesk.wording import counted, fixed

_MOST_TICKS = 300


class FilterDialog(CheckedDialog[looking.Filter]):
    def __init__(self, parent: QWidget, history: History, name: str) -> None:
        self._history, self._form = history, QFormLayout()
        super().__init__(parent, "Filter", self._form, self._filter)
        self._column = Select("Column", {column.name: column.name for column in history.columns})
        self._low, self._high, self._text = QLineEdit(), QLineEdit(), QLineEdit()
        self._unknown = QCheckBox("Also show those where it is unknown")
        self._ticks = QListWidget()
        self._ticks.setAccessibleName("Values")
        self._choices: list[str] = []
        self._form.addRow("Column", self._column)
        for title, field in (("From", self._low), ("Up to", self._high), ("Contains", self._text)):
            field.setAccessibleName(title)
            self._form.addRow(title, field)
            field.textChanged.connect(self.check)
        self._form.addRow("", self._unknown)
        self._form.addRow("Show", self._ticks)
        self._unknown.toggled.connect(self.check)
        self._ticks.itemChanged.connect(self.check)
        self._column.choose(name)
        self._column.activated.connect(self._offer)
        self._offer()

    def _offer(self) -> None:
        column = self._history.column(self._column.value)
        self._ranged = column.kind in (Kind.NUMBER, Kind.DATE)
        choices = looking.choices_of(self._history, column.name)
        self._choices = [*choices, ""] if 0 < len(choices) <= _MOST_TICKS else []
        self._ticks.clear()
        for text in self._choices:
            item = QListWidgetItem(text or "(unknown)")
            item.setCheckState(Qt.CheckState.Unchecked)
            self._ticks.addItem(item)
        dates = f"2023, or {typed_dates.for_user('2023-06-30')}"
        for field in (self._low, self._high):
            field.clear()
            field.setPlaceholderText(dates if column.kind is Kind.DATE else column.unit or "")
        asked = (
            [self._low, self._high, self._unknown]
            if self._ranged
            else [self._ticks if self._choices else self._text]
        )
        for widget in (self._low, self._high, self._unknown, self._text, self._ticks):
            self._form.setRowVisible(widget, widget in asked)
        asked[0].setFocus()
        self.check()
        self.adjustSize()

    def _filter(self) -> tuple[looking.Filter, str]:
        history, name = self._history, self._column.value
        if self._ranged:
            low, high = (typed_dates.from_user(field.text()) for field in (self._low, self._high))
            found = looking.between(history, name, low, high, self._unknown.isChecked())
        elif self._choices:
            states = (self._ticks.item(row).checkState() for row in range(self._ticks.count()))
            ticked = [
                c for c, state in zip(self._choices, states, strict=True) if state is Qt.CheckState.Checked
            ]
            found = looking.among(history, name, ticked)
        else:
            found = looking.containing(history, name, self._text.text())
        return (
            found,
            f"{fixed(len(history) - len(found.hidden))} of {counted(len(history), 'project')} match.",
        )
