"""The list of what deserves a look in the history. Each entry leads to its cells."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from effortdesk.errors import Message, Severity
from effortdesk.history.health import Finding
from effortdesk.wording import fixed

_FINDING = Qt.ItemDataRole.UserRole


class HealthPanel(QListWidget):
    """Choosing an entry again goes to its next cell."""

    followed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Health")
        self.setWordWrap(True)
        self.setSpacing(3)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self._findings: list[Finding] = []
        self._last = -1, 0
        self.itemClicked.connect(self._follow)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and self.currentItem():
            self._follow(self.currentItem())
        else:
            super().keyPressEvent(event)

    def show_findings(self, findings: list[Finding], projects: int) -> None:
        scrolled, topic = self.verticalScrollBar().value(), None
        self._findings, self._last = findings, (-1, 0)
        self.clear()
        for place, finding in enumerate(findings):
            if finding.topic is not topic:
                topic = finding.topic
                self._add_heading(f"{topic} ({fixed(sum(f.topic is topic for f in findings))})")
            item = QListWidgetItem(finding.text, self)
            item.setData(_FINDING, place)
        if not findings:
            sound = "No gaps, duplicates, outliers or unit slips were found."
            self._add_heading(sound if projects else "Add your finished projects to have them checked.")
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)

    def _add_heading(self, text: str) -> None:
        item, font = QListWidgetItem(text, self), self.font()
        font.setBold(True)
        item.setFont(font)
        item.setFlags(Qt.ItemFlag.ItemIsEnabled)

    def _follow(self, item: QListWidgetItem) -> None:
        if (place := item.data(_FINDING)) is None:
            return
        finding = self._findings[place]
        turn = self._last[1] + 1 if self._last[0] == place else 0
        self._last = place, turn
        row = finding.rows[turn % len(finding.rows)] if finding.rows else None
        self.followed.emit(Message(Severity.INFO, finding.text, column=finding.column, row=row))
