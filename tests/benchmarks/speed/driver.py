"""The real application, driven from a script, with a watch on its event loop."""

import os
import sys
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from effortdesk.gui import app
from effortdesk.gui.widgets import dialogs
from tests.gui.user import Answers


class Driver:
    """Stands in for `qtbot`, so that the steps in tests/gui/user.py work here too."""

    def __init__(self):
        self._scratch = tempfile.TemporaryDirectory()
        self.folder = Path(self._scratch.name)
        os.environ["EFFORTDESK_HOME"] = str(self.folder)
        self.answers = Answers()
        for name in ("ask", "ask_text", "file_to_open", "file_to_save"):
            setattr(dialogs, name, self.answers.dialog(name))
        self.app = QApplication([])
        self.window = app.start(self.app)
        sys.excepthook = sys.__excepthook__
        self.window.resize(1366, 768)
        self._beat, self._longest = time.perf_counter(), 0.0
        self._pulse = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
        self._pulse.timeout.connect(self._note_beat)
        self._pulse.start()
        self.waitUntil(lambda: "files" in vars(self.window) and not self.window.tasks.busy)

    def _note_beat(self):
        now = time.perf_counter()
        self._beat, self._longest = now, max(self._longest, now - self._beat)

    def waitUntil(self, condition, timeout=None):
        while not condition():
            self.app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)

    def wait(self, seconds):
        end = time.perf_counter() + seconds
        self.waitUntil(lambda: time.perf_counter() > end)

    def watch(self, job):
        """How long a job takes, and the longest that the event loop stands still during it and just after."""
        start = self._beat = time.perf_counter()
        self._longest = 0.0
        job()
        took = time.perf_counter() - start
        self.wait(0.05)
        return took, self._longest

    def until_painted(self, act):
        start = time.perf_counter()
        act()
        for _ in range(2):  # the first turn lays out, and the second paints
            self.app.processEvents()
        return time.perf_counter() - start

    def forget_changes(self):
        if self.window.desk:
            self.window.desk.document.stored = self.window.desk.workspace

    def close(self):
        self.forget_changes()
        self.window.close()
