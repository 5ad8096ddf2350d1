"""The history as a Qt table, seen through a sort order and filters."""

from typing import Any

import numpy as np
import pandas as pd
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor

from effortdesk.arrays import Indices
from effortdesk.gui import typed_dates
from effortdesk.gui.widgets.text import tip
from effortdesk.history.cell_text import shown_text, text_of
from effortdesk.history.columns import Column, Kind, Role
from effortdesk.history.looking import Filter, sorted_rows
from effortdesk.history.table import History
from effortdesk.workspace.document import Workspace

Index = QModelIndex | QPersistentModelIndex

# Looking these up costs more than the rest of a call.
_DISPLAY, _EDIT, _ALIGNMENT, _INK, _TIP = (
    int(Qt.ItemDataRole[f"{name}Role"])
    for name in ("Display", "Edit", "TextAlignment", "Foreground", "ToolTip")
)
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_ACROSS = Qt.Orientation.Horizontal
_ROOT = QModelIndex()


class HistoryModel(QAbstractTableModel):
    """`rows` holds the place in the frame of each row shown. An edit never moves or hides a row.

    `row_titles` is the column, if any, whose text stands in for the row numbers. `faint` is the colour of
    cells that are not learnt from.
    """

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.faint = QColor()
        self.filters: list[Filter] = []
        self.sorted_by: tuple[str, bool] | None = None
        self._order: pd.Index | None = None
        self._adopt(workspace)
        self.rows = self._arranged(self.history)

    def _adopt(self, workspace: Workspace) -> None:
        self.history, self._ruled_out = workspace.history, workspace.ruled_out
        self.row_titles: int | None = None
        self._values = [values.array for _, values in self.history.frame.items()]
        self._numbers = [column.kind is Kind.NUMBER for column in self.history.columns]
        self._unused = [column.role in (Role.IGNORED, Role.AFTERWARDS) for column in self.history.columns]
        self.learnt = self.history.learnable & ~self.history.frame.index.isin(list(self._ruled_out))

    def shows(self, workspace: Workspace) -> bool:
        return workspace.history is self.history and workspace.ruled_out == self._ruled_out

    def show(self, workspace: Workspace) -> None:
        rows = self._arranged(workspace.history)
        reshaped = (len(rows), len(workspace.history.columns)) != (len(self.rows), len(self._values))
        if reshaped:
            self.beginResetModel()
        self._adopt(workspace)
        self.rows = rows
        if reshaped:
            self.endResetModel()
        else:
            self._repaint()

    def sort_by(self, name: str | None, descending: bool = False) -> None:
        """None restores the history's own order."""
        order = name and sorted_rows(self.history, name, self._in_order(self.history), descending)
        self._order = self.history.frame.index[order] if isinstance(order, np.ndarray) else None
        self.sorted_by = (name, descending) if name else None
        self.rows = self._arranged(self.history)
        self._repaint()

    def filter_by(self, filters: list[Filter]) -> None:
        self.beginResetModel()
        self.filters = filters
        self.rows = self._arranged(self.history)
        self.endResetModel()

    def _in_order(self, history: History) -> Indices:
        if self._order is None:
            return np.arange(len(history))
        ranks = self._order.get_indexer(history.frame.index)
        return np.argsort(np.where(ranks < 0, len(self._order), ranks), kind="stable")

    def _arranged(self, history: History) -> Indices:
        rows = self._in_order(history)
        for each in self.filters:
            rows = rows[~history.frame.index.isin(each.hidden)[rows]]
        return rows

    def _repaint(self) -> None:
        self.headerDataChanged.emit(_ACROSS, 0, len(self._values) - 1)
        if len(self.rows):
            self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, len(self.rows) - 1)
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.rows) - 1, len(self._values) - 1))

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.history.columns]

    def row_of(self, project: int) -> int | None:
        """Where the project with this id is shown."""
        found = np.flatnonzero(self.history.frame.index[self.rows] == project)
        return int(found[0]) if len(found) else None

    def why_not_learnt(self, row: int) -> tuple[str, str]:
        """A word or two and a sentence, both empty for a project that is learnt from."""
        place, history = self.rows[row], self.history
        project = history.frame.index[place]
        if self.learnt[place]:
            return "", ""
        if project in history.left_out:
            return "left out", "Not learnt from: you left it out."
        if project in self._ruled_out:
            return "ruled out", f"Ruled out for this estimate. {self._ruled_out[project]}".strip()
        if history.unfinished_by_status[place]:
            return "unfinished", "Not learnt from: its status says that it is running or cancelled."
        return "no effort", "Not learnt from: it has no effort."

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._values)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role == _DISPLAY:
            return shown_text(self._values[index.column()][self.rows[index.row()]])
        if role == _ALIGNMENT:
            return _RIGHT if self._numbers[index.column()] else None
        if role == _INK:
            if not self.learnt[self.rows[index.row()]] or self._unused[index.column()]:
                return self.faint
        elif role in (_EDIT, _TIP):
            text = text_of(self._values[index.column()][self.rows[index.row()]])
            if self.history.columns[index.column()].kind is Kind.DATE:
                text = typed_dates.for_user(text)
            return (
                text
                if role == _EDIT
                else tip(f"{text[:1000]}\n{self.why_not_learnt(index.row())[1]}".strip())
            )
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _TIP):
            return None
        if orientation is _ACROSS:
            column = self.history.columns[section]
            about = f"{column.name}\n{role_line(column)}\n{column.reason}".strip()
            return column.name if role == _DISPLAY else tip(about)
        word, sentence = self.why_not_learnt(section)
        if role == _DISPLAY and not word and self.row_titles is not None:
            return self.data(self.index(section, self.row_titles)) or str(self.rows[section] + 1)
        return f"{self.rows[section] + 1}  {word}".strip() if role == _DISPLAY else tip(sentence)


def role_line(column: Column) -> str:
    """What stands under a heading: "effort, hours"."""
    role = "afterwards" if column.role is Role.AFTERWARDS else str(column.role)
    return f"{role}, {column.unit}" if column.unit else role
