"""A formula drawn as a tree, with its last operation at the top."""

from collections.abc import Iterator
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from effortdesk.gui import theme
from effortdesk.methods.gp.expression import Expression, Input, Operation, label
from effortdesk.methods.gp.operators import ADD, MULTIPLY

_GAP, _PADDING, _LEVEL_GAP, _WIDEST = 5, 6, 11, 220


@dataclass(frozen=True)
class Box:
    node: Expression
    text: str
    frame: QRectF
    below: tuple["Box", ...]


def _branches(node: Expression) -> Iterator[Expression]:
    """A node's arguments. A run of sums or of products is one node, so that the tree stays shallow."""
    if isinstance(node, Operation):
        for argument in node.arguments:
            if isinstance(argument, Operation) and argument.symbol == node.symbol in (ADD, MULTIPLY):
                yield from _branches(argument)
            else:
                yield argument


class FormulaTree(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.boxes: list[Box] = []

    def show_expression(self, expression: Expression) -> None:
        self.boxes = []
        _, width = self._place(expression, _GAP, _GAP)
        self.setFixedSize(round(width), round(max(box.frame.bottom() for box in self.boxes)) + _GAP)
        self.update()

    def _place(self, node: Expression, left: float, top: float) -> tuple[Box, float]:
        """Lay out a subtree from `left`. Returns its root, and where the next subtree may start."""
        metrics = self.fontMetrics()
        text = metrics.elidedText(" ".join(label(node).split()), Qt.TextElideMode.ElideMiddle, _WIDEST)
        height = metrics.height() + 2
        frame = QRectF(left, top, max(metrics.horizontalAdvance(text) + 2 * _PADDING, height), height)
        below = []
        for branch in _branches(node):
            box, left = self._place(branch, left, frame.bottom() + _LEVEL_GAP)
            below.append(box)
        if below:
            middle = (below[0].frame.center().x() + below[-1].frame.center().x()) / 2
            frame.moveLeft(max(frame.left(), middle - frame.width() / 2))
        self.boxes.append(Box(node, text, frame, tuple(below)))
        return self.boxes[-1], max(left, frame.right() + _GAP)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.palette()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for box in self.boxes:
                painter.setPen(QColor(colours.muted))
                start = QPointF(box.frame.center().x(), box.frame.bottom())
                for each in box.below:
                    painter.drawLine(start, QPointF(each.frame.center().x(), each.frame.top()))
                if box.below:
                    ground, ink, corner = colours.accent, colours.on_accent, box.frame.height() / 2
                else:
                    ground = colours.selection if isinstance(box.node, Input) else colours.surface
                    ink, corner = colours.ink, 4
                painter.setBrush(QColor(ground))
                painter.drawRoundedRect(box.frame, corner, corner)
                painter.setPen(QColor(ink))
                painter.drawText(box.frame, Qt.AlignmentFlag.AlignCenter, box.text)
