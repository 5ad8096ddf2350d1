"""Asks for a number as a low, a likely and a high value."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from effortdesk.errors import EffortDeskError
from effortdesk.estimate.project import SPAN_MARK, parse_field, value_text
from effortdesk.gui.widgets.checked_dialog import CheckedDialog
from effortdesk.gui.widgets.text import label, named
from effortdesk.history.columns import Column
from effortdesk.history.table import History


def ask_span(parent: QWidget, column: Column, history: History, now: Sequence[str]) -> str | None:
    """The text for the field, or None if cancelled. `now` holds its one or three values."""
    form = QFormLayout()
    form.addRow(
        label(
            f"{column.name}: expect 1 chance in 10 of less than low, and 1 in 10 of more than high.",
            wrap=True,
        )
    )
    lines = []
    for name, text in zip(("Low", "Likely", "High"), now if len(now) == 3 else ("", now[0], ""), strict=True):
        lines.append(named(QLineEdit(text), name))
        form.addRow(name, lines[-1])

    def read() -> tuple[str, str]:
        low, likely, high = (line.text().strip() for line in lines)
        if not (low and high):
            raise EffortDeskError("Give a low and a high value.")
        text = SPAN_MARK.join(filter(None, (low, likely, high)))
        return text, value_text(parse_field(text, column, history))

    dialog = CheckedDialog(parent, "Low, likely and high", form, read)
    for line in lines:
        line.textChanged.connect(dialog.check)
    return dialog.ask()
