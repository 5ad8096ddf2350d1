from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QListWidget, QPushButton

from effortdesk import read_history
from effortdesk.errors import Message, Severity
from effortdesk.estimate.plan import Plan, Risk, Scenario
from effortdesk.estimate.project import NewProject
from effortdesk.history import edits
from effortdesk.history.columns import Kind, Role
from effortdesk.sheets.recipe import Recipe
from effortdesk.workspace.source import Source
from tests.gui.user import named, open_history, pick, press, settle, type_into
from tests.made_up import made_up_history

Key, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier
SIZE, TYPE, COMPLEXITY, EXPERIENCE, OFFICE, EFFORT = range(1, 7)


@pytest.fixture
def start(qtbot, window):
    def start(history=None, **fields):
        history = made_up_history(12) if history is None else history
        open_history(qtbot, window, history, **{"method": "abe", **fields})
        view = window.workbench.tabs.open("History")
        settle(qtbot, window)
        return view

    return start


def frame(view):
    return view.desk.workspace.history.frame


def at(view):
    return view.grid.currentIndex().row(), view.grid.currentIndex().column()


def click(view, row, column):
    index = view.cells.index(row, column)
    view.grid.scrollTo(index)
    view.grid.setFocus()
    QTest.mouseClick(
        view.grid.viewport(), Qt.MouseButton.LeftButton, pos=view.grid.visualRect(index).center()
    )


def click_heading(view, column, button=Qt.MouseButton.LeftButton):
    view.grid.scrollTo(view.cells.index(0, column))
    spot = QPoint(view.grid.headings.sectionViewportPosition(column) + 12, 8)
    QTest.mouseClick(view.grid.headings.viewport(), button, pos=spot)


def keys(*pressed, modifier=Qt.KeyboardModifier.NoModifier):
    for each in pressed:
        for key in each if isinstance(each, str) else [each]:
            QTest.keyClick(QApplication.focusWidget(), key, modifier)
            QApplication.processEvents()


def choose(view, button, item):
    menu = next(b for b in view.findChildren(QPushButton) if b.text() == button).menu()
    next(action for action in menu.actions() if action.text().startswith(item)).trigger()


def paste(text):
    QApplication.clipboard().setText(text)
    keys(Key.Key_V, modifier=CTRL)


def filter_with(view, fill):
    def answer():
        dialog = QApplication.activeModalWidget()
        try:
            fill(dialog)
            press(dialog, "OK")
        finally:
            dialog.close()

    QTimer.singleShot(0, answer)
    press(view, "Filter")
    view.window().activateWindow()


def test_typing_moves_on_as_in_a_spreadsheet_and_is_undone(start):
    view = start()
    before = view.desk.workspace
    click(view, 0, SIZE)
    keys("1,250", Key.Key_Tab, "Kiosk", Key.Key_Tab, "high", Key.Key_Return)
    assert frame(view).iloc[0, 1:4].tolist() == [1250, "Kiosk", "High"]
    assert at(view) == (1, COMPLEXITY)
    for _ in range(3):
        keys(Key.Key_Z, modifier=CTRL)
    assert view.desk.workspace is before
    view.desk.redo()
    assert view.cells.index(0, SIZE).data() == "1250"


def test_unreadable_typing_stays_in_its_editor_with_the_reason(start, window):
    view = start()
    click(view, 2, EFFORT)
    keys("12q", Key.Key_Return)
    assert QApplication.focusWidget().text() == "12q"
    assert '"12q" is not a number' in window.messages.text.text()
    assert not view.desk.document.modified
    keys(Key.Key_Backspace, Key.Key_Return)
    assert frame(view)["Effort"][2] == 12
    assert not window.messages.isVisible()


def test_a_click_elsewhere_keeps_the_typing_and_escape_drops_it(start):
    view = start()
    click(view, 0, SIZE)
    keys("77")
    click(view, 3, EFFORT)
    keys("5", Key.Key_Escape, Key.Key_F2, Key.Key_Return)
    assert frame(view)["Size"][0] == 77
    assert view.desk.document.undo_label == "typing in Size"


def test_a_rating_offers_its_scale(start):
    view = start()
    click(view, 0, COMPLEXITY)
    keys(Key.Key_F2)
    box = named(view.grid, "Complexity", QComboBox)
    assert [box.itemText(n) for n in range(box.count())] == ["Low", "Medium", "High"]


