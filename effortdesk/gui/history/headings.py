"""The row of headings: each column's name over its role, with a button for its menu."""

from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QMouseEvent, QPainter, QPolygon
from PySide6.QtWidgets import QHeaderView

from effortdesk.gui import theme
from effortdesk.gui.history.model import HistoryModel, role_line
from effortdesk.history.columns import FEATURE_ROLES, Role

_PAD, _BUTTON, _GRIP = 6, 20, 4


class Headings(QHeaderView):
    menu_wanted = Signal(int, QPoint)

    def __init__(self, model: HistoryModel) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._model = model
        self.setSectionsClickable(True)
        self.setMinimumSectionSize(2 * _BUTTON)

    def _bold(self) -> QFont:
        font = self.font()
        font.setWeight(QFont.Weight.DemiBold)
        return font

    def width_for(self, section: int) -> int:
        column = self._model.history.columns[section]
        name = QFontMetrics(self._bold()).horizontalAdvance(column.name) + 2 * _PAD + 2
        return max(name, self.fontMetrics().horizontalAdvance(role_line(column)) + _PAD + _BUTTON + 2)

    def sizeHint(self) -> QSize:
        return QSize(0, 2 * self.fontMetrics().height() + 10)

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        column, colours = self._model.history.columns[section], theme.palette()
        name, line = column.name, self.fontMetrics().height()
        if self._model.sorted_by and self._model.sorted_by[0] == name:
            name = f"{'↓' if self._model.sorted_by[1] else '↑'} {name}"
        tone = colours.accent if column.role in FEATURE_ROLES else colours.quiet
        painter.save()
        painter.fillRect(rect, QColor(colours.stripe))
        painter.setPen(QColor(colours.border))
        painter.drawPolyline([rect.bottomLeft(), rect.bottomRight(), rect.topRight()])
        for text, font, colour, top, spare in (
            (name, self._bold(), colours.ink, 4, _PAD),
            (
                role_line(column),
                self.font(),
                colours.highlight if column.role is Role.EFFORT else tone,
                4 + line,
                _BUTTON,
            ),
        ):
            box = QRect(rect.left() + _PAD, top, rect.width() - _PAD - spare, line)
            painter.setFont(font)
            painter.setPen(QColor(colour))
            painter.drawText(
                box, painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, box.width())
            )
        tip = QPoint(rect.right() - _BUTTON // 2, 7 + line + line // 2)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colours.quiet))
        painter.drawPolygon(QPolygon([tip, tip + QPoint(-4, -5), tip + QPoint(4, -5)]))
        painter.restore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        section = self.logicalIndexAt(at)
        left = self.sectionViewportPosition(section)
        on_button = (
            _GRIP < left + self.sectionSize(section) - at.x() <= _BUTTON and at.y() > self.height() / 2
        )
        if section >= 0 and (on_button or event.button() is Qt.MouseButton.RightButton):
            self.menu_wanted.emit(section, self.mapToGlobal(QPoint(max(left, 0), self.height())))
        else:
            super().mousePressEvent(event)
