"""Asks what to keep with an estimate."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtWidgets import QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from effortdesk.errors import EffortDeskError
from effortdesk.gui.widgets.checked_dialog import CheckedDialog
from effortdesk.workspace.saved import SavedEstimate
from effortdesk.workspace.versions import next_version


class Caption(NamedTuple):
    name: str
    author: str
    notes: str


def ask_caption(parent: QWidget, records: Sequence[SavedEstimate], name: str, author: str) -> Caption | None:
    project, by, notes = QLineEdit(name), QLineEdit(author), QPlainTextEdit()
    notes.setTabChangesFocus(True)
    notes.setPlaceholderText("What has changed, or what this version is for")
    notes.setMaximumHeight(110)
    form = QFormLayout()
    for title, editor in (("Project", project), ("Author", by), ("Notes", notes)):
        editor.setAccessibleName(title)
        form.addRow(title, editor)

    def read() -> tuple[Caption, str]:
        if not project.text().strip():
            raise EffortDeskError("Give the project a name. Estimates with the same name are its versions.")
        version = next_version(records, project.text())
        return Caption(project.text(), by.text(), notes.toPlainText()), f"This will be version {version}."

    dialog = CheckedDialog(parent, "Keep this estimate", form, read)
    for edited in (project.textChanged, by.textChanged, notes.textChanged):
        edited.connect(dialog.check)
    return dialog.ask()
