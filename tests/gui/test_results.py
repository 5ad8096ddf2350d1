from dataclasses import replace

from PySide6.QtGui import QGuiApplication

from effortdesk.estimate.project import NewProject
from effortdesk.workspace.document import Document, Workspace
from tests.gui.user import open_history, press, settle
from tests.made_up import made_up_history

PROJECT = NewProject("Claims", {"Size": 330.0, "Type": "Mobile"})
ENDLESS = {"method": "gwo-abe", "settings": {"iterations": 100_000}}


def test_the_selected_analogue_stands_beside_the_new_project(window, qtbot):
    desk = open_history(qtbot, window, made_up_history(), project=PROJECT)
    similar = window.workbench.tabs.page.similar
    similar.table.selectRow(2)
    third = desk.workspace.history.frame.loc[desk.estimate.analogues.index[2]]
    assert similar.beside.rows[0][:3] == ["Size", "330", f"{third['Size']:.0f}"]
    similar.table.copy()
    assert QGuiApplication.clipboard().text().splitlines()[1].startswith(f"3\t{third['Project']}\t")


def test_an_analogue_is_ruled_out_with_a_reason(window, qtbot, answers):
    desk = open_history(qtbot, window, made_up_history(), project=PROJECT)
    similar, best = window.workbench.tabs.page.similar, desk.estimate.analogues.index[0]
    answers.give("ask_text", "Outsourced")
    press(similar, "Rule out")
    settle(qtbot, window)
    assert desk.model.ruled_out == {best: "Outsourced"}
    assert best not in desk.estimate.analogues.index
    assert similar.ruled_out.text() == "1 ruled out"


def test_the_estimate_and_analogues_show_before_the_range(window, qtbot):
    desk = open_history(qtbot, window, made_up_history(), project=PROJECT)
    results, seen = window.workbench.tabs.page, []
    desk.changed.connect(
        lambda: desk.stale or seen.append((len(results.similar.table.rows), results.headline.budget.text()))
    )
    desk.edit("method", method="gwo-abe")
    settle(qtbot, window)
    assert seen[0] == (10, "")
    assert seen[-1][1].startswith("finish within")


def test_stop_ends_a_run_and_marks_the_old_figures_as_out_of_date(window, qtbot):
    desk = open_history(qtbot, window, made_up_history(), project=PROJECT)
    desk.edit("method", **ENDLESS)
    qtbot.waitUntil(window.workbench.convergence.isVisible, timeout=30_000)
    press(window.status, "Stop")
    assert not window.tasks.busy
    assert "out of date" in window.workbench.tabs.page.notice.text()
    assert desk.model.method.name == "recommended"


def test_closing_during_a_run_is_clean(window, qtbot):
    window.open_document(Document(Workspace(made_up_history(), **ENDLESS), "Test"))
    qtbot.waitUntil(window.workbench.convergence.isVisible, timeout=30_000)
    assert window.close()
    assert not window.tasks.busy


def test_too_few_projects_says_what_to_do(window, qtbot):
    open_history(qtbot, window, made_up_history(2))
    assert "Add more projects" in window.workbench.tabs.page.empty.text()


def test_drivers_and_second_opinions_are_a_click_away(window, qtbot):
    open_history(qtbot, window, made_up_history(12, size_unit="story points"), project=PROJECT)
    tabs = window.workbench.tabs.page.tabs
    assert {row[0] for row in tabs.open("Drivers").table.rows} >= {"Size"}
    opinions = tabs.open("Second opinions")
    settle(qtbot, window)
    assert len(opinions.table.rows) == 5
    assert all(row[2].endswith("%") for row in opinions.table.rows)


def test_a_mistyped_effort_leads_to_its_cell(window, qtbot):
    history = made_up_history(60)
    frame = history.frame.copy()
    frame.loc[7, "Effort"] *= 10
    open_history(qtbot, window, replace(history, frame=frame))
    assert window.messages.text.text().startswith("Made-up 8 took")
    press(window.messages, "Show me")
    assert window.workbench.tabs.title == "History"
