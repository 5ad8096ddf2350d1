"""The window's longest stall while it previews and saves reports: `python -m tests.benchmarks.reports`."""

import os
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from effortdesk.estimate.plan import Plan
from effortdesk.estimate.project import NewProject
from effortdesk.gui.app import start
from effortdesk.gui.widgets import dialogs
from effortdesk.workspace.document import Document, Workspace
from effortdesk.workspace.report_options import SECTIONS, ReportOptions
from tests.gui.user import press
from tests.made_up import made_up_history

# The cross-checks are other methods' fits, which have their own benchmarks.
OPTIONS = ReportOptions(sections=tuple(key for key in SECTIONS if key != "cross-checks"))
PROJECT = NewProject("Made up", {"Size": 300.0, "Type": "Web", "Complexity": "High"})
BUTTONS = {"pdf": "Save PDF", "html": "Save web page", "xlsx": "Save Excel"}


def watch(window, action):
    """Seconds until nothing runs, then the longest turn of the event loop, by the clock and in CPU time."""
    used = [time.process_time()]
    loop, timer, ticks = QEventLoop(), QTimer(interval=2), [time.perf_counter()]

    def tick():
        ticks.append(time.perf_counter())
        used.append(time.process_time())
        if len(ticks) == 2:
            action()
        elif not window.tasks.busy and not (window.desk and window.desk.working):
            loop.quit()

    timer.setTimerType(Qt.TimerType.PreciseTimer)
    timer.timeout.connect(tick)
    timer.start()
    loop.exec()
    timer.stop()
    return ticks[-1] - ticks[0], *(max(b - a for a, b in pairwise(times)) for times in (ticks, used))


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["EFFORTDESK_HOME"] = folder
        app = QApplication([])
        window = start(app)
        for count in (50, 500, 10_000):
            workspace = Workspace(made_up_history(count), project=PROJECT, plan=Plan(rate=80), report=OPTIONS)
            watch(window, lambda workspace=workspace: window.open_document(Document(workspace, "Made up")))
            for ending, text in BUTTONS.items():
                dialogs.file_to_save = lambda *_, ending=ending: Path(folder, f"report.{ending}")
                jobs = {
                    "preview": window.show_report,
                    ending: lambda text=text: press(app.activeModalWidget(), text),
                }
                for name, job in jobs.items():
                    took, stall, cpu = watch(window, job)
                    longest = f"longest stall {1000 * stall:4.0f} ms, {1000 * cpu:3.0f} ms of CPU"
                    print(f"{count:>6} projects  {name:<8} {took:5.2f} s  {longest}")
        window.close()


if __name__ == "__main__":
    main()