def test_edits_reach_the_right_project_in_a_sorted_table_and_move_no_row(start):
    view = start()
    largest = frame(view)["Effort"].idxmax()
    click_heading(view, EFFORT, Qt.MouseButton.RightButton)
    view.column_menu.actions()[1].trigger()
    view.column_menu.close()
    click(view, 0, EFFORT)
    keys("1", Key.Key_Return)
    assert frame(view)["Effort"][largest] == 1
    assert view.cells.index(0, EFFORT).data() == "1"
    choose(view, "Remove", "Remove the selected projects")
    view.desk.undo()
    assert view.cells.rows[0] == largest
    choose(view, "Sort", "Original order")
    assert view.cells.rows.tolist() == list(range(12))


def test_a_paste_adds_rows_and_is_one_step(start, qtbot, window):
    view = start()
    click(view, 11, 0)
    paste("".join(f"New {n}\t{n + 1}\tweb\r\n" for n in range(800)))
    qtbot.waitUntil(lambda: len(frame(view)) == 811)
    assert frame(view).iloc[-1, :3].tolist() == ["New 799", 800, "Web"]
    assert view.cells.headerData(810, Qt.Orientation.Vertical) == "811  no effort"
    view.desk.undo()
    assert not view.desk.document.modified


def test_a_paste_with_a_bad_cell_changes_nothing_and_leads_to_it(start, window):
    view = start()
    click(view, 0, 0)
    paste("A\t5\nB\tmany\n")
    assert not view.desk.document.modified
    press(window.messages, "Show me")
    assert at(view) == (1, SIZE)


def test_one_value_fills_a_selection_and_cut_clears_it(start):
    view = start()
    view.grid.setFocus()
    click_heading(view, EXPERIENCE)
    paste("4")
    assert set(frame(view)["Experience"]) == {4}
    keys(Key.Key_X, modifier=CTRL)
    assert QApplication.clipboard().text() == "4\n" * 12
    assert frame(view)["Experience"].isna().all()


def test_ambiguous_pasted_dates_are_asked_about(start, answers):
    view = start(edits.add_column(made_up_history(12), "Start", Kind.DATE, 0))
    click(view, 0, 0)
    answers.give("ask", "Day first")
    paste("01/02/2024\n03/04/2024\n")
    assert frame(view)["Start"][1] == pd.Timestamp("2024-04-03")


def test_select_all_does_not_visit_every_cell(start, monkeypatch):
    from effortdesk.gui.history.model import HistoryModel

    asked, flags = [], HistoryModel.flags
    monkeypatch.setattr(HistoryModel, "flags", lambda *args: asked.append(1) or flags(*args))
    view = start(edits.add_projects(made_up_history(12), 5000))
    click(view, 0, 0)
    asked.clear()
    keys(Key.Key_A, modifier=CTRL)
    view.grab()
    assert len(view.grid.selected_rows()) == 5012
    assert 0 < len(asked) < 3000


def test_projects_are_left_out_singly_and_by_filter(start, qtbot, window):
    view = start(made_up_history(30))
    click(view, 4, 0)
    press(view, "Leave out")
    assert view.cells.headerData(4, Qt.Orientation.Vertical) == "5  left out"
    press(view, "Take back")
    click(view, 0, SIZE)
    filter_with(view, lambda dialog: type_into(named(dialog, "From", QLineEdit), "150"))
    large = frame(view).index[frame(view)["Size"] >= 150].tolist()
    assert view.cells.rows.tolist() == large
    press(view, "Learn only from these")
    settle(qtbot, window)
    assert view.desk.model.training.ids.tolist() == large
    press(view, "Take all back")
    assert not view.desk.workspace.history.left_out


def test_a_message_leads_to_a_row_that_a_filter_hides(start, window):
    view = start()
    click(view, 0, TYPE)
    filter_with(view, lambda d: named(d, "Values", QListWidget).item(0).setCheckState(Qt.CheckState.Checked))
    assert set(frame(view)["Type"].iloc[view.cells.rows]) == {"Batch"}
    hidden = int(frame(view).index[frame(view)["Type"] != "Batch"][-1])
    window.workbench.reveal(Message(Severity.WARNING, "Look", column="Effort", row=hidden))
    assert at(view) == (hidden, EFFORT)


def test_find_goes_round_the_matches(start, qtbot, window):
    view = start()
    click(view, 1, 0)
    keys(Key.Key_F, modifier=CTRL)
    view.finder.insert("UP 1")
    settle(qtbot, window)
    visited = [at(view)[0]]
    for _ in range(3):
        keys(Key.Key_Return)
        visited.append(at(view)[0])
    assert visited == [9, 10, 11, 0]


