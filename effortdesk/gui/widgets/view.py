"""The base of every view that shows the open workspace."""

from typing import Any

from PySide6.QtWidgets import QWidget

from effortdesk.gui.desk import Desk


class View(QWidget):
    """Calls `refresh` after each change to the desk, but only while visible, so hidden views cost nothing.

    `help_page` is the page of docs/ that F1 opens.
    """

    help_page = "first-estimate.md"

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self._behind = True
        desk.changed.connect(self._fall_behind)

    def refresh(self) -> None:
        """Show the desk as it is now. Never edits it."""
        raise NotImplementedError

    def _fall_behind(self) -> None:
        self._behind = not self.isVisible()
        if not self._behind:
            self.refresh()

    def showEvent(self, event: Any) -> None:
        super().showEvent(event)
        if self._behind:
            self._behind = False
            self.refresh()
