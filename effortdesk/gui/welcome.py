"""The first page."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QWidget

from effortdesk.bundled import RESOURCES
from effortdesk.gui import preferences
from effortdesk.gui.widgets.layout import button, column, row
from effortdesk.gui.widgets.text import caption, label, tip

if TYPE_CHECKING:
    from pathlib import Path

    from effortdesk.gui.window import MainWindow

_RECENT_SHOWN = 5


class Welcome(QWidget):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__()
        self._window = window
        self.import_button = button("Import from Excel…", lambda: window.files.choose_and_open(), "primary")
        self.sample_button = button("Try the sample", lambda: window.files.open_sample())
        self.template_button = button("Start from a template…", lambda: window.files.start_from_template())
        self.no_history_button = button("Start with no history", window.start_without_history)
        choices = QGridLayout()
        choices.setHorizontalSpacing(18)
        choices.setVerticalSpacing(12)
        choices.setColumnStretch(1, 1)
        for place, (choice, words) in enumerate(
            (
                (self.import_button, "Your finished projects, as the sheet is. Or drop the file here."),
                (self.sample_button, "A made-up company's projects, to look around."),
                (self.template_button, "An empty workbook to fill in with your projects."),
                (self.no_history_button, "A rough first figure from published industry data."),
            )
        ):
            choice.setMinimumSize(210, 38)
            choice.setAutoDefault(True)
            choice.setAccessibleDescription(words)
            choices.addWidget(choice, place, 0)
            choices.addWidget(label(words, "quiet"), place, 1)

        icon = QLabel()
        icon.setPixmap(QIcon(str(RESOURCES / "icons" / "effortdesk.svg")).pixmap(56, 56))
        name = column(
            label("EffortDesk", "figure"),
            label("Estimate a new project from the ones you have finished."),
            gap=0,
        )
        content = column(row(icon, (name, 1), gap=16), choices, margin=40, gap=28)
        if recent := preferences.recent_files()[:_RECENT_SHOWN]:
            content.addLayout(column(label("Recent", "heading"), *map(self._recent, recent), gap=2))
        content.addWidget(label("Your data stays on this computer.", "quiet"))
        card = QFrame()
        card.setObjectName("card")
        card.setLayout(content)
        self.setLayout(column(None, row(None, card, None), None))
        self.import_button.setFocus()

    def _recent(self, path: "Path") -> QWidget:
        name = self.fontMetrics().elidedText(path.name, Qt.TextElideMode.ElideMiddle, 480)
        link = button(caption(name), lambda: self._window.files.open_path(path), "link")
        link.setToolTip(tip(str(path)))
        return link
