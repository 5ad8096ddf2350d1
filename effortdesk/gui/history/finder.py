"""The Find box."""

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from effortdesk.arrays import Indices
from effortdesk.gui.history.grid import Grid
from effortdesk.gui.tasks import Tasks
from effortdesk.gui.widgets.text import set_look
from effortdesk.history.looking import find
from effortdesk.wording import fixed


class Finder(QLineEdit):
    """Enter goes to the next cell that holds the text, and Shift+Enter to the one before."""

    counted = Signal(str)

    def __init__(self, grid: Grid, tasks: Tasks) -> None:
        super().__init__(placeholderText="Find", clearButtonEnabled=True)
        self.setAccessibleName("Find")
        self._grid, self._tasks = grid, tasks
        self._last: tuple[Indices, Indices] | None = None
        self.textChanged.connect(self._start_over)

    def focus(self) -> None:
        self.setFocus()
        self.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._search(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        elif event.key() == Qt.Key.Key_Escape:
            self._grid.setFocus()
        else:
            super().keyPressEvent(event)

    def _start_over(self) -> None:
        self._last = None
        self._tasks.cancel("find")
        self.counted.emit("")
        set_look(self, "")
        self._search(0)

    def _search(self, step: int) -> None:
        # The model makes a new array of rows after every edit, sort and filter.
        history, rows, text = self._grid.cells.history, self._grid.cells.rows, self.text()
        if self._last and self._last[0] is rows:
            self._go(rows, self._last[1], step)
        elif text.strip():
            self._tasks.start(
                "find",
                "",
                lambda monitor: find(history, rows, text, monitor),
                lambda found: self._go(rows, found, step),
            )

    def _go(self, rows: Indices, found: Indices, step: int) -> None:
        if rows is not self._grid.cells.rows:
            return
        self._last = rows, found
        set_look(self, "" if len(found) else "error")
        if not len(found):
            self.counted.emit("Not found")
            return
        width, at = self._grid.cells.columnCount(), self._grid.currentIndex()
        here = at.row() * width + at.column()
        place = (int(np.searchsorted(found, here + (step > 0))) - (step < 0)) % len(found)
        self._grid.go_to(*divmod(int(found[place]), width))
        self.counted.emit(f"{fixed(place + 1)} of {fixed(len(found))}")
