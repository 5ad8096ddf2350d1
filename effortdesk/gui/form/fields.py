"""One input of the form for each kind of column."""

from collections.abc import Callable
from typing import Any

import pandas as pd
from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QKeySequence
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from effortdesk import wording
from effortdesk.bundled import RESOURCES
from effortdesk.errors import EffortDeskError
from effortdesk.estimate.project import SPAN_MARK, Value, parse_field, value_text
from effortdesk.gui import typed_dates
from effortdesk.gui.widgets import dialogs
from effortdesk.gui.widgets.inputs import Select
from effortdesk.gui.widgets.layout import button, column, row
from effortdesk.gui.widgets.text import label, set_look, tip
from effortdesk.history.columns import Column, Kind, Role
from effortdesk.history.table import History

LABEL_WIDTH = 118
_OTHER = object()
_MOST_LEVELS = 500

OnEdit = Callable[[str, Value | None], None]


def field_label(text: str) -> QWidget:
    widget = label(wrap=True)
    # Wrapping breaks at spaces only, so a long unbroken heading is cut short instead.
    elide = widget.fontMetrics().elidedText
    widget.setText(
        " ".join(elide(word, Qt.TextElideMode.ElideRight, LABEL_WIDTH) for word in text[:80].split())
    )
    widget.setFixedWidth(LABEL_WIDTH)
    return widget


class Field(QWidget):
    """A label, an input, and a line under it for a hint or an error. `value` is what the input holds."""

    def __init__(self, described: Column, on_edit: OnEdit, editor: QWidget, explanation: str) -> None:
        super().__init__()
        self.column, self.editor, self._on_edit = described, editor, on_edit
        self.value: Value | None = None
        self.tab_stops = [editor]
        self.hint = label(look="hint", wrap=True)
        self.hint.hide()
        self.hint.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.under = row((self.hint, 1), gap=4)
        name = field_label(described.name)
        for widget in (name, editor):
            widget.setToolTip(tip(f"{described.name}\n{explanation}".strip()))
        editor.setAccessibleName(described.name)
        editor.setAccessibleDescription(explanation)
        self.setLayout(column(row(name, (editor, 1)), self.under, gap=1))

    def follow(self, history: History) -> None:
        """Take hints and choices from the history."""
        self.history = history

    def show_value(self, value: Value | None) -> None:
        raise NotImplementedError

    def _edited(self, value: Value | None) -> None:
        if value != self.value:
            self.value = value
            self._on_edit(self.column.name, value)


