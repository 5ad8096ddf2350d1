"""Inputs that stay still when the wheel scrolls the page under them, and never force a view wider."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QStyle, QStyledItemDelegate, QStyleOptionComboBox, QStylePainter

_STEPS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
_ARROW_AND_PADDING = 32


class Select(QComboBox):
    """A list to choose from. Connect to `activated`, which only the user sends."""

    def __init__(self, name: str, options: Mapping[Any, str] | None = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.setMaxVisibleItems(24)
        self.setItemDelegate(QStyledItemDelegate(self))
        self._values: list[Any] = []
        self.offer(options or {})

    def offer(self, options: Mapping[Any, str]) -> None:
        """Each value with its text. Values stay in Python, as Qt would change their types."""
        self.clear()
        self._values = list(options)
        self.addItems(list(options.values()))

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()] if self.currentIndex() >= 0 else None

    def choose(self, value: Any) -> None:
        self.setCurrentIndex(self._values.index(value) if value in self._values else -1)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 24, 600))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt cuts a long choice off in the middle of a letter, with no sign that there is more."""
        text = self.currentText()
        fitting = self.fontMetrics().elidedText(
            text, Qt.TextElideMode.ElideRight, self.width() - _ARROW_AND_PADDING
        )
        if fitting == text:
            super().paintEvent(event)
            return
        option: Any = QStyleOptionComboBox()
        self.initStyleOption(option)
        option.currentText = fitting
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)


class DeliberateSelect(Select):
    """A list whose choice has consequences. The arrow keys open it, so as not to choose all on the way."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS:
            self.showPopup()
        else:
            super().keyPressEvent(event)
