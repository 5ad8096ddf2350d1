"""The "Compare methods" tab."""

from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from effortdesk.evaluation import workers
from effortdesk.gui.compare.accuracy import AccuracyPage
from effortdesk.gui.compare.race import RacePage
from effortdesk.gui.desk import Desk
from effortdesk.gui.widgets.layout import column
from effortdesk.gui.widgets.tabs import Tabs


class CompareView(QWidget):
    help_page = AccuracyPage.help_page

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.tabs = Tabs(
            "Comparisons",
            {"Accuracy": partial(AccuracyPage, desk), "Optimizer race": partial(RacePage, desk)},
        )
        self.setLayout(column(self.tabs))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        workers.warm_up(workers.cores())
