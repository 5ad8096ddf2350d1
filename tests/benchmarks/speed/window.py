"""How quickly the window answers: form edits, the editor, Stop, and fifty runs in a row."""

import gc
import statistics
import sys
import threading
import time

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

import effortdesk
from effortdesk.methods.registry import METHODS
from effortdesk.progress import Monitor
from tests.benchmarks.speed import histories
from tests.benchmarks.speed.driver import Driver
from tests.benchmarks.speed.timing import lasting, print_row, start_table
from tests.gui.user import open_history, settle


def form_edits(driver):
    start_table("A form edit, until painted", "Median", "Slowest of 30")
    for count in histories.SIZES:
        for method in ("recommended", "gwo-abe"):
            open_history(driver, driver.window, histories.history(count), method=method)
            driver.wait(1.2)
            field = driver.window.workbench.form.fields["Function points"]
            spans = [driver.until_painted(lambda n=n, f=field: f.enter(str(100 + 7 * n))) for n in range(30)]
            print_row(
                f"`{method}`, {count:,} projects", lasting(statistics.median(spans)), lasting(max(spans))
            )


def editor(driver):
    start_table("The editor at 50,000 rows of 20 columns", "Done in", "Longest stall")
    window = driver.window
    open_history(driver, window, effortdesk.read_history(histories.sheet(50_000, 20)), method="analogy")
    view = window.workbench.tabs.open("History")
    settle(driver, window)
    grid, commands = view.grid, view.commands
    for name, act in {
        "Scroll": lambda: grid.verticalScrollBar().setValue(25_000),
        "Sort by name": lambda: view.cells.sort_by("Project", True),
        "Type in a cell": lambda: commands.enter(3, 1, "120"),
        "Find": lambda: view.finder.setText("123"),
        "Select all": lambda: QTest.keyClick(grid, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier),
        "Copy all": commands.copy,
        "Clear all": commands.clear,
        "Paste all": commands.paste,
        "Undo": window.desk.undo,
    }.items():
        print_row(name, *map(lasting, driver.watch(lambda act=act: (act(), settle(driver, window)))))
    QGuiApplication.clipboard().clear()
    window.workbench.tabs.open("Estimate")


def stopping(driver):
    """Stop frees the window at once. The work itself ends at its next look at the monitor."""
    start_table("Fitting each method", "Longest wait for Stop", "Longest stall")
    for count in histories.SIZES[1:]:
        desk = open_history(driver, driver.window, histories.history(count))
        waits, stalls = {}, {}
        for name in METHODS:
            desk.edit("", method=name)
            stalls[name] = driver.watch(lambda d=desk: (d.run(), driver.waitUntil(lambda: not d.stale)))[1]
            driver.window.tasks.stop()
            driver.wait(0.3)
            looks = [time.perf_counter()]
            desk.workspace.fit(Monitor(cancelled=lambda looks=looks: looks.append(time.perf_counter())))
            waits[name] = max(map(float.__sub__, [*looks[1:], time.perf_counter()], looks))
        worst = [(max(spans.values()), max(spans, key=spans.get)) for spans in (waits, stalls)]
        print_row(f"{count:,} projects", *(f"{lasting(span)} (`{name}`)" for span, name in worst))


def fifty_runs(driver):
    import psutil

    start_table("After run", "Memory", "Threads", "Widgets")
    desk = open_history(driver, driver.window, histories.history(120))
    for run in range(1, 61):
        desk.edit("", method=("recommended", "gwo-abe", "gra")[run % 3], seed=run)
        desk.run()
        settle(driver, driver.window)
        if run in (10, 60):
            gc.collect()
            memory = f"{psutil.Process().memory_info().rss / 1e6:.0f} MB"
            print_row(run, memory, threading.active_count(), len(driver.app.allWidgets()))


if __name__ == "__main__":
    driver = Driver()
    for part in (fifty_runs, form_edits, stopping, editor):
        if part.__name__ in (sys.argv[1:] or [part.__name__]):
            part(driver)
    driver.close()
