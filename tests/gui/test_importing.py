import shutil

import openpyxl
import pytest
from PySide6.QtCore import QItemSelectionModel, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog

from effortdesk.gui.files.preview_dialog import PreviewDialog
from effortdesk.gui.files.refreshing import RefreshDialog
from effortdesk.gui.help import HelpWindow
from effortdesk.history.columns import Role
from tests.gui.user import (
    dialog_of,
    import_file,
    named,
    pick,
    pick_and_wait,
    press,
    preview_file,
    settle,
    type_into,
)
from tests.sheets.files import FIXTURES

AMBIGUOUS = "Project;Start;Size;Hours\nA;01/02/2024;100;900\nB;03/04/2024;200;2100\nC;05/06/2024;300;2800\n"


def select_columns(preview, *names):
    table, flag = preview.columns.table, QItemSelectionModel.SelectionFlag
    table.clearSelection()
    for place, cells in enumerate(table.rows):
        if cells[0] in names:
            table.selectionModel().select(table.model().index(place, 0), flag.Select | flag.Rows)


def test_a_clean_file_takes_one_key(window, qtbot, answers):
    preview = preview_file(qtbot, window, answers, FIXTURES / "clean.xlsx")
    assert preview.summary.text() == "12 projects, 12 of them to learn from"
    qtbot.keyClick(preview.focusWidget(), Qt.Key.Key_Return)
    settle(qtbot, window)
    assert window.desk.estimate.model.history.size == "Function points"
    assert not window.messages.isVisible()


def test_what_was_skipped_is_listed_with_its_cell(window, qtbot, answers):
    preview = preview_file(qtbot, window, answers, FIXTURES / "totals-row.xlsx")
    assert any(cell.startswith("A") and "total" in text.lower() for cell, text in preview.notes.rows)


def test_several_columns_change_at_once_and_the_choice_is_remembered(window, qtbot, answers):
    preview = preview_file(qtbot, window, answers, FIXTURES / "clean.xlsx")
    select_columns(preview, "Region", "Reuse share")
    pick(preview.columns.role, "Size")
    assert "Only one column can be the size" in preview.problem.text()
    pick_and_wait(qtbot, window, preview.columns.role, "Ignored")
    select_columns(preview, "Effort (hours)")
    pick_and_wait(qtbot, window, preview.columns.unit, "person-days")
    press(preview, "Import")
    workspace = window.desk.workspace
    assert (workspace.history.features, workspace.history.effort_unit) == (
        ["Type", "Function points", "# of screens"],
        "person-days",
    )
    assert {c.name for c in workspace.source.recipe.columns if c.role is Role.IGNORED} == {
        "Region",
        "Reuse share",
    }


def test_an_ambiguous_date_is_asked_about(window, qtbot, answers):
    QGuiApplication.clipboard().setText(AMBIGUOUS.replace(";", "\t"))
    window.menus.actions["Import from the clipboard"].trigger()
    preview = dialog_of(qtbot, window, PreviewDialog)
    assert preview.question.text().startswith('B2: Is "01/02/2024"')
    assert not preview.import_button.isEnabled()
    pick_and_wait(qtbot, window, preview.answer, preview.answer.itemText(2))
    press(preview, "Import")
    assert list(window.desk.workspace.history.frame["Start"].dt.month) == [1, 3, 5]


def test_the_arrow_keys_reach_the_second_answer_and_enter_then_imports(window, qtbot):
    QGuiApplication.clipboard().setText(AMBIGUOUS.replace(";", "\t"))
    window.menus.actions["Import from the clipboard"].trigger()
    preview = dialog_of(qtbot, window, PreviewDialog)
    qtbot.keyClick(preview.focusWidget(), Qt.Key.Key_Down)
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Return):
        qtbot.keyClick(preview.answer.view(), key)
    settle(qtbot, window)
    assert preview.focusWidget() is preview.import_button
    qtbot.keyClick(preview.focusWidget(), Qt.Key.Key_Return)
    assert list(window.desk.workspace.history.frame["Start"].dt.month) == [1, 3, 5]


def test_a_size_that_is_not_found_is_asked_for_and_the_inputs_are_named(window, qtbot, answers, tmp_path):
    rows = "Project,Rooms,Doors,Hours\nA,10,7,90\nB,34,2,210\nC,21,5,280\n"
    (tmp_path / "rooms.csv").write_text(rows, encoding="utf-8")
    preview = preview_file(qtbot, window, answers, tmp_path / "rooms.csv")
    assert preview.import_button.isEnabled()
    assert preview.basis.text().endswith("starts: Rooms and Doors.")
    pick_and_wait(qtbot, window, named(preview, "Size"), "Rooms")
    assert not preview.size_choice.isVisible()
    press(preview, "Import")
    assert window.desk.workspace.history.size == "Rooms"


