"""A seeded user who clicks and types at random, and never waits for anything."""

import random

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QTabBar,
    QTableView,
    QWidget,
)

from effortdesk import EffortDeskError
from effortdesk.gui.menus import TABS
from effortdesk.workspace.storage import load_workspace, save_workspace
from tests.gui.user import open_history, settle
from tests.made_up import made_up_history

ACTIONS = 750
TEXTS = (
    "",
    "0",
    "1",
    "3",
    "12",
    "250",
    "-4",
    "0.5",
    "40%",
    "9999",
    "100..400",
    "Web",
    "<b>R&D",
    "=1+1",
    "2027-03-01",
)
KEYS = (Qt.Key.Key_Down, Qt.Key.Key_Right, Qt.Key.Key_Delete, Qt.Key.Key_F2, Qt.Key.Key_7, Qt.Key.Key_Return)
MENU = (
    *TABS,
    "Undo",
    "Undo",
    "Redo",
    "Stop",
    "Run the method",
    "Clear the form",
    "Keep this estimate",
    "Save",
)
CONTROLS = QAbstractButton | QLineEdit | QPlainTextEdit | QComboBox | QTabBar | QTableView


class RandomUser:
    def __init__(self, window, answers, seed):
        self.window, self.answers, self.rng = window, answers, random.Random(seed)
        self.left = ACTIONS

    def act(self):
        rng, popup = self.rng, QApplication.activePopupWidget()
        top = QApplication.activeModalWidget() or self.window
        self.left -= 1
        if popup is not None:
            items = [a for a in popup.actions() if a.isEnabled()] if isinstance(popup, QMenu) else []
            popup.close()
            if items and self.left > 0:
                rng.choice(items).trigger()
        elif top is not self.window and (self.left <= 0 or rng.random() < 0.15):
            top.reject()
        elif self.left <= 0:
            return
        elif top is self.window and rng.random() < 0.2:
            self.window.menus.actions[rng.choice(MENU)].trigger()
        else:
            self.answers.give("ask_text", rng.choice(TEXTS))
            usable = [
                w
                for w in top.findChildren(QWidget)
                if isinstance(w, CONTROLS) and w.isVisible() and w.isEnabled()
            ]
            self.use(rng.choice(usable))

    def use(self, control):
        rng = self.rng
        control.setFocus()
        if isinstance(control, QAbstractButton):
            control.click()
        elif isinstance(control, QLineEdit | QPlainTextEdit):
            control.selectAll()
            QTest.keyClicks(control, rng.choice(TEXTS))
        elif isinstance(control, QTabBar):
            control.setCurrentIndex(rng.randrange(control.count()))
        elif isinstance(control, QComboBox):
            for _ in range(rng.randint(1, 3)):
                QTest.keyClick(control, rng.choice((Qt.Key.Key_Up, Qt.Key.Key_Down)))
        elif control.model().rowCount() and control.model().columnCount():
            model = control.model()
            control.setCurrentIndex(
                model.index(rng.randrange(model.rowCount()), rng.randrange(model.columnCount()))
            )
            QGuiApplication.clipboard().setText("\t".join(rng.sample(TEXTS, 2)))
            if rng.random() < 0.3:
                QTest.keyClick(
                    control, rng.choice((Qt.Key.Key_V, Qt.Key.Key_C)), Qt.KeyboardModifier.ControlModifier
                )
            else:
                QTest.keyClick(control, rng.choice(KEYS))


@pytest.mark.qt_no_exception_capture
@pytest.mark.parametrize("seed", range(4))
def test_random_use_ends_with_no_crash_and_a_consistent_state(
    window, qtbot, answers, monkeypatch, tmp_path, seed
):
    raised = []
    monkeypatch.setattr("sys.excepthook", lambda kind, error, trace: raised.append(error))
    desk = open_history(qtbot, window, made_up_history(14, seed, gaps=0.1))
    first, user = desk.workspace, RandomUser(window, answers, seed)

    # Each action starts from a timer of its own, so that the user goes on inside a dialog that blocks.
    def step():
        if user.left > 0 or QApplication.activeModalWidget() or QApplication.activePopupWidget():
            QTimer.singleShot(0, window, step)
            user.act()

    step()
    qtbot.waitUntil(
        lambda: user.left <= 0 and not (QApplication.activeModalWidget() or QApplication.activePopupWidget()),
        timeout=300_000,
    )
    for error in raised:
        if not isinstance(error, EffortDeskError):
            raise error

    # What is on screen is what the saved workspace gives when worked out afresh.
    window.tasks.stop()
    results = window.workbench.tabs.open("Estimate")
    save_workspace(desk.workspace, tmp_path / "after.effortdesk")
    again = load_workspace(tmp_path / "after.effortdesk")
    assert (again.project, again.plan, again.saved) == (
        desk.workspace.project,
        desk.workspace.plan,
        desk.workspace.saved,
    )
    desk.edit("quick method", method="analogy", settings={})
    settle(qtbot, window)
    if desk.problem is None:
        fresh = desk.workspace.fit().estimate(again.project.fitting(again.history))
        assert results.headline.effort.text() == desk.shown.amount(fresh.effort)
    else:
        with pytest.raises(EffortDeskError):
            desk.workspace.fit()

    desk.edit("endless", history=first.history, method="gwo-abe", settings={"iterations": 100_000})
    desk.run()
    answers.give("ask", "Discard")
    assert window.close()
