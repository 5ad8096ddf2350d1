"""A chart in the window: it follows the theme, and can be copied or saved as a picture."""

from typing import Any

from PySide6.QtCore import QBuffer, QEvent, Qt
from PySide6.QtGui import QColor, QGuiApplication, QPainter
from PySide6.QtWidgets import QFrame, QSizePolicy

from effortdesk.charts.chart import Chart
from effortdesk.charts.plot import Plot
from effortdesk.files import write_file
from effortdesk.gui import theme
from effortdesk.gui.widgets import dialogs


class ChartView(Plot):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # so that the menu key reaches its actions
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumSize(160, 90)
        self.addAction("Copy picture").triggered.connect(self.copy_picture)
        self.addAction("Save as picture…").triggered.connect(self.save_picture)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.show_chart(None)

    def show_chart(self, chart: Chart | None) -> None:
        self.draw(chart, theme.palette())

    def copy_picture(self) -> None:
        QGuiApplication.clipboard().setPixmap(self.grab())

    def save_picture(self) -> None:
        if path := dialogs.file_to_save(self, "Save chart", self.accessibleName(), {"Picture": ".png"}):
            picture = QBuffer()
            self.grab().save(picture, "PNG")
            write_file(path, bytes(picture.data().data()))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() is QEvent.Type.EnabledChange:
            self.centralWidget.setOpacity(1 if self.isEnabled() else 0.35)
        if event.type() is QEvent.Type.PaletteChange and self.chart and self.colours is not theme.palette():
            self.show_chart(self.chart)

    def showEvent(self, event: Any) -> None:
        super().showEvent(event)
        if self.colours is not theme.palette():
            self.show_chart(self.chart)

    def paintEvent(self, event: Any) -> None:
        super().paintEvent(event)
        if self.hasFocus():
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(self.colours.accent))
                painter.drawRect(self.viewport().rect().adjusted(0, 0, -1, -1))

    def wheelEvent(self, event: Any) -> None:
        event.ignore()
