from datetime import date

import openpyxl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from effortdesk.estimate.plan import Adjustment, Plan, Risk
from effortdesk.estimate.planning.decision import decide
from effortdesk.estimate.project import NewProject
from effortdesk.gui.workbench import Workbench
from effortdesk.workspace import following
from effortdesk.workspace.storage import open_document, save_workspace
from tests.gui.user import named, open_history, pick, press, settle, type_into
from tests.made_up import made_up_history
from tests.planned import PROJECT, timed_history, with_screens, with_unit


@pytest.fixture
def open_plan(qtbot, window):
    def open_plan(title, history=None, plan=None, **values):
        history = history or timed_history()
        project = NewProject.typed(PROJECT | values, history)
        open_history(qtbot, window, history, method="atlm", project=project, plan=plan or Plan())
        view = window.findChild(Workbench).tabs.open("Plan")
        return view, view.tabs.open(title)

    return open_plan


def _said(page):
    return "\n".join(text.text() for text in page.findChildren(QLabel) if text.isVisible())


def _enter(page, name, text):
    field = named(page, name)
    type_into(field, text)
    QTest.keyClick(field, Qt.Key.Key_Return)


def test_a_fixed_price_bid_takes_a_rate_and_a_margin(open_plan):
    view, page = open_plan("Price")
    assert "Give a cost rate" in _said(page)
    type_into(named(page, "Cost rate"), "80")
    type_into(named(page, "Currency"), "$")
    type_into(named(page, "Margin"), "20")
    price = page.desk.estimate.plan(rate=80, margin=0.2).price.amount
    assert f"${price:,.0f}\nkeeps a margin of 20% at 80% confidence" in _said(page)
    pick(view.confidence, "90%")
    assert f"${price:,.0f}" not in _said(page)
    type_into(named(page, "Price"), "100k")
    assert "expected loss" in _said(page)


def test_unreadable_text_is_pointed_out_and_leaves_no_old_answer(open_plan):
    _, page = open_plan("Budget", plan=Plan(rate=80))
    type_into(named(page, "Budget"), "250k")
    assert "within 250,000 is" in _said(page)
    QTest.keyClicks(named(page, "Budget"), "?!")
    assert "not a sum of money" in _said(page)
    assert page.plan.budget is None
    _enter(page, "Budget", "200k")
    assert "not a sum" not in _said(page)
    assert named(page, "Budget").text() == "200,000"
    page.desk.undo()
    assert named(page, "Budget").text() == ""


def test_effort_is_typed_in_the_unit_shown_and_follows_the_working_day(qtbot, window, open_plan):
    view, page = open_plan("Budget")
    pick(view.unit, "person-days")
    _enter(page, "Effort budget", "300")
    assert page.plan.effort_budget == 2400
    _enter(page, "Hours a day", "25")
    assert "up to 24" in _said(page)
    _enter(page, "Hours a day", "6")
    settle(qtbot, window)
    assert named(page, "Effort budget").text() == "400"


def test_judgement_is_added_and_removed_from_the_keyboard(open_plan):
    _, page = open_plan("Judgement")
    for adder, texts in (
        ("Add an adjustment", ["<b>Migration", "300"]),
        ("Add a risk", ["Late", "30", "10 days"]),
    ):
        press(page, adder)
        for text in texts:
            QTest.keyClicks(page.focusWidget(), text)
            page.focusNextChild()
    assert page.plan.adjustments == (Adjustment("<b>Migration", 300),)
    assert page.plan.risks == (Risk("Late", 0.3, 80),)
    assert "the model alone says" in _said(page)
    press(page, "Add an adjustment")
    named(page, "Remove adjustment 1").click()
    assert page.plan.adjustments == (Adjustment("Adjustment 2"),)
    page.desk.undo()
    assert named(page, "Adds of adjustment 1").text() == "300"


def test_a_deadline_date_starts_from_today_and_a_short_one_is_flagged(open_plan):
    _, page = open_plan("Schedule")
    _enter(page, "Deadline", "2150-01-01")
    assert named(page, "Start").text() == date.today().isoformat()
    _enter(page, "Start", "2149-11-01")
    assert "shorter than usual" in _said(page)
    _enter(page, "Time of phase 1", "90")
    table = page.tabs.open("Phases")
    assert (
        table.rows[0][-1] == decide(page.desk.estimate, page.plan).schedule.planned.phases[0].end.isoformat()
    )
    assert page.plan.phases[0].time == 0.9
    press(page, "Use the usual phases")
    assert page.plan.phases == Plan().phases


def test_what_if_says_how_much_scope_fits(qtbot, window, open_plan):
    _, page = open_plan("What if")
    assert page.chart.chart.y.categories[0] == "Size"
    type_into(named(page, "Effort budget"), "1500")
    settle(qtbot, window)
    assert f"Size of up to {page.desk.estimate.plan(effort_budget=1500).scope.size // 10 * 10:.0f}" in _said(
        page
    )


