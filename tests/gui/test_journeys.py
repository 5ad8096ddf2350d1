"""Three new users, each from the welcome page to what they came for. Their data is made up."""

import re

import openpyxl
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from effortdesk.gui.files.preview_dialog import PreviewDialog
from effortdesk.gui.reporting.dialog import ReportDialog
from tests.gui.user import dialog_of, named, pick, press, preview_file, settle, type_into
from tests.made_up import made_up_history
from tests.sheets.files import FIXTURES

JARGON = re.compile(
    r"MMRE|MdMRE|median|centile|quantile|variance|deviation|regression|log error|P\d0\b", re.I
)


def words_on(widget):
    return " ".join(label.text() for label in widget.findChildren(QLabel) if label.isVisible())


def key(pressed, modifier=Qt.KeyboardModifier.NoModifier):
    QApplication.processEvents()
    QTest.keyClick(QApplication.focusWidget(), pressed, modifier)


def tab_to(name):
    for _ in range(120):
        if QApplication.focusWidget().accessibleName() == name:
            return QApplication.focusWidget()
        key(Qt.Key.Key_Tab)
    raise AssertionError(f"Tab never reaches {name}")


def untidy_workbook(path):
    """14 projects under a title, with a gap, typed units, odd spelling, a cost column and a total."""
    book = openpyxl.Workbook()
    sheet = book.active
    for row in (
        ["Made-up agency: delivered work"],
        [],
        ["Job", "Kind of site", "Story points", "Hours spent", "Cost"],
    ):
        sheet.append(row)
    for n, project in enumerate(made_up_history(14).frame.itertuples()):
        hours = round(project.Effort)
        kind = project.Type.upper() if n % 4 == 0 else project.Type
        sheet.append(
            [project.Project, kind, project.Size, f"{hours} hrs" if n % 3 == 0 else hours, 70 * hours]
        )
        if n == 6:
            sheet.append([])
    sheet.append(["Total", None, None, sum(round(hours) for hours in made_up_history(14).frame["Effort"])])
    book.save(path)
    return path


def test_an_agency_makes_a_fixed_price_bid_from_the_keyboard_with_no_statistics(
    window, qtbot, answers, tmp_path
):
    control = Qt.KeyboardModifier.ControlModifier
    qtbot.waitUntil(window.isActiveWindow)
    answers.give("file_to_open", untidy_workbook(tmp_path / "jobs.xlsx"))
    key(Qt.Key.Key_Return)
    preview = dialog_of(qtbot, window, PreviewDialog)
    seen = words_on(preview)
    assert "14 projects, 14 of them to learn from" in seen
    QTest.keyClick(preview.focusWidget(), Qt.Key.Key_Return)
    settle(qtbot, window)
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    assert window.desk.workspace.history.features == ["Kind of site", "Story points"]

    QTest.keyClicks(tab_to("Project name"), "Shop")
    QTest.keyClicks(tab_to("Story points"), "250")
    QTest.keyClicks(tab_to("Kind of site"), "W")
    seen += words_on(window)
    key(Qt.Key.Key_2, control)
    tab_to(window.workbench.tabs.page.tabs.accessibleName())
    key(Qt.Key.Key_Right)
    QTest.keyClicks(tab_to("Cost rate"), "70")
    QTest.keyClicks(tab_to("Margin"), "20")
    seen += words_on(window)

    answers.give("file_to_save", tmp_path / "bid.pdf")
    key(Qt.Key.Key_P, control)
    report = dialog_of(qtbot, window, ReportDialog)
    seen += words_on(report)
    QTest.keyClick(report, Qt.Key.Key_Return)
    settle(qtbot, window)

    bid = window.desk.model.estimate({"Story points": 250, "Kind of site": "Web"}).plan(rate=70, margin=0.2)
    pages = [page.extract_text() for page in PdfReader(tmp_path / "bid.pdf").pages]
    assert f"{bid.price.amount:,.0f}" in " ".join(pages)
    assert JARGON.findall(seen + pages[0]) == []


def test_a_project_office_estimates_next_years_projects_from_a_tracker(window, qtbot, answers, tmp_path):
    preview = preview_file(qtbot, window, answers, FIXTURES / "tracker-export.csv")
    answers.give("file_to_open", FIXTURES / "attributes-only.xlsx")
    press(preview, "Add a sheet of attributes")
    settle(qtbot, window)
    assert "Size: Function points" in preview.basis.text()
    press(preview, "Import")
    settle(qtbot, window)
    assert window.desk.workspace.history.frame["Effort (hours)"].max() == 12_460

    book = openpyxl.Workbook()
    book.active.append(["Project", "Type", "Function points"])
    for n in range(20):
        book.active.append([f"Next {n + 1}", ("Web", "Mobile")[n % 2], 100 + 30 * n])
    book.save(tmp_path / "next-year.xlsx")
    window.menus.actions["Estimate many projects"].trigger()
    page = window.workbench.tabs.page.tabs.page
    answers.give("file_to_open", tmp_path / "next-year.xlsx")
    press(page, "Open a sheet")
    settle(qtbot, window)
    answers.give("file_to_save", tmp_path / "estimates.xlsx")
    press(page, "Export")
    settle(qtbot, window)
    names = {row[0] for sheet in openpyxl.load_workbook(tmp_path / "estimates.xlsx") for row in sheet.values}
    assert {f"Next {n + 1}" for n in range(20)} <= names


def test_a_start_up_with_no_history_gets_a_first_figure(window, qtbot):
    press(window.welcome, "Start with no history")
    settle(qtbot, window)
    form, headline = window.workbench.form, window.workbench.tabs.page.headline
    type_into(named(form, "Function points"), "300")
    nominal = window.desk.estimate
    assert headline.effort.text().endswith("person-months")
    assert headline.record.text().startswith("Uncalibrated")
    assert nominal.quantile(0.9) > 4 * nominal.quantile(0.1)

    qtbot.waitUntil(window.isActiveWindow)
    form.focus("Familiarity")
    assert form.explanation.isVisible()
    pick(form.fields["Familiarity"].select, form.fields["Familiarity"].column.levels[0])
    assert window.desk.estimate.effort > nominal.effort


def test_the_next_project_keeps_the_rates_and_nothing_of_the_last_bid(window, qtbot):
    press(window.welcome, "Start with no history")
    desk = window.desk
    plan = desk.workspace.plan.changed(rate=70, price=9e5, risks=[("Late API", 0.3, 4)], deadline=6)
    desk.edit("bid", plan=plan, report=desk.workspace.report.client(company="Us", scope="Their secret"))
    press(window.workbench.form, "Clear")
    assert desk.workspace.plan == type(plan)(rate=70)
    assert (desk.workspace.report.company, desk.workspace.report.scope) == ("Us", "")
