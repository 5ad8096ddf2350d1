"""Rows, columns and buttons, with the window's spacing."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QLabel, QLayout, QPushButton, QScrollArea, QWidget

from effortdesk.gui.widgets.text import label

Part = QWidget | QLayout | None
"""None is space that stretches."""

Stretched = Part | tuple[QWidget | QLayout, int]


def _box(direction: QBoxLayout.Direction, parts: tuple[Stretched, ...], margin: int, gap: int) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(gap)
    for entry in parts:
        part, stretch = entry if isinstance(entry, tuple) else (entry, 0)
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part, stretch)
        else:
            box.addWidget(part, stretch)
    return box


def row(*parts: Stretched, margin: int = 0, gap: int = 8) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, parts, margin, gap)


def column(*parts: Stretched, margin: int = 0, gap: int = 8) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, parts, margin, gap)


def panel(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def scrolling(widget: QWidget) -> QScrollArea:
    """`widget`, scrolling up and down only."""
    area = QScrollArea()
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidgetResizable(True)
    area.setWidget(widget)
    widget.setAutoFillBackground(False)
    area.viewport().setAutoFillBackground(False)
    return area


def button(text: str, action: Callable[[], object], look: str = "") -> QPushButton:
    """`look` is "primary" for the one main action of a view, or "link"."""
    widget = QPushButton(text)
    widget.setProperty("look", look)
    widget.clicked.connect(lambda: action())
    return widget


def empty_state(text: str = "") -> QLabel:
    """What a view says while it has nothing to show: what to do next."""
    widget = label(text, "quiet", wrap=True)
    widget.setAlignment(Qt.AlignmentFlag.AlignCenter)
    widget.setMargin(24)
    return widget