class TypedField(Field):
    """A number or a date. Text that cannot be read is pointed out, and counts as unknown."""

    def __init__(self, described: Column, on_edit: OnEdit, explanation: str) -> None:
        self.line = QLineEdit(placeholderText="unknown")
        super().__init__(described, on_edit, self.line, explanation)
        self._range = ""
        self.line.textEdited.connect(self._read)
        if described.kind is Kind.NUMBER:
            icon = QIcon(str(RESOURCES / "icons" / "span.svg"))
            span = self.line.addAction(icon, QLineEdit.ActionPosition.TrailingPosition)
            span.setText("Low, likely and high")
            span.setToolTip("Not sure? Give a low, a likely and a high (Alt+Down), or type 200..300..450")
            span.setShortcut(QKeySequence("Alt+Down"))
            span.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            span.triggered.connect(self._ask_span)
        if described.role is Role.SIZE or described.unit == "function points":
            self._offer_sizing()

    def follow(self, history: History) -> None:
        super().follow(history)
        past = history.frame[self.column.name][history.learnable]
        low, high = past.min(), past.max()
        dated = self.column.kind is Kind.DATE
        ends = [str(end.year) if dated else value_text(end) for end in (low, high) if not pd.isna(end)]
        self._range = f"history: {' to '.join(dict.fromkeys(ends))}" if ends else ""
        if self.line.property("look") != "error":
            self._show_hint(None)

    def show_value(self, value: Value | None) -> None:
        self.value = value
        self.line.setText(_typed(value))
        self._show_hint(None)

    def enter(self, text: str) -> None:
        self.line.setText(text)
        self._read(text)

    def _read(self, text: str) -> None:
        if self.column.kind is Kind.DATE:
            text = typed_dates.from_user(text)
        try:
            value, fault = parse_field(text, self.column, self.history), None
        except EffortDeskError as error:
            value, fault = None, str(error)
        self._show_hint(fault)
        self._edited(value)

    def _show_hint(self, fault: str | None) -> None:
        self.hint.setText(fault.removeprefix(f"{self.column.name}: ") if fault else self._range)
        self.hint.setVisible(bool(self.hint.text()))
        set_look(self.hint, "error" if fault else "hint")
        set_look(self.line, "error" if fault else "")

    def _ask_span(self) -> None:
        from effortdesk.gui.form.span_dialog import ask_span

        if (
            text := ask_span(self, self.column, self.history, _typed(self.value).split(SPAN_MARK))
        ) is not None:
            self.enter(text)

    def _offer_sizing(self) -> None:
        menu = QMenu(self)
        menu.addAction("From a list of features…").triggered.connect(self._size_from_features)
        if self.column.unit == "function points":
            menu.addAction("Count function points…").triggered.connect(self._count_points)
        menu.addAction("Low, likely and high…").triggered.connect(self._ask_span)
        self.sizing = button(
            "Work it out",
            lambda: menu.popup(self.sizing.mapToGlobal(self.sizing.rect().bottomLeft())),
            "hint",
        )
        self.sizing.setAccessibleName(f"Work out {self.column.name}")
        self.tab_stops.append(self.sizing)
        self.under.insertWidget(0, self.sizing, 0, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft)

    def _size_from_features(self) -> None:
        from effortdesk.gui.form.feature_list import ask_features

        if size := ask_features(self, self.column):
            self.enter(wording.typed(size))

    def _count_points(self) -> None:
        from effortdesk.gui.function_points import count_function_points

        if points := count_function_points(self):
            self.enter(wording.typed(points))


def _typed(value: Value | None) -> str:
    if isinstance(value, tuple):
        return SPAN_MARK.join(map(wording.typed, value))
    if isinstance(value, str):
        return typed_dates.for_user(value)
    return "" if value is None else wording.typed(value)


class ListField(Field):
    """A category, a rating or a yes/no."""

    def __init__(self, described: Column, on_edit: OnEdit, explanation: str) -> None:
        self.select = Select(described.name)
        super().__init__(described, on_edit, self.select, explanation)
        self._options: dict[Any, str] = {}
        self.select.activated.connect(self._read)

    def follow(self, history: History) -> None:
        super().follow(history)
        if self.column.kind is Kind.YES_NO:
            self._options = {True: "Yes", False: "No"}
        elif self.column.kind is Kind.RATING:
            self._options = {level: level for level in self.column.levels}
        else:
            common = history.frame[self.column.name].value_counts().index[:_MOST_LEVELS]
            self._options = {level: level for level in sorted(common, key=str.casefold)}
        self.show_value(self.value)

    def show_value(self, value: Value | None) -> None:
        self.value = value
        options = {None: "unknown", **self._options}
        options.setdefault(value, str(value))
        self.select.offer(options | ({_OTHER: "Something new…"} if self.column.kind is Kind.CATEGORY else {}))
        self.select.choose(value)
        set_look(self.select, "unknown" if value is None else "")

    def _read(self) -> None:
        value = self.select.value
        if value is _OTHER:
            text = dialogs.ask_text(self, "Something new", f"{self.column.name} of this project:")
            value = parse_field(text, self.column, self.history) if text else self.value
        self._edited(value)
        self.show_value(value)


def field_for(described: Column, on_edit: OnEdit, explanation: str) -> Field:
    typed = described.kind in (Kind.NUMBER, Kind.DATE)
    return (TypedField if typed else ListField)(described, on_edit, explanation)
