"""Text fields for a plan's values, singly and as a list of rows. Each follows the typing at once."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QLineEdit, QWidget

from effortdesk.errors import EffortDeskError
from effortdesk.gui.widgets.layout import button, column, panel, row
from effortdesk.gui.widgets.text import label, set_look, tip

_FIGURE_WIDTH = 68
_REMOVE_WIDTH = 20


@dataclass(frozen=True)
class Format:
    """`read(text, what)` gives a value, or raises an EffortDeskError. `unit` is shown beside the field.

    With `patient`, unreadable text is pointed out only on leaving the field: half a date is no mistake.
    """

    read: Callable[[str, str], Any]
    write: Callable[[Any], str]
    unit: Callable[[], str] = str
    patient: bool = False


TEXT = Format(lambda text, what: text.strip(), str)


def fault_label() -> QLabel:
    widget = label(look="error", wrap=True)
    widget.hide()
    return widget


class Entry(QLineEdit):
    """Hands each value to `apply`. Text that is refused is pointed out in `fault`, and counts as `blank`."""

    def __init__(
        self, name: str, form: Format, apply: Callable[[Any], object], fault: QLabel, blank: Any = None
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMaxLength(200)
        self.form, self._apply, self._fault, self._blank = form, apply, fault, blank
        self._text, self._typing, self._unread = "", False, False
        self.textEdited.connect(lambda: self._read(finished=False))
        self.editingFinished.connect(self._finish)

    def show_value(self, value: Any) -> None:
        text = "" if value is None else self.form.write(value)
        if text != self._text:
            self._text = text
            if not self._typing:
                self._unread = False
                self._tidy()
                self._point_out(None)

    def _tidy(self) -> None:
        if self.text() != self._text:
            self.setText(self._text)
            self.setCursorPosition(0)

    def _finish(self) -> None:
        if self._unread:
            self._read(finished=True)
        if not self._unread:
            self._tidy()

    def _read(self, *, finished: bool) -> None:
        self._typing, self._unread = True, False
        try:
            value = self.form.read(self.text(), self.accessibleName())
            self._apply(self._blank if value is None else value)
            self._point_out(None)
        except EffortDeskError as error:
            self._unread = True
            self._point_out(str(error) if finished or not self.form.patient else None)
            with suppress(EffortDeskError):  # Where nothing may be blank, the last good value stays.
                self._apply(self._blank)
        finally:
            self._typing = False

    def _point_out(self, fault: str | None) -> None:
        if fault or self.property("look") == "error":
            self._fault.setText(fault or "")
            self._fault.setVisible(bool(fault))
        set_look(self, "error" if fault else "")


@dataclass(frozen=True)
class Cell:
    """One column of a list: a field of its items, its heading, and what an empty entry stands for."""

    field: str
    heading: str
    form: Format
    blank: Any = None


class ItemList(QWidget):
    """A row for each item, with its name and `cells`. `make(name)` gives a new item, which is a `noun`."""

    def __init__(
        self,
        noun: str,
        make: Callable[[str], Any],
        cells: Sequence[Cell],
        apply: Callable[[tuple[Any, ...]], object],
    ) -> None:
        super().__init__()
        self._noun, self._make, self._apply = noun, make, apply
        self._cells = [Cell("name", "Name", TEXT), *cells]
        self._items: tuple[Any, ...] = ()
        self._lines: list[tuple[QWidget, list[Entry]]] = []
        self._headings = [label(look="hint", wrap=True) for _ in self._cells]
        for heading in self._headings:
            heading.setAlignment(Qt.AlignmentFlag.AlignBottom)
        self._heading = self._line(self._headings, label())
        self._rows, self._fault = column(gap=4), fault_label()
        self._add = button(f"Add {'an' if noun[0] in 'aeiou' else 'a'} {noun}", self._append, "link")
        self.setLayout(column(self._heading, self._rows, self._fault, row(self._add, None), gap=3))

    def show_value(self, items: tuple[Any, ...]) -> None:
        if len(items) != len(self._items):
            self._fault.hide()
            self._rebuild(len(items))
        self._items = items
        self._heading.setVisible(bool(items))
        for heading, cell in zip(self._headings, self._cells, strict=True):
            unit = cell.form.unit()
            heading.setText(f"{cell.heading} ({unit})" if unit else cell.heading)
        for item, (_, entries) in zip(items, self._lines, strict=True):
            for cell, entry in zip(self._cells, entries, strict=True):
                entry.show_value(getattr(item, cell.field))

    def _line(self, widgets: Sequence[QWidget], last: QWidget) -> QWidget:
        for widget in widgets[1:]:
            widget.setFixedWidth(_FIGURE_WIDTH + 22 * (len(widgets) == 2))
        last.setFixedWidth(_REMOVE_WIDTH)
        return panel(row((widgets[0], 1), *widgets[1:], last, gap=4))

    def _rebuild(self, count: int) -> None:
        for line, entries in self._lines:
            for entry in entries:
                entry.blockSignals(True)  # Losing the focus would apply its text to another item.
            line.hide()
            line.deleteLater()
        self._lines = [self._item_line(place) for place in range(count)]
        for line, _ in self._lines:
            self._rows.addWidget(line)
            line.show()
            for widget in line.findChildren(QWidget):
                # Qt puts a new widget last in the window's tab order.
                if widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
                    QWidget.setTabOrder(self._add, widget)
                    QWidget.setTabOrder(widget, self._add)

    def _item_line(self, place: int) -> tuple[QWidget, list[Entry]]:
        item = f"{self._noun} {place + 1}"
        entries = [
            Entry(
                f"{cell.heading} of {item}",
                cell.form,
                partial(self._set, place, cell.field),
                self._fault,
                cell.blank,
            )
            for cell in self._cells
        ]
        remove = button("✕", partial(self._remove, place), "link")
        remove.setAccessibleName(f"Remove {item}")
        remove.setToolTip(tip(f"Remove this {self._noun}"))
        return self._line(entries, remove), entries

    def _set(self, place: int, field: str, value: Any) -> None:
        changed = replace(self._items[place], **{field: value})
        self._apply((*self._items[:place], changed, *self._items[place + 1 :]))

    def _remove(self, place: int) -> None:
        self._add.setFocus()
        self._apply((*self._items[:place], *self._items[place + 1 :]))

    def _append(self) -> None:
        self._apply((*self._items, self._make(f"{self._noun.capitalize()} {len(self._items) + 1}")))
        name = self._lines[-1][1][0]
        name.setFocus()
        name.selectAll()
