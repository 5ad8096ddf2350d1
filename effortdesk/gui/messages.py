"""The bar that shows messages, one at a time, and leads to the cell or field that each is about."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame

from effortdesk.errors import Message, Severity, without_options
from effortdesk.gui.widgets.layout import button, row
from effortdesk.gui.widgets.text import label, set_look, tip

_LONGEST = 420


class MessageBar(QFrame):
    followed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("messages")
        self.all: list[Message] = []
        self._place = 0
        self.text = label(wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.show_me = button("Show me", lambda: self.followed.emit(self.all[self._place]), "link")
        self.next = button("", lambda: self._show((self._place + 1) % len(self.all)), "link")
        self.next.setAccessibleName("Next message")
        layout = row((self.text, 1), self.show_me, self.next, button("Dismiss", self.dismiss, "link"), gap=12)
        layout.setContentsMargins(16, 5, 12, 5)
        self.setLayout(layout)
        self.hide()

    def show_messages(self, messages: Sequence[Message]) -> None:
        """The gravest comes first."""
        self.all = sorted(messages, key=lambda message: -list(Severity).index(message.severity))
        self.setVisible(bool(messages))
        if messages:
            self._show(0)

    def dismiss(self) -> None:
        self.show_messages([])

    def _show(self, place: int) -> None:
        self._place, message = place, self.all[place]
        text = without_options(str(message))
        self.text.setText(text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…")
        self.text.setToolTip(tip(text) if len(text) > _LONGEST else "")
        self.show_me.setVisible(message.column is not None or message.row is not None)
        self.next.setVisible(len(self.all) > 1)
        self.next.setText(f"Next ({place + 1} of {len(self.all)})")
        set_look(self, message.severity.value)