def test_an_effort_column_that_is_not_found_can_be_chosen(window, qtbot, answers, tmp_path):
    (tmp_path / "odd.csv").write_text("Project,Alpha,Beta\nA,1,90\nB,3,210\nC,2,280\n", encoding="utf-8")
    preview = preview_file(qtbot, window, answers, tmp_path / "odd.csv")
    assert preview.problem.text().startswith("No effort column was found")
    assert "--" not in preview.problem.text()
    select_columns(preview, "Beta")
    pick_and_wait(qtbot, window, preview.columns.role, "Effort")
    press(preview, "Import")
    assert window.desk.workspace.history.effort == "Beta"


def test_hidden_rows_are_counted_and_can_be_skipped(window, qtbot, answers, tmp_path):
    book = openpyxl.load_workbook(FIXTURES / "clean.xlsx")
    book.active.row_dimensions[3].hidden = book.active.row_dimensions[4].hidden = True
    book.save(tmp_path / "hidden.xlsx")
    preview = preview_file(qtbot, window, answers, tmp_path / "hidden.xlsx")
    assert preview.hidden.text() == "Skip 2 hidden rows"
    preview.hidden.click()
    settle(qtbot, window)
    assert preview.summary.text().startswith("10 projects")


def test_a_cut_off_date_marks_projects_as_running(window, qtbot, answers, tmp_path):
    lines = [f"2024-0{month}-1{day},{name},8" for month, name in enumerate("ABCD", 1) for day in range(5)]
    (tmp_path / "log.csv").write_text("\n".join(["Date,Project,Hours", *lines]), encoding="utf-8")
    preview = preview_file(qtbot, window, answers, tmp_path / "log.csv")
    assert preview.advice.isVisible()
    assert "Add a sheet of attributes" in preview.advice.text()
    press(preview, "More options")
    type_into(named(preview, "Running if worked on after"), "31 March 2024")
    qtbot.keyClick(named(preview, "Running if worked on after"), Qt.Key.Key_Return)
    settle(qtbot, window)
    assert preview.summary.text() == "4 projects, 3 of them to learn from"


def test_a_corrupt_file_is_named_in_the_bar(window, qtbot):
    window.files.open_path(FIXTURES / "truncated.xlsx")
    settle(qtbot, window)
    assert "truncated.xlsx" in window.messages.text.text()
    assert window.findChildren(QDialog) == []


@pytest.fixture
def source(window, qtbot, answers, tmp_path):
    path = shutil.copy(FIXTURES / "clean.xlsx", tmp_path / "history.xlsx")
    import_file(qtbot, window, answers, path)
    return path


def refresh(window, qtbot):
    window.menus.actions["Refresh from the source file"].trigger()
    settle(qtbot, window)


def test_a_refresh_shows_the_changes_merges_them_once_and_keeps_edits(window, qtbot, source):
    window.workbench.tabs.open("History").commands.enter(0, 3, "444")
    settle(qtbot, window)
    book = openpyxl.load_workbook(source)
    book.active["D2"], book.active["G3"] = 999, 1500
    book.active.append(["Newest", "Web", "EU", 200, 10, 0.2, 1700])
    book.save(source)

    refresh(window, qtbot)
    dialog = dialog_of(qtbot, window, RefreshDialog)
    assert {(row[0], row[4]) for row in dialog.table.rows} == {
        ("Newest", "Added"),
        ("Billing portal", "Your edit stays"),
        ("Café loyalty app", "Changed"),
    }
    press(dialog, "Merge")
    frame = window.desk.workspace.history.frame
    assert (len(frame), frame["Function points"].iloc[0], frame["Effort (hours)"].iloc[1]) == (13, 444, 1500)
    refresh(window, qtbot)
    assert window.messages.text.text() == "Nothing has changed in the source."


def test_a_source_that_has_moved_is_asked_for(window, qtbot, answers, source):
    answers.give("file_to_open", source.rename(source.with_name("moved.xlsx")))
    refresh(window, qtbot)
    assert window.desk.workspace.source.path.endswith("moved.xlsx")


def test_f1_opens_the_previews_own_help(window, qtbot, answers):
    preview = preview_file(qtbot, window, answers, FIXTURES / "clean.xlsx")
    qtbot.waitUntil(preview.isActiveWindow)
    qtbot.keyClick(preview.focusWidget(), Qt.Key.Key_F1)
    assert preview.findChild(HelpWindow).browser.toPlainText().startswith("Importing and refreshing")


def test_an_unknown_unit_of_effort_is_asked_for_but_does_not_block(window, qtbot, answers, tmp_path):
    (tmp_path / "bare.csv").write_text("Project,Size,Effort\nA,1,90\nB,3,210\nC,2,280\n", encoding="utf-8")
    preview = preview_file(qtbot, window, answers, tmp_path / "bare.csv")
    assert preview.import_button.isEnabled()
    pick_and_wait(qtbot, window, named(preview, "Unit of effort"), "person-days")
    press(preview, "Import")
    assert window.desk.workspace.history.effort_unit == "person-days"
