"""The editor for a cell, by its column's kind. Each gives text, which the one parser then reads."""

from typing import Any

from PySide6.QtCore import QDate, QObject, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QIcon, QKeySequence
from PySide6.QtWidgets import (
    QCalendarWidget,
    QComboBox,
    QLineEdit,
    QMenu,
    QStyledItemDelegate,
    QWidget,
    QWidgetAction,
)

from effortdesk.bundled import RESOURCES
from effortdesk.gui import typed_dates
from effortdesk.gui.history.model import HistoryModel, Index
from effortdesk.history.columns import Kind
from effortdesk.history.dates import read_date
from effortdesk.history.looking import choices_of

_MOST_CHOICES = 500
_WIDTH_WITH_BUTTON = 128


def field_of(editor: QWidget) -> QLineEdit:
    field = editor.lineEdit() if isinstance(editor, QComboBox) else editor
    assert isinstance(field, QLineEdit)
    return field


class CellEditors(QStyledItemDelegate):
    def __init__(self, model: HistoryModel, parent: QObject) -> None:
        super().__init__(parent)
        self._model = model

    def createEditor(self, parent: QWidget, option: Any, index: Index) -> QWidget:
        column = self._model.history.columns[index.column()]
        editor: QWidget
        if column.kind in (Kind.CATEGORY, Kind.RATING, Kind.YES_NO):
            editor = self._list(parent, choices_of(self._model.history, column.name)[:_MOST_CHOICES])
        else:
            editor = field = QLineEdit(parent)
            if column.kind is Kind.NUMBER:
                field.setAlignment(Qt.AlignmentFlag.AlignRight)
                field.setPlaceholderText(column.unit or "")
            elif column.kind is Kind.DATE:
                field.setPlaceholderText(typed_dates.for_user("2024-03-31"))
                icon = QIcon(str(RESOURCES / "icons" / "down.svg"))
                calendar = field.addAction(icon, QLineEdit.ActionPosition.TrailingPosition)
                calendar.setText("Calendar")
                calendar.setShortcut(QKeySequence("Alt+Down"))
                calendar.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
                calendar.triggered.connect(lambda: _offer_calendar(field))
        editor.setAccessibleName(column.name)
        editor.setProperty("cell", QPersistentModelIndex(index))
        return editor

    def _list(self, parent: QWidget, choices: list[str]) -> QComboBox:
        box = QComboBox(parent, editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        box.addItems(choices)
        # Completing would turn a new category "Web" into an old "Web shop".
        box.setCompleter(None)  # type: ignore[arg-type]
        box.view().setMinimumWidth(min(box.view().sizeHintForColumn(0) + 24, 400))
        return box

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        text, field = index.data(Qt.ItemDataRole.EditRole), field_of(editor)
        if isinstance(editor, QComboBox):
            editor.setCurrentIndex(editor.findText(text))
        field.setText(text)
        field.selectAll()

    def updateEditorGeometry(self, editor: QWidget, option: Any, index: Index) -> None:
        box = QRect(option.rect)
        if isinstance(editor, QComboBox) or editor.actions():
            box.setWidth(max(box.width(), _WIDTH_WITH_BUTTON))
            box.moveRight(min(box.right(), option.widget.viewport().width() - 1))
        editor.setGeometry(box)


def _offer_calendar(field: QLineEdit) -> None:
    menu, calendar = QMenu(field), QCalendarWidget()
    calendar.setVerticalHeaderFormat(QCalendarWidget.VerticalHeaderFormat.NoVerticalHeader)
    calendar.setMinimumSize(QSize(18, 13) * field.fontMetrics().height())
    if written := read_date(typed_dates.from_user(field.text().strip())):
        calendar.setSelectedDate(QDate.fromString(str(written[0] or written[1]), Qt.DateFormat.ISODate))
    for chosen in (calendar.clicked, calendar.activated):
        chosen.connect(lambda day: field.setText(typed_dates.for_user(day.toString(Qt.DateFormat.ISODate))))
        chosen.connect(menu.close)
    holder = QWidgetAction(menu)
    holder.setDefaultWidget(calendar)
    menu.addAction(holder)
    menu.popup(field.mapToGlobal(field.rect().bottomLeft()))
    calendar.setFocus()
