"""The grid of cells: selecting, moving and typing as in a spreadsheet."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QHeaderView, QTableView, QWidget

from effortdesk.arrays import Indices
from effortdesk.gui import theme
from effortdesk.gui.history.editors import CellEditors, field_of
from effortdesk.gui.history.headings import Headings
from effortdesk.gui.history.model import HistoryModel
from effortdesk.gui.widgets.text import set_look
from effortdesk.history.columns import Role
from effortdesk.workspace.document import Workspace

_Hint = QAbstractItemDelegate.EndEditHint
_SELECT = QItemSelectionModel.SelectionFlag
_MEASURED_ROWS = 30
_WIDEST = 220


class Grid(QTableView):
    """`enter(row, column, text)` stores what was typed, and says whether it could.

    Tab moves among the cells, so Escape asks to leave them: `left`.
    """

    left = Signal()

    def __init__(self, model: HistoryModel, enter: Callable[[int, int, str], bool]) -> None:
        super().__init__()
        self.cells, self._enter = model, enter
        self._refused = False
        self._widths: dict[str, int] = {}
        self.headings = Headings(model)
        self.setHorizontalHeader(self.headings)
        self.setModel(model)
        self.setItemDelegate(CellEditors(model, self))
        self.setAccessibleName("Projects")
        self.setWordWrap(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        for header in (self.headings, self.verticalHeader()):
            # A header that knows the selection asks for the flags of every selected cell as it paints.
            header.setSelectionModel(QItemSelectionModel(model, self))
        self.headings.sectionResized.connect(self._remember_width)
        self.verticalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.horizontalScrollBar().valueChanged.connect(self._keep_names_in_sight)
        self.fit_columns(afresh=True)

    def show_workspace(self, workspace: Workspace) -> None:
        """The current cell stays where it was."""
        at = self.currentIndex()
        row, column = at.row(), at.column()
        self.cells.show(workspace)
        self.fit_columns()
        if not self.currentIndex().isValid():
            self.go_to(row, column)

    def fit_columns(self, afresh: bool = False) -> None:
        if afresh:
            self._widths.clear()
        measure, model = self.fontMetrics().horizontalAdvance, self.cells
        rows = range(min(len(model.rows), _MEASURED_ROWS))
        for place, name in enumerate(model.names):
            if name not in self._widths:
                cells = [measure(model.data(model.index(row, place))) + 16 for row in rows]
                self._widths[name] = min(max([self.headings.width_for(place), *cells]), _WIDEST)
            self.setColumnWidth(place, self._widths[name])
        roomy = model.history.with_role(Role.NAME) or not model.learnt.all()
        widest = f"{len(model.history)}" + "  unfinished" * bool(roomy)
        self.verticalHeader().setFixedWidth(measure(widest) + 16)
        self.updateGeometries()
        self._keep_names_in_sight()

    def _keep_names_in_sight(self) -> None:
        named = self.cells.history.with_role(Role.NAME)
        place = self.cells.names.index(named.name) if named else None
        hidden = place is not None and self.columnViewportPosition(place) < -self.columnWidth(place) / 2
        self.cells.row_titles = place if hidden else None
        self.verticalHeader().viewport().update()

    def _remember_width(self, place: int, _: int, width: int) -> None:
        if width and place < self.cells.columnCount():
            self._widths[self.cells.names[place]] = width

    def go_to(self, row: int, column: int) -> None:
        """Select the cell, or the nearest that there is."""
        row, column = min(row, self.cells.rowCount() - 1), min(column, self.cells.columnCount() - 1)
        index = self.cells.index(max(row, 0), max(column, 0))
        self.selectionModel().setCurrentIndex(index, _SELECT.ClearAndSelect)
        self.scrollTo(index)

    def select(self, top: int, left: int, height: int, width: int) -> None:
        corners = self.cells.index(top, left), self.cells.index(top + height - 1, left + width - 1)
        self.selectionModel().select(QItemSelection(*corners), _SELECT.ClearAndSelect)

    def selected_ranges(self) -> list[tuple[Indices, range]]:
        """Rows as shown and columns, for each rectangle. Asking Qt for each cell would take seconds."""
        selection = self.selectionModel().selection()
        return [
            (np.arange(part.top(), part.bottom() + 1), range(part.left(), part.right() + 1))
            for part in map(selection.at, range(selection.count()))
        ]

    def selected_rows(self) -> Indices:
        chosen = np.zeros(self.cells.rowCount(), dtype=bool)
        for rows, _ in self.selected_ranges():
            chosen[rows] = True
        return np.flatnonzero(chosen)

    def selected_columns(self) -> list[int]:
        return sorted({column for _, columns in self.selected_ranges() for column in columns})

    def paintEvent(self, event: QPaintEvent) -> None:
        self.cells.faint = QColor(theme.palette().quiet)
        super().paintEvent(event)

    def commitData(self, editor: QWidget) -> None:
        index, field = editor.property("cell"), field_of(editor)
        changed = index.isValid() and field.text() != index.data(Qt.ItemDataRole.EditRole)
        self._refused = changed and not self._enter(index.row(), index.column(), field.text())

    def closeEditor(self, editor: QWidget, hint: _Hint) -> None:
        refused, self._refused = self._refused, False
        if refused and hint not in (_Hint.NoHint, _Hint.RevertModelCache):
            set_look(field_of(editor), "error")
            return
        step = {_Hint.SubmitModelCache: (1, 0), _Hint.EditNextItem: (0, 1), _Hint.EditPreviousItem: (0, -1)}
        super().closeEditor(editor, _Hint.NoHint)
        if hint in step:
            self._move(*step[hint])

    def _move(self, down: int, across: int) -> None:
        self.go_to(self.currentIndex().row() + down, self.currentIndex().column() + across)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if self.state() is not QTableView.State.EditingState:
                self._move(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1, 0)
        elif event.key() == Qt.Key.Key_Space and event.modifiers() == Qt.KeyboardModifier.ControlModifier:
            self.selectColumn(self.currentIndex().column())
        elif event.key() == Qt.Key.Key_Space and event.modifiers() == Qt.KeyboardModifier.ShiftModifier:
            self.selectRow(self.currentIndex().row())
        elif event.key() == Qt.Key.Key_Escape:
            self.left.emit()
        else:
            super().keyPressEvent(event)
