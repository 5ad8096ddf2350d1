"""The history editor at 50,000 projects, against 500: the longest that each action holds up the window.

python -m tests.benchmarks.editing
"""

import gc
import os
import sys
import tempfile
import time
from dataclasses import replace

import pandas as pd
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from effortdesk.gui import theme
from effortdesk.gui.app import _SWITCH_SECONDS
from effortdesk.gui.window import MainWindow
from effortdesk.history.columns import Column, Kind
from effortdesk.workspace.document import Document, Workspace
from tests.made_up import made_up_history


def wide_history(count):
    history = made_up_history(count, gaps=0.02)
    more = {
        f"Measure {n}": history.frame["Effort"].sample(frac=1, random_state=n).to_numpy() for n in range(13)
    }
    frame = pd.concat([history.frame, pd.DataFrame(more)], axis=1)
    return replace(history, frame=frame, columns=(*history.columns, *(Column(n, Kind.NUMBER) for n in more)))


def timed(window, action):
    """The longest turn of the event loop until the action's work has ended, and the whole time, in ms."""
    start = last = time.perf_counter()
    longest, quiet = 0.0, 0
    action()
    while quiet < 3:
        QApplication.processEvents()
        window.desk.close()  # Fitting has its own benchmark.
        longest, last = max(longest, time.perf_counter() - last), time.perf_counter()
        quiet = 0 if window.tasks.busy else quiet + 1
        time.sleep(0.001)
    return 1000 * longest, 1000 * (last - start)


def measure(count):
    window = MainWindow()
    window.resize(1366, 768)
    window.show()
    window.open_document(Document(Workspace(wide_history(count), method="abe"), "Made up"))
    window.tasks.stop()
    view = window.workbench.tabs.open("History")
    grid, bar = view.grid, view.grid.verticalScrollBar()
    timed(window, grid.setFocus)
    scrolling = QTimer(interval=30)
    scrolling.timeout.connect(
        lambda: bar.setValue((bar.value() + 50) % 400) if window.tasks.current else scrolling.stop()
    )
    actions = {
        "scroll": lambda: bar.setValue(bar.maximum() // 2),
        "sort by name": lambda: view.cells.sort_by("Project", True),
        "sort by effort": lambda: view.cells.sort_by("Effort"),
        "type": lambda: view.commands.enter(3, 1, "120"),
        "find": lambda: view.finder.setText("123"),
        "column charts": lambda: grid.headings.sectionClicked.emit(2),
        "select all": lambda: QTest.keyClick(grid, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier),
        "copy all": view.commands.copy,
        "paste all": view.commands.paste,
        "paste, scrolling": lambda: (view.commands.paste(), scrolling.start()),
        "leave all out": view.commands.toggle_left_out,
        "clear all": view.commands.clear,
        "undo": window.desk.undo,
        "remove all": view.commands.remove_projects,
    }
    times = {name: timed(window, action) for name, action in actions.items()}
    window.desk.document.stored = window.desk.workspace
    window.close()
    return times


def main():
    with tempfile.TemporaryDirectory() as os.environ["EFFORTDESK_HOME"]:
        app = QApplication([])
        gc.disable()
        sys.setswitchinterval(_SWITCH_SECONDS)
        theme.apply("light")
        small, large = measure(500), measure(50_000)
        app.clipboard().clear()
    print(f"{'20 columns':16}{'500: held ms':>14}{'50,000: held ms':>17}{'ratio':>7}{'done in ms':>12}")
    for name, (held, whole) in large.items():
        print(f"{name:16}{small[name][0]:14.0f}{held:17.0f}{held / small[name][0]:7.1f}{whole:12.0f}")


if __name__ == "__main__":
    main()
