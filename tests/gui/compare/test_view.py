from dataclasses import replace

import pytest
from openpyxl import load_workbook
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox

from effortdesk.charts.chart import Band, Line
from effortdesk.workspace.document import Document, Workspace
from tests.gui.user import named, open_history, pick, press, settle, type_into
from tests.made_up import made_up_history


@pytest.fixture
def view(qtbot, window):
    open_history(
        qtbot, window, made_up_history(30, size_unit="story points"), method="abe", settings={"k": 4}
    )
    return window.workbench.tabs.open("Compare methods")


def compared(qtbot, window, view, methods):
    page = view.tabs.page
    page.methods.tick(methods)
    press(page, "Compare")
    settle(qtbot, window)
    return page


def click_row(table, text):
    place = [row[0] for row in table.rows].index(text)
    centre = table.visualRect(table.model().index(place, 0)).center()
    QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=centre)


def test_compare_then_use_the_winner_and_undo(qtbot, window, view):
    page = compared(qtbot, window, view, ["abe", "analogy"])
    assert page.table.rows[0][:2] == ["Analogy", "Lowest error"]
    assert page.headline.text().startswith("Analogy")
    assert page.scatter.chart.title == "Analogy"
    assert page.result.trial("abe").settings["k"] == 4

    press(page, "Use this method")
    assert (window.desk.workspace.method, window.desk.workspace.settings) == ("analogy", {})
    assert page.use_button.text() == "In use"
    click_row(page.table, "Plain analogy (ABE)")
    assert page.scatter.chart.title == "Plain analogy (ABE)"
    press(page, "Use this method")
    assert window.desk.workspace.settings == {"k": 4}
    window.desk.undo()
    assert page.use_button.isEnabled()


def test_a_baseline_or_a_method_that_cannot_apply_cannot_be_used(qtbot, window, view):
    page = compared(qtbot, window, view, ["analogy", "doty"])
    for text in ("Guessing", "Doty"):
        click_row(page.table, text)
        assert not page.use_button.isEnabled()
    assert "KLOC" in page.remark.text()


def test_all_scores_and_export(qtbot, window, view, answers, tmp_path):
    page = compared(qtbot, window, view, ["analogy"])
    page.all_scores.click()
    assert len(page.table.rows[0]) > 12
    answers.give("file_to_save", tmp_path / "comparison.xlsx")
    press(page, "Export to Excel")
    settle(qtbot, window)
    assert load_workbook(tmp_path / "comparison.xlsx")["Scores"]["A2"].value == page.headline.text()


def test_stop_keeps_what_has_arrived(qtbot, window, view):
    window.desk.edit("method", method="gwo-abe", settings={"iterations": 100_000})
    page = view.tabs.page
    page.methods.tick(["analogy", "gwo-abe"])
    press(page, "Compare")
    qtbot.waitUntil(lambda: page.headline.text() == "1 of 2 methods tested.", timeout=60_000)
    press(page, "Stop")
    assert not page.running
    assert "Stopped" in page.notice.text()
    assert page.table.rows[0][0] == "Analogy"
    assert page.table.rows[-1][:2] == ["GWO-ABE", "Not finished"]


def test_a_test_that_the_history_cannot_give_says_why(qtbot, window, view):
    pick(view.tabs.page.options.protocol, "In date order")
    page = compared(qtbot, window, view, ["analogy"])
    assert page.empty.isVisible()
    assert "role Date" in page.empty.text()


def test_results_are_marked_when_the_history_changes_and_go_with_the_document(qtbot, window, view):
    page = compared(qtbot, window, view, ["analogy"])
    assert not page.notice.isVisible()
    window.desk.edit("leave out", history=replace(window.desk.workspace.history, left_out=frozenset({0})))
    assert page.notice.isVisible()
    window.desk.open(Document(Workspace(made_up_history(10), method="abe"), "Other"))
    window.workbench.tabs.open("Compare methods")
    assert page.empty.isVisible()


def test_a_race_draws_a_curve_and_a_band_for_each_optimizer(qtbot, window, view):
    window.desk.edit("method", method="pso-abe", settings={"iterations": 10})
    page = view.tabs.open("Optimizer race")
    assert page.method.value == "pso-abe"
    page.optimizers.tick(["grey-wolf", "bat"])
    page.runs.setValue(3)
    press(page, "Race")
    settle(qtbot, window)
    assert [type(mark) for mark in page.chart.chart.marks] == [Band, Line, Line]
    assert sorted((row[0], row[-1]) for row in page.table.rows) == [("Bat", "3"), ("Grey wolf", "3")]
    click_row(page.table, "Bat")
    assert [type(mark) for mark in page.chart.chart.marks] == [Band, Line, Line]


def test_methods_and_options_are_chosen_in_their_panels(qtbot, window, view):
    page = view.tabs.page
    page.methods.click()
    press(page.methods.popup, "None")
    next(box for box in page.methods.popup.findChildren(QCheckBox) if box.text() == "Analogy").click()
    QTest.keyClick(page.methods.popup, Qt.Key.Key_Escape)
    assert page.methods.text().startswith("1 method ")
    pick(page.options.protocol, "Hold-out")
    page.options.more.click()
    assert not named(page.options, "Folds (0: automatic)").isEnabled()
    type_into(named(page.options, "Runs"), "2")
    type_into(named(page.options, "Share tested"), "0.5")
    QTest.keyClick(page.options.more.popup, Qt.Key.Key_Escape)
    press(page, "Compare")
    settle(qtbot, window)
    assert len(page.result.trial("analogy").rows) == 2 * 15
