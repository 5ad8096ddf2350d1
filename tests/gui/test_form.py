import pandas as pd
import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit

import effortdesk
from effortdesk.methods.registry import METHODS
from tests.gui.user import named, open_history, pick, press, settle, type_into
from tests.made_up import made_up_history


def in_the_dialog(act):
    """Do something in the next modal dialog."""
    QTimer.singleShot(0, lambda: act(QApplication.activeModalWidget()))


def test_the_results_follow_each_edit_without_fitting_again(window, qtbot):
    desk = open_history(qtbot, window, made_up_history())
    model, form, headline = desk.model, window.workbench.form, window.workbench.tabs.page.headline
    type_into(form.fields["Size"].line, "330")
    pick(form.fields["Type"].select, "Mobile")
    pick(form.fields["Office"].select, "No")
    assert desk.model is model
    assert not desk.working
    expected = model.estimate({"Size": 330, "Type": "Mobile", "Office": False})
    assert headline.effort.text() == desk.shown.amount(expected.effort)
    pick(headline.confidence, "9 in 10")
    assert headline.budget.text() == f"finish within {desk.shown.amount(expected.quantile(0.9))}"


def test_size_leads_and_an_idle_column_comes_late(window, qtbot):
    open_history(qtbot, window, made_up_history(120))
    order = list(window.workbench.form.fields)
    assert (order[0], order[-1]) == ("Size", "Office")


def test_text_in_a_number_field_is_pointed_out_and_kept(window, qtbot):
    desk = open_history(qtbot, window, made_up_history())
    size = window.workbench.form.fields["Size"]
    type_into(size.line, "<b>lots")
    type_into(window.workbench.form.fields["Experience"].line, "3")
    assert "not a number" in size.hint.text()
    assert size.hint.textFormat() is Qt.TextFormat.PlainText
    assert size.line.text() == "<b>lots"
    assert desk.estimate.project.values == {"Experience": 3}


def test_a_long_complaint_is_shown_whole(window, qtbot):
    open_history(qtbot, window, made_up_history())
    for field in window.workbench.form.fields["Size"], window.workbench.form.fields["Experience"]:
        type_into(field.line, "500..200")
        hint = field.hint
        assert hint.heightForWidth(hint.width()) >= 2 * hint.fontMetrics().height()
        qtbot.waitUntil(lambda hint=hint: hint.height() >= hint.heightForWidth(hint.width()))


def test_going_to_a_hidden_form_shows_it(window, qtbot):
    open_history(qtbot, window, made_up_history())
    window.menus.actions["Show or hide the form"].trigger()
    window.menus.actions["Go to the form"].trigger()
    assert window.workbench.sizes()[0] > 0


def test_typing_is_undone_a_field_at_a_time(window, qtbot):
    desk = open_history(qtbot, window, made_up_history())
    fields = window.workbench.form.fields
    type_into(fields["Size"].line, "330")
    type_into(fields["Experience"].line, "12")
    window.menus.actions["Undo"].trigger()
    assert (fields["Size"].line.text(), fields["Experience"].line.text()) == ("330", "")
    window.menus.actions["Redo"].trigger()
    assert desk.estimate.project.values == {"Size": 330, "Experience": 12}


def test_a_new_category_can_be_named(window, qtbot, answers):
    open_history(qtbot, window, made_up_history())
    answers.give("ask_text", "Kiosk")
    pick(window.workbench.form.fields["Type"].select, "Something new…")
    assert window.workbench.form.fields["Type"].select.currentText() == "Kiosk"
    assert 'No past project has Type "Kiosk"' in window.workbench.tabs.page.headline.caution.text()


def test_a_number_can_be_a_low_a_likely_and_a_high(window, qtbot):
    desk = open_history(qtbot, window, made_up_history())

    def fill(dialog):
        for name, text in (("Low", "200"), ("Likely", "300"), ("High", "500")):
            type_into(named(dialog, name, QLineEdit), text)
        press(dialog, "OK")

    in_the_dialog(fill)
    qtbot.waitUntil(window.isActiveWindow)
    window.workbench.form.focus("Size")
    qtbot.keyClick(window.focusWidget(), Qt.Key.Key_Down, Qt.KeyboardModifier.AltModifier)
    assert desk.workspace.project.values == {"Size": (200, 300, 500)}
    before = desk.estimate.quantile(0.9)
    pick(window.workbench.form.stage, "First idea")
    assert desk.estimate.quantile(0.9) > before


@pytest.mark.parametrize(("unit", "size"), [("story points", 37), ("LOC", 37 * 53), ("KLOC", 1.96)])
def test_a_size_can_be_built_from_a_feature_list(window, qtbot, unit, size):
    desk = open_history(qtbot, window, made_up_history(size_unit=unit))

    def paste(dialog):
        named(dialog, "Features", QPlainTextEdit).setPlainText("Sign-in S\nSearch M\nPayments L\nExport L")
        press(dialog, "OK")

    press(window, "Work it out")
    menu = QApplication.activePopupWidget()
    menu.close()
    in_the_dialog(paste)
    menu.actions()[0].trigger()
    assert desk.workspace.project.values == {"Size": size}


def test_the_panel_shows_only_the_parameters_that_matter(window, qtbot):
    desk = open_history(qtbot, window, made_up_history(), method="abe")
    panel = window.workbench.method
    qtbot.mouseClick(panel.toggle, Qt.MouseButton.LeftButton)
    assert not panel.editors["iterations"].isVisible()
    pick(panel.editors["weighting"].input, "Set by you")
    type_into(named(panel, "Weight of Office"), "0")
    type_into(panel.editors["k"].input, "5")
    assert desk.stale
    assert not window.workbench.tabs.page.content.isEnabled()
    settle(qtbot, window)
    assert (desk.model.settings["k"], desk.model.relevance["Office"]) == (5, 0)
    press(panel, "As published")
    assert (panel.editors["k"].input.text(), panel.editors["weighting"].input.value) == ("3", "equal")


def test_every_method_has_a_panel_and_either_estimates_or_says_what_it_needs(window, qtbot):
    desk = open_history(qtbot, window, made_up_history(10, size_unit="story points"))
    panel, results = window.workbench.method, window.workbench.tabs.page
    qtbot.mouseClick(panel.toggle, Qt.MouseButton.LeftButton)
    results.tabs.open("Method details")
    for method in METHODS.values():
        pick(panel.choice, method.label)
        assert set(panel.editors) == {parameter.name for parameter in method.parameters}
        desk.run()
        qtbot.waitUntil(lambda: not desk.stale or desk.problem is not None, timeout=30_000)
        if desk.problem:
            assert "KLOC" in results.empty.text()
        else:
            assert results.headline.effort.text().endswith(" hours")


@pytest.mark.parametrize(("screens", "hint"), [([5, 9, 7], "history: 5 to 9"), ([5, 5, 5], "history: 5")])
def test_a_field_gives_the_span_of_the_history(window, qtbot, screens, hint):
    frame = pd.DataFrame({"Size": [100, 200, 300], "Screens": screens, "Effort": [700, 1900, 2600]})
    open_history(qtbot, window, effortdesk.read_history(frame, inputs=["Screens"]))
    assert window.workbench.form.fields["Screens"].hint.text() == hint
