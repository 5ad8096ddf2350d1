"""A small dialog whose OK waits for input that makes sense."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLayout, QWidget

from effortdesk.errors import EffortDeskError
from effortdesk.gui.widgets import dialogs
from effortdesk.gui.widgets.layout import column
from effortdesk.gui.widgets.text import label, set_look

_Answer = TypeVar("_Answer")


class CheckedDialog(QDialog, Generic[_Answer]):
    """`read` returns the answer and a line about it, or raises EffortDeskError. Call `check` on edits."""

    def __init__(
        self, parent: QWidget, title: str, content: QLayout, read: Callable[[], tuple[_Answer, str]]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self._read = read
        self._answer: _Answer | None = None
        self.verdict = label(wrap=True)
        self._buttons = dialogs.ok_or_cancel(self)
        dialogs.answer_f1(self)
        self.setLayout(column((content, 1), self.verdict, self._buttons, margin=18, gap=12))
        self.setMinimumWidth(420)

    def check(self) -> None:
        try:
            self._answer, words = self._read()
        except EffortDeskError as error:
            self._answer, words = None, str(error)
        self.verdict.setText(words)
        set_look(self.verdict, "warning" if self._answer is None else "heading")
        self._buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(self._answer is not None)

    def ask(self) -> _Answer | None:
        self.check()
        answer = self._answer if self.exec() else None
        self.deleteLater()
        return answer
