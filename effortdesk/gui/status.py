"""The status bar: what is running, how far it is, and Stop."""

from PySide6.QtWidgets import QProgressBar, QStatusBar

from effortdesk.gui.tasks import Tasks
from effortdesk.gui.widgets.layout import button
from effortdesk.gui.widgets.text import label


class StatusBar(QStatusBar):
    def __init__(self, tasks: Tasks) -> None:
        super().__init__()
        self._tasks = tasks
        self.text = label(look="quiet")
        self.progress = QProgressBar(textVisible=False)
        self.progress.setFixedWidth(160)
        self.progress.setAccessibleName("Progress")
        self.stop = button("Stop", tasks.stop, "small")
        self.setSizeGripEnabled(False)
        self.setFixedHeight(self.fontMetrics().height() + 14)
        for widget in (self.text, self.progress, self.stop):
            self.addPermanentWidget(widget)
        tasks.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        text, step, stoppable = self._tasks.current or ("", None, False)
        self.text.setText(text and f"{text}…")
        self.progress.setVisible(bool(text))
        self.progress.setRange(0, 1000 if step and step.total else 0)
        if step and step.total:
            self.progress.setValue(min(1000, 1000 * step.done // step.total))
        self.stop.setVisible(stoppable)
