"""Qt guesses whether text is HTML, and reads & as a shortcut mark. Users' text goes through here."""

from html import escape
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

_Widget = TypeVar("_Widget", bound=QWidget)


def label(text: str = "", look: str = "", *, wrap: bool = False) -> QLabel:
    """A plain-text label. `look` is "figure", "title", "heading", "quiet", "warning" or "error"."""
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setWordWrap(wrap)
    widget.setProperty("look", look)
    return widget


def named(widget: _Widget, name: str) -> _Widget:
    """The widget, with the name that a screen reader gives it."""
    widget.setAccessibleName(name)
    return widget


def set_look(widget: QWidget, look: str) -> None:
    """Change which rule of the style sheet applies."""
    if widget.property("look") != look:
        widget.setProperty("look", look)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def tip(text: str) -> str:
    """Text for a tooltip: shown as written, and wrapped."""
    return f'<span style="white-space: pre-wrap">{escape(text)}</span>' if text else ""


def caption(text: str) -> str:
    """Text for a menu item, a tab, a button or a buddy label."""
    return text.replace("&", "&&")
