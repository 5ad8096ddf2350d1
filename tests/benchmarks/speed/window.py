"""How quickly the window answers: form edits, the editor, Stop, and fifty runs in a row."""

import gc
import statistics
import sys
import threading
import time

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTableView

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
    start_table("The editor at 50,000 rows", "Until painted")
    window = driver.window
    open_history(driver, window, histories.history(50_000), method="analogy")
    print_row("Open", lasting(driver.until_painted(lambda: window.workbench.tabs.open("History"))))
    settle(driver, window)
    table = max(window.workbench.tabs.page.findChildren(QTableView), key=lambda view: view.model().rowCount())
    control = Qt.KeyboardModifier.ControlModifier

    def paste():
        table.setCurrentIndex(table.model().index(0, 1))
        QGuiApplication.clipboard().setText("\n".join(str(100 + n % 900) for n in range(50_000)))
        QTest.keyClick(table, Qt.Key.Key_V, control)

    table.setFocus()
    for name, act in {
        "Scroll a page": lambda: QTest.keyClick(table, Qt.Key.Key_PageDown),
        "Sort by name": lambda: table.model().sort(0),
        "Select all": lambda: QTest.keyClick(table, Qt.Key.Key_A, control),
        "Paste 50,000 cells": paste,
        "Undo": window.desk.undo,
    }.items():
        print_row(name, lasting(driver.until_painted(act)))
        settle(driver, window)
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
