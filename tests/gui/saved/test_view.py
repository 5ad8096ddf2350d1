import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QDialogButtonBox

from effortdesk.estimate.plan import Plan
from effortdesk.estimate.project import NewProject
from effortdesk.gui.workbench import Workbench
from effortdesk.workspace import following
from tests.gui.user import named, open_history, pick, press, settle, type_into
from tests.made_up import made_up_history


@pytest.fixture
def view(qtbot, window):
    project = NewProject("Portal", {"Size": 300.0, "Type": "Web"})
    open_history(qtbot, window, made_up_history(15), project=project, plan=Plan(rate=80, margin=0.2))
    return window.findChild(Workbench).tabs.open("Saved estimates")


@pytest.fixture
def through_dialog(qtbot, window, view):
    """Press a button, fill in its dialog, and press OK if it can be pressed. Returns what the dialog said."""

    def through_dialog(text, **typed):
        said = []

        def fill_in():
            dialog = QApplication.activeModalWidget()
            try:
                for name, words in typed.items():
                    (pick if name == "Result" else type_into)(named(dialog, name), words)
                said.append(dialog.verdict.text())
                dialog.findChild(QDialogButtonBox).button(QDialogButtonBox.StandardButton.Ok).click()
            finally:
                if dialog.isVisible():
                    dialog.reject()

        QTimer.singleShot(0, fill_in)
        press(view, text)
        settle(qtbot, window)
        return said[0]

    return through_dialog


def test_versions_are_kept_compared_and_priced_against_the_baseline(
    qtbot, window, answers, view, through_dialog
):
    through_dialog("Keep this estimate", Author="Ada", Notes="<b>First</b>")
    answers.give("ask_text", "Bo")
    press(view, "Sign as baseline")
    type_into(named(window, "Size"), "400")
    settle(qtbot, window)
    assert "in the form, against the baseline, version 1: Size 300 → 400. That adds" in view.change.text()
    assert through_dialog("Keep this estimate") == "This will be version 2."
    assert [(row[1], row[3], row[4]) for row in view.table.rows] == [
        ("2", "Ada", "Open"),
        ("1", "Ada", "Open, baseline"),
    ]
    assert "the price rises by" in view.change.text()
    press(view, "Compare versions")
    facts = {label: cells for label, *cells in view.details.facts.rows}
    assert (facts["Size"], facts["Notes"]) == (["300", "400"], ["<b>First</b>", ""])
    assert "Type" not in facts
    view.table.selectRow(1)
    press(view, "Use these inputs")
    assert named(window, "Size").text() == "300"


def test_closing_adds_the_project_in_one_step_and_leaves_the_record_as_it_was(window, view, through_dialog):
    through_dialog("Keep this estimate")
    desk, before, similar = window.desk, view.details.facts.rows, view.details.analogues.rows
    assert "lots" in through_dialog("Close project", Effort="lots")
    assert desk.workspace.saved[0].closing is None
    assert through_dialog("Close project", Effort="9,000", Size="350") == "This adds Portal to the history."
    assert desk.model.history.frame.iloc[-1][["Project", "Size", "Effort"]].tolist() == ["Portal", 350, 9000]
    assert desk.estimate.effort != desk.workspace.saved[0].result.effort
    assert all(row in view.details.facts.rows for row in before)
    assert view.details.analogues.rows == similar
    assert view.details.chart.isVisible()
    assert "0 fell in the range" in view.details.record.text()
    desk.undo()
    assert (len(desk.workspace.history), desk.workspace.saved[0].closing) == (15, None)


def test_a_record_stays_frozen_but_its_inputs_follow_a_renamed_and_converted_column(
    qtbot, window, view, through_dialog
):
    desk = window.desk
    desk.edit("plan", plan=Plan(committed=4000))
    through_dialog("Keep this estimate")
    before = view.details.facts.rows
    desk.edit("rename", **following.renamed(desk.workspace, "Size", "Points"))
    desk.edit("convert", **following.converted(desk.workspace, "Effort", "person-days", 1 / 8))
    desk.edit("clear", project=NewProject(), plan=Plan())
    settle(qtbot, window)
    assert view.details.facts.rows == before
    press(view, "Use these inputs")
    assert (desk.workspace.project.values["Points"], desk.workspace.plan.committed) == (300, 500)
    through_dialog("Close project", Effort="450")
    assert desk.workspace.history.frame.iloc[-1][["Points", "Effort"]].tolist() == [300, 450]
    assert ["Final scope", "As estimated"] in view.details.facts.rows
    assert ["Actual effort", "3,600 hours"] in view.details.facts.rows


def test_a_lost_bid_is_recorded_and_a_deleted_record_comes_back_with_undo(window, view, through_dialog):
    assert "Give the project a name" in through_dialog("Keep this estimate", Project=" ")
    through_dialog("Keep this estimate")
    through_dialog("Close project", Result="Lost")
    assert (view.table.rows[0][4], len(window.desk.workspace.history)) == ("Lost", 15)
    press(view, "Delete")
    assert not view.table.isVisible()
    window.desk.undo()
    assert view.table.rows[0][0] == "Portal"


def test_records_show_in_the_unit_that_the_plan_shows(window, view, through_dialog):
    through_dialog("Keep this estimate")
    desk = window.desk
    desk.edit("unit", plan=desk.workspace.plan.changed(effort_unit="person-days"))
    days = desk.shown.amount(desk.estimate.effort)
    assert days.endswith("person-days")
    assert days in view.table.rows[0]
    assert ["Estimate", days] in view.details.facts.rows
