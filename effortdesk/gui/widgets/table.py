"""A read-only table of text that can be copied into a spreadsheet."""

import csv
import io
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence, QPainter
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QStyle, QStyledItemDelegate, QTableView

from effortdesk.gui.widgets.text import tip

_Index = QModelIndex | QPersistentModelIndex
_DISPLAY, _ALIGNMENT, _TIP = (
    Qt.ItemDataRole.DisplayRole,
    Qt.ItemDataRole.TextAlignmentRole,
    Qt.ItemDataRole.ToolTipRole,
)
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_SELECTED, _ELIDE = QStyle.StateFlag.State_Selected, Qt.TextElideMode.ElideRight
_PADDING = 6
_ROOT = QModelIndex()
_MEASURED_ROWS = 40
_WIDEST = 280
_NARROWEST_STRETCH = 100


def copy_cells(rows: Iterable[Sequence[str]]) -> None:
    """Put cells on the clipboard as spreadsheets do."""
    text = io.StringIO()
    csv.writer(text, dialect="excel-tab", lineterminator="\n").writerows(rows)
    QGuiApplication.clipboard().setText(text.getvalue())


class _Rows(QAbstractTableModel):
    headings: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    numbers: Collection[int] = ()
    tips: Sequence[str] = ()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.headings)

    def data(self, index: _Index, role: int = _DISPLAY) -> Any:
        if role == _DISPLAY:
            return self.rows[index.row()][index.column()]
        if role == _ALIGNMENT:
            return _RIGHT if index.column() in self.numbers else _LEFT
        return tip(self.rows[index.row()][index.column()]) if role == _TIP else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation is Qt.Orientation.Vertical or section >= len(self.headings):
            return None
        if role == _DISPLAY:
            return self.headings[section]
        if role == _ALIGNMENT:
            return _RIGHT if section in self.numbers else _LEFT
        return tip(self.tips[section]) if role == _TIP and self.tips else None


class _Painter(QStyledItemDelegate):
    """Paints a cell in one call. Qt's own delegate asks the model seven questions about each."""

    def __init__(self, rows: _Rows) -> None:
        super().__init__(rows)
        self._rows = rows

    def paint(self, painter: QPainter, option: Any, index: _Index) -> None:
        box, palette, place = option.rect, option.palette, index.column()
        if option.state & _SELECTED:
            painter.fillRect(box, palette.highlight())
        box = box.adjusted(_PADDING, 0, -_PADDING, 0)
        text = self._rows.rows[index.row()][place].replace("\n", " ")
        painter.setPen(palette.text().color())
        text = option.fontMetrics.elidedText(text, _ELIDE, box.width())
        painter.drawText(box, _RIGHT if place in self._rows.numbers else _LEFT, text)


class Table(QTableView):
    """The column at `stretch` takes the spare width. Copy takes the selected rows, or all, with headings."""

    def __init__(self, name: str, stretch: int = 0, *, wrap: bool = False) -> None:
        super().__init__()
        self._rows, self._stretch = _Rows(self), stretch
        self.setModel(self._rows)
        if not wrap:
            self.setItemDelegate(_Painter(self._rows))
        self.setAccessibleName(name)
        self.setObjectName("table")
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(wrap)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.horizontalHeader().setMinimumSectionSize(10)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        copy = QAction("Copy", self)
        copy.setShortcut(QKeySequence.StandardKey.Copy)
        copy.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        copy.triggered.connect(self.copy)
        self.addAction(copy)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

    @property
    def rows(self) -> Sequence[Sequence[str]]:
        return self._rows.rows

    def show_rows(
        self,
        headings: Sequence[str],
        rows: Sequence[Sequence[str]],
        numbers: Collection[int] = (),
        tips: Sequence[str] = (),
    ) -> None:
        """`numbers` are the columns to align right, and `tips` explain the headings."""
        self._rows.beginResetModel()
        self._rows.headings, self._rows.rows, self._rows.numbers, self._rows.tips = (
            headings,
            rows,
            numbers,
            tips,
        )
        self._rows.endResetModel()
        self._size_columns()

    def selected_rows(self) -> list[int]:
        selection = self.selectionModel().selection()
        ranges = map(selection.at, range(selection.count()))
        return sorted({row for part in ranges for row in range(part.top(), part.bottom() + 1)})

    def copy(self) -> None:
        copy_cells([self._rows.headings, *([self.rows[row] for row in self.selected_rows()] or self.rows)])

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        self._size_columns()

    def _size_columns(self) -> None:
        # Qt's own sizing asks the model for every role of every cell, which is slow in Python.
        measure = self.fontMetrics().horizontalAdvance
        columns = zip(self._rows.headings, *self.rows[:_MEASURED_ROWS], strict=True)
        widths = [min(max(map(measure, cells)) + 3 * _PADDING, _WIDEST) for cells in columns]
        if self._stretch < len(widths):
            fitted = widths[self._stretch] + self.viewport().width() - sum(widths)
            # Where the table must scroll anyway, nothing is gained by squeezing.
            if fitted >= min(widths[self._stretch], _NARROWEST_STRETCH):
                widths[self._stretch] = fitted
        for section, width in enumerate(widths):
            self.setColumnWidth(section, width)
        for place in range(min(len(self.rows), _MEASURED_ROWS) if self.wordWrap() else 0):
            self.setRowHeight(place, self.sizeHintForRow(place) + 6)
