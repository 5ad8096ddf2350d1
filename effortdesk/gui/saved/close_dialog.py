"""Asks how a project ended."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from effortdesk.errors import EffortDeskError
from effortdesk.estimate.project import Value, fields_of
from effortdesk.gui.form.fields import Field, TypedField, field_for, field_label
from effortdesk.gui.widgets.checked_dialog import CheckedDialog
from effortdesk.gui.widgets.inputs import Select
from effortdesk.gui.widgets.layout import column, panel, row, scrolling
from effortdesk.gui.widgets.text import label
from effortdesk.history.table import History
from effortdesk.workspace.closing import Ending, ending_so_far, row_of
from effortdesk.workspace.saved import SavedEstimate


def ask_ending(
    parent: QWidget, records: Sequence[SavedEstimate], record: SavedEstimate, history: History
) -> Ending | None:
    so_far = ending_so_far(records, record, history)
    result = Select("Result", {True: "Won", False: "Lost"})
    result.choose(so_far.won)

    def fields(names: Sequence[str]) -> list[Field]:
        made = [field_for(history.column(name), lambda *_: dialog.check(), "") for name in names]
        for field in made:
            field.follow(history)
            field.show_value(so_far.values.get(field.column.name))
            if isinstance(field, TypedField):
                field.line.textEdited.connect(lambda: dialog.check())
                for span in field.line.actions():  # What happened has no low and high.
                    field.line.removeAction(span)
        return made

    actuals = fields([name for name in (history.effort, history.duration) if name])
    scope = fields([described.name for described in fields_of(history)])
    details = panel(
        column(label("What it took", "heading"), *actuals, label("Final scope", "heading"), *scope, None)
    )

    def read() -> tuple[Ending, str]:
        details.setEnabled(result.value)
        if not result.value:
            return Ending(False), "The history stays as it is."
        values: dict[str, Value] = {}
        for field in (*actuals, *scope):
            if field.editor.property("look") == "error":
                raise EffortDeskError(field.hint.text())
            if field.value is not None:
                values[field.column.name] = field.value
        ending = Ending(True, values).checked(history)
        if history.effort not in values:
            return ending, "With no actual effort, it is marked as won. Close it again when it has finished."
        if (place := row_of(records, record, history)) is not None:
            return ending, f"This updates {history.names[place]}, which is in the history already."
        return ending, f"This adds {record.name} to the history."

    details.setContentsMargins(0, 0, 6, 0)
    area = scrolling(details)
    content = column(
        label(record.title, "title", wrap=True), row(field_label("Result"), (result, 1)), (area, 1), gap=12
    )
    dialog: CheckedDialog[Ending] = CheckedDialog(parent, "Close project", content, read)
    dialog.resize(480, min(details.sizeHint().height() + 220, parent.window().height() - 80))
    result.activated.connect(dialog.check)
    return dialog.ask()
