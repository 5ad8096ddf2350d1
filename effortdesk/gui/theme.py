"""The window's look: light, dark, or as the system has it."""

from dataclasses import asdict
from string import Template
from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from effortdesk.bundled import RESOURCES
from effortdesk.charts.palette import DARK, LIGHT, Palette

THEMES = {"system": "As the &system", "light": "&Light", "dark": "&Dark"}


def palette() -> Palette:
    """The colours in use."""
    return DARK if QApplication.palette().window().color().lightness() < 128 else LIGHT


def apply(name: str) -> None:
    app = cast(QApplication, QApplication.instance())
    dark = app.styleHints().colorScheme() is Qt.ColorScheme.Dark if name == "system" else name == "dark"
    colours = DARK if dark else LIGHT
    rules = Template((RESOURCES / "style.qss").read_text(encoding="utf-8"))
    sheet = rules.substitute(asdict(colours), icons=(RESOURCES / "icons").as_posix())
    if sheet == app.styleSheet():
        return
    if not app.styleSheet():
        app.setStyle("Fusion")
        font = app.font()
        font.setPointSizeF(max(font.pointSizeF(), 9.5))
        app.setFont(font)
    app.setPalette(_qt_palette(colours))
    app.setStyleSheet(sheet)


def _qt_palette(colours: Palette) -> QPalette:
    role = QPalette.ColorRole
    result = QPalette(QColor(colours.window))
    for colour, roles in (
        (colours.window, (role.Window,)),
        (colours.surface, (role.Base, role.Button, role.ToolTipBase)),
        (colours.stripe, (role.AlternateBase,)),
        (colours.ink, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText)),
        (colours.quiet, (role.PlaceholderText,)),
        (colours.selection, (role.Highlight,)),
        (colours.accent, (role.Link, role.Accent)),
        (colours.border, (role.Mid,)),
    ):
        for each in roles:
            result.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        result.setColor(QPalette.ColorGroup.Disabled, each, QColor(colours.muted))
    return result
