from dataclasses import replace
from itertools import combinations

import openpyxl
import pytest
from PySide6.QtGui import QGuiApplication, QTextDocumentFragment

from effortdesk.estimate.project import NewProject
from effortdesk.gui.details.formula import FormulaDetails
from effortdesk.gui.details.formula_tree import FormulaTree
from effortdesk.history.table import History
from tests.gui.user import named, open_history, pick, press, settle
from tests.made_up import made_up_history

ODD_NAME = "<b>R&D</b>"


@pytest.fixture
def view(qtbot, window):
    history = made_up_history(40)
    columns = tuple(replace(each, name=ODD_NAME) if each.name == "Size" else each for each in history.columns)
    history = History(history.frame.rename(columns={"Size": ODD_NAME}), columns)
    project = NewProject(values={ODD_NAME: 300.0})
    desk = open_history(qtbot, window, history, method="gp", settings={"generations": 15}, project=project)
    view = FormulaDetails(desk)
    qtbot.addWidget(view)
    view.show()
    return view


def shown(view):
    return QTextDocumentFragment.fromHtml(named(view, "Formula").text()).toPlainText()


def test_choosing_a_size_puts_that_formula_in_use_until_it_is_undone(qtbot, window, view):
    sizes, best, before = named(view, "Formula in use"), shown(view), view.desk.estimate.effort
    assert "(default)" in sizes.currentText()
    assert ODD_NAME in best
    assert "Complexity" in best

    pick(sizes, sizes.itemText(0))
    settle(qtbot, window)
    assert [each.label for each in view.desk.model.fitted.formula.inputs] == [ODD_NAME]
    assert "Complexity" not in shown(view)
    assert view.desk.estimate.effort != before

    view.desk.undo()
    settle(qtbot, window)
    assert shown(view) == best


def test_the_tree_shows_every_input_and_no_box_covers_another(view):
    pick(named(view, "Show as"), "Tree")
    tree = named(view, "Formula as a tree").findChild(FormulaTree)
    assert {each.label for each in view.desk.model.fitted.formula.inputs} <= {box.text for box in tree.boxes}
    assert not any(a.frame.intersects(b.frame) for a, b in combinations(tree.boxes, 2))
    assert all(tree.rect().contains(box.frame.toRect()) for box in tree.boxes)
    assert tree.grab().toImage().allGray() is False


def test_the_formula_is_copied_and_saved_with_the_project_in_the_form(view, answers, tmp_path):
    said = []
    view.desk.said.connect(said.extend)
    press(view, "Copy")
    assert QGuiApplication.clipboard().text().startswith(str(view.desk.model.fitted.formula))
    press(view, "Copy for Excel")
    assert QGuiApplication.clipboard().text().startswith("=")
    assert f"{ODD_NAME} in B1" in said[-1].text

    answers.give("file_to_save", tmp_path / "formula.xlsx")
    press(view, "Save workbook")
    rows = openpyxl.load_workbook(tmp_path / "formula.xlsx")["Formula"].values
    assert (ODD_NAME, 300) in [row[:2] for row in rows]