def test_the_health_panel_leads_from_gap_to_gap_and_lists_the_imports_messages(start):
    history = edits.set_cells(made_up_history(12), np.array([3, 8]), "Type", [""])
    view = start(replace(history, messages=(Message(Severity.INFO, "Skipped <b>totals", "A14"),)))
    assert view.health.findItems("A14: Skipped <b>totals", Qt.MatchFlag.MatchExactly)
    (item,) = view.health.findItems("Type is unknown for 2", Qt.MatchFlag.MatchStartsWith)
    for row in (3, 8):
        spot = view.health.visualItemRect(item).center()
        QTest.mouseClick(view.health.viewport(), Qt.MouseButton.LeftButton, pos=spot)
        assert at(view) == (row, TYPE)


def test_a_heading_opens_the_columns_role_kind_and_charts(start, qtbot, window):
    view = start()
    click_heading(view, TYPE)
    settle(qtbot, window)
    assert set(view.column_panel.effect.chart.y.categories) == {"Web", "Mobile", "Batch"}
    pick(named(view, "Kind", QComboBox), "Number")
    assert "is not a number" in window.messages.text.text()
    assert named(view, "Kind", QComboBox).currentText() == "Category"
    pick(named(view, "Role", QComboBox), "Known only afterwards")
    assert view.desk.workspace.history.column("Type").role is Role.AFTERWARDS
    assert view.column_panel.reason.text() == "You chose it."


@pytest.mark.parametrize(("answer", "factor"), [("Convert the values", 1 / 8), ("Only correct the unit", 1)])
def test_a_new_unit_converts_the_values_and_the_plan_if_asked(start, answers, answer, factor):
    view = start(plan=Plan(committed=800, risks=(Risk("Late", 0.5, 80),)))
    before = frame(view)["Effort"]
    click_heading(view, EFFORT)
    answers.give("ask", answer)
    pick(named(view, "Unit", QComboBox), "person-days")
    workspace = view.desk.workspace
    assert workspace.history.effort_unit == "person-days"
    assert frame(view)["Effort"].equals(before * factor)
    assert (workspace.plan.committed, workspace.plan.risks[0].impact) == (800 * factor, 80 * factor)


def test_the_project_weights_and_scenarios_follow_a_renamed_or_removed_column(start, answers, qtbot, window):
    view = start(
        settings={"weighting": "user", "weights": {"Size": 3.0}},
        project=NewProject(values={"Size": 200.0}),
        plan=Plan(scenarios=(Scenario("Big", {"Size": 400.0}),)),
    )
    estimate = view.desk.estimate.effort
    click_heading(view, SIZE)
    answers.give("ask_text", "Points")
    press(view, "Rename")
    settle(qtbot, window)
    workspace = view.desk.workspace
    assert workspace.settings["weights"] == {"Points": 3.0}
    assert workspace.plan.scenarios[0].changes == {"Points": 400.0}
    assert (workspace.project.values, view.desk.estimate.effort) == ({"Points": 200.0}, estimate)
    choose(view, "Remove", "Remove the selected columns")
    settle(qtbot, window)
    assert "Points" not in frame(view)
    assert view.desk.problem is None


@pytest.mark.parametrize("remembered", ["ruled_out", "source"])
def test_a_new_project_never_takes_a_deleted_ones_id(start, remembered):
    history = made_up_history(12)
    fields = {"ruled_out": {11: "Odd"}, "source": Source("projects.xlsx", Recipe(), history)}
    view = start(history, **{remembered: fields[remembered]})
    click(view, 11, 0)
    choose(view, "Remove", "Remove the selected projects")
    press(view, "Add project")
    assert frame(view).index[-2:].tolist() == [10, 12]
    assert at(view) == (11, 0)


def test_an_emptied_history_is_filled_again_and_exported(start, answers, qtbot, window, tmp_path):
    view = start()
    click(view, 0, 0)
    keys(Key.Key_A, Key.Key_C, modifier=CTRL)
    choose(view, "Remove", "Remove the selected projects")
    assert view.summary.text().startswith("No projects yet")
    keys(Key.Key_V, modifier=CTRL)
    answers.give("ask_text", "Risk")
    choose(view, "Add column", "Rating")
    keys("low", Key.Key_Return)
    answers.give("file_to_save", tmp_path / "out.xlsx")
    press(view, "Export")
    settle(qtbot, window)
    back = read_history(tmp_path / "out.xlsx").frame
    pd.testing.assert_frame_equal(back.drop(columns="Risk"), made_up_history(12).frame)
    assert back["Risk"].dropna().tolist() == ["Low"]
