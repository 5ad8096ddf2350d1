"""What a page of the Plan tab says above its chart."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from effortdesk.gui.widgets.layout import column, row
from effortdesk.gui.widgets.text import label


class Answer(QWidget):
    """A figure with what it means, then sentences, then a warning."""

    def __init__(self) -> None:
        super().__init__()
        self.figure, self.meaning = label(look="figure"), label(look="quiet", wrap=True)
        self.lines, self.warning = label(wrap=True), label(look="warning", wrap=True)
        self.figure.setMinimumWidth(1)
        for text in (self.figure, self.lines, self.warning):
            text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setLayout(column(row(self.figure, (self.meaning, 1), gap=12), self.lines, self.warning, gap=3))
        self.hide()

    def say(self, figure: str, meaning: str, lines: Iterable[str | None], warning: str | None = None) -> None:
        texts = figure, meaning, "\n".join(filter(None, lines)), warning or ""
        for widget, text in zip((self.figure, self.meaning, self.lines, self.warning), texts, strict=True):
            widget.setText(text)
            widget.setVisible(bool(text))
        self.setVisible(any(texts))

    def warn(self, warning: str) -> None:
        """Beside whatever it says already."""
        self.say(self.figure.text(), self.meaning.text(), [self.lines.text()], warning)