def test_a_scenario_is_named_changed_and_removed(open_plan, answers):
    _, page = open_plan("Scenarios", with_screens(timed_history()), Screens=30)
    answers.give("ask_text", "R&D <i>")
    press(page, "Add a scenario")
    type_into(named(page, "Size in the scenario"), "150")
    assert float(named(page, "Screens in the scenario").text()) == pytest.approx(15, rel=0.05)
    assert [cells[0] for cells in page.table.rows] == ["As entered", "R&D <i>"]
    assert page.desk.workspace.project.values["Size"] == 300
    press(page, "Remove")
    assert len(page.table.rows) == 1


def test_an_empty_sheet_is_filled_in_estimated_and_exported(qtbot, window, open_plan, answers, tmp_path):
    _, page = open_plan("Many projects")
    sheet, out = tmp_path / "new.xlsx", tmp_path / "out.xlsx"
    answers.give("file_to_save", sheet, out)
    answers.give("file_to_open", sheet, sheet)
    press(page, "Save an empty sheet to fill in")
    press(page, "Open a sheet")
    settle(qtbot, window)
    assert page.answer.warning.text()
    assert not page.export.isEnabled()

    workbook = openpyxl.load_workbook(sheet)
    for cells in (("Portal", 300, "Web"), ("App", 120, "Mobile")):
        workbook.active.append(cells)
    workbook.save(sheet)
    press(page, "Open a sheet")
    settle(qtbot, window)
    assert [cells[0] for cells in page.table.rows] == ["Portal", "App"]
    press(page, "Export")
    settle(qtbot, window)
    assert openpyxl.load_workbook(out)["Projects"]["B2"].value == pytest.approx(page.portfolio.each.median[0])


def test_the_workspace_keeps_the_candidates_when_their_sheet_has_gone(
    qtbot, window, answers, open_plan, tmp_path
):
    _, page = open_plan("Many projects")
    sheet, desk = tmp_path / "new.csv", window.desk
    sheet.write_text("Project,Size,Office,Complexity,Sponsor\nPortal,300,yes,High,Bo\nApp,120,,,Al\n")
    answers.give("file_to_open", sheet, tmp_path / "missing.csv")
    press(page, "Open a sheet")
    settle(qtbot, window)
    rows = page.table.rows
    assert page.portfolio.each.median[0] == pytest.approx(
        desk.model.estimate({"Size": 300, "Office": True, "Complexity": "High"}).effort
    )
    press(page, "Open a sheet")
    settle(qtbot, window)
    assert "missing.csv" in page.answer.warning.text()
    assert page.table.isVisible()

    sheet.unlink()
    desk.edit("rename", **following.renamed(desk.workspace, "Size", "Points"))
    desk.edit("convert", **following.converted(desk.workspace, "Points", None, 10))
    save_workspace(desk.workspace, tmp_path / "bids.effortdesk")
    press(page, "Remove")
    settle(qtbot, window)
    assert not page.table.isVisible()

    desk.document.stored = desk.workspace
    window.open_document(open_document(tmp_path / "bids.effortdesk"))
    page = window.workbench.tabs.open("Plan").tabs.open("Many projects")
    settle(qtbot, window)
    assert page.table.isVisible()
    assert page.table.rows == rows
    assert "2 projects copied from new.csv" in _said(page)
    assert "Not used: Sponsor" in _said(page)


@pytest.mark.parametrize(
    "history",
    [
        with_unit(timed_history(), "Effort", "€"),
        with_unit(made_up_history(), "Effort", None),
        made_up_history(2),
    ],
    ids=["money", "no unit", "too few projects"],
)
def test_every_page_says_something_and_fits_the_window(qtbot, window, open_plan, history):
    plan = Plan(rate=80, budget=1e5, deadline=2, risks=[("Late", 0.5, 90)], scenarios={"Old": {"Pages": 1}})
    view, _ = open_plan("Budget", history, plan)
    for place in range(view.tabs.count()):
        view.tabs.setCurrentIndex(place)
        settle(qtbot, window)
        QApplication.processEvents()
        page = view.tabs.page
        assert _said(page.results) or _said(page).endswith(("Add more projects.", "in the history."))
        assert page.inputs.widget().width() <= page.inputs.viewport().width()
    assert window.width() == 1366


def test_with_no_history_the_plan_says_it_is_uncalibrated_and_asks_for_ranges(qtbot, window):
    window.start_without_history()
    settle(qtbot, window)
    size = named(window, window.desk.workspace.history.size)
    type_into(size, "20")
    view = window.workbench.tabs.open("Plan")
    page = view.tabs.open("What if")
    assert view.notice.text().startswith("Uncalibrated")
    assert "type its low, likely and high" in _said(page)
    type_into(size, "10..20..40")
    assert page.chart.isVisible()
    assert not page.no_bars.isVisible()
