"""A specialist compares all methods on Maxwell, and exports the table and a formula."""

import pytest
from openpyxl import load_workbook
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu

from effortdesk.methods.registry import METHODS
from tests.gui.user import named, pick, press, settle
from tests.public import needs_public_data


@needs_public_data
def test_a_specialist_compares_all_methods_and_exports_the_table_and_a_formula(
    qtbot, window, answers, tmp_path
):
    menu = next(menu for menu in window.findChildren(QMenu) if menu.title() == "Open e&xample")
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text().startswith("Maxwell")).trigger()
    settle(qtbot, window)
    assert len(window.desk.workspace.history) == 62

    page = window.workbench.tabs.open("Compare methods").tabs.page
    page.methods.click()
    press(page.methods.popup, "All")
    page.methods.popup.close()
    pick(page.options.protocol, "Hold-out")
    press(page, "Compare")
    settle(qtbot, window)
    listed = [row[0] for row in page.table.rows]
    assert {method.label for method in METHODS.values()} <= set(listed)
    assert page.result.verdict is not None
    assert page.table.model().headings[2:4] == ["Typical error", "Log error"]
    assert page.table.horizontalScrollBar().maximum() == 0

    answers.give("file_to_save", tmp_path / "comparison.xlsx")
    press(page, "Export to Excel")
    settle(qtbot, window)
    scores = {row[0]: row for row in load_workbook(tmp_path / "comparison.xlsx")["Scores"].values}
    for trial in page.result.trials:
        assert pytest.approx(page.result.figures[trial.name]["log_error"]) in scores[trial.label]

    page.table.selectRow(listed.index(METHODS["gp"].label))
    press(page, "Use this method")
    settle(qtbot, window)
    details = window.workbench.tabs.open("Estimate").tabs.open("Method details")
    assert named(details, "Formula").accessibleDescription() == str(window.desk.model.fitted.formula)
    press(details, "Copy for Excel")
    assert QGuiApplication.clipboard().text().startswith("=")
    answers.give("file_to_save", tmp_path / "formula.xlsx")
    press(details, "Save workbook")
    cells = [cell for row in load_workbook(tmp_path / "formula.xlsx").worksheets[0] for cell in row]
    assert str(window.desk.model.fitted.formula) in [cell.value for cell in cells]
    assert any(cell.data_type == "f" for cell in cells)
