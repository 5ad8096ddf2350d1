"""The few standard dialogs. Call them as `dialogs.ask(...)`, so that tests can answer for the user."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QLayout, QLineEdit, QMessageBox, QWidget

from effortdesk.gui import preferences
from effortdesk.gui.widgets.layout import column
from effortdesk.gui.widgets.text import label, named, set_look

if TYPE_CHECKING:
    from effortdesk.gui.window import MainWindow

_NOT_IN_FILE_NAMES = str.maketrans(dict.fromkeys('<>:"/\\|?*\n\r\t', "-"))


def answer_f1(dialog: QDialog) -> None:
    """A modal dialog blocks the menu's shortcuts, so it asks the main window for help itself."""

    def show_help() -> None:
        owner = dialog.parentWidget()
        cast("MainWindow", owner and owner.window()).show_help()

    dialog.addAction("Help", QKeySequence("F1")).triggered.connect(show_help)


def ok_or_cancel(dialog: QDialog) -> QDialogButtonBox:
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
    buttons.button(QDialogButtonBox.StandardButton.Ok).setProperty("look", "primary")
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


def ask(parent: QWidget, question: str, answers: Sequence[str], detail: str = "") -> str | None:
    """The answer chosen, or None for Cancel. The first is the default."""
    box = QMessageBox(parent.window())
    box.setWindowTitle("EffortDesk")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{question}\n\n{detail}".strip())
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.AcceptRole) for answer in answers]
    box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(buttons[0])
    set_look(buttons[0], "primary")
    cast(QLayout, box.layout()).setContentsMargins(4, 18, 18, 18)
    box.exec()
    chosen = next(
        (answer for answer, widget in zip(answers, buttons, strict=True) if widget is box.clickedButton()),
        None,
    )
    box.deleteLater()
    return chosen


def ask_text(parent: QWidget, title: str, prompt: str, text: str = "") -> str | None:
    line, dialog = named(QLineEdit(text), prompt), QDialog(parent.window())
    line.selectAll()
    dialog.setWindowTitle(title)
    dialog.setLayout(column(label(prompt, wrap=True), line, ok_or_cancel(dialog), margin=18, gap=12))
    dialog.setMinimumWidth(420)
    answer = line.text().strip() if dialog.exec() else None
    dialog.deleteLater()
    return answer


def file_to_open(parent: QWidget, title: str, kinds: Mapping[str, Sequence[str]]) -> Path | None:
    """`kinds` gives each kind of file with its endings: {"Workbooks": [".xlsx", ".xls"]}."""
    filters = [f"{kind} ({' '.join(f'*{ending}' for ending in endings)})" for kind, endings in kinds.items()]
    dialog = QFileDialog(
        parent, title, str(preferences.last_folder()), ";;".join([*filters, "All files (*)"])
    )
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _chosen(dialog)


def file_to_save(parent: QWidget, title: str, name: str, kinds: Mapping[str, str]) -> Path | None:
    """`name` is suggested, without an ending. `kinds` gives each kind with its ending: {"PDF": ".pdf"}."""
    endings = {f"{kind} (*{ending})": ending for kind, ending in kinds.items()}
    dialog = QFileDialog(parent, title, str(preferences.last_folder()), ";;".join(endings))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    # With a default suffix, the dialog's question about overwriting is about the file really written.
    dialog.setDefaultSuffix(next(iter(kinds.values())))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(endings[chosen]))
    dialog.selectFile(name.translate(_NOT_IN_FILE_NAMES).replace(".", "-")[:120])
    return _chosen(dialog)


def _chosen(dialog: QFileDialog) -> Path | None:
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if path:
        preferences.set_last_folder(path.parent)
    return path
