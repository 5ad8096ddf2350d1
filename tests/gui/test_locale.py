import re
from dataclasses import fields
from datetime import date

import pytest
from PySide6.QtCore import QLocale, Qt
from PySide6.QtTest import QTest

from effortdesk import wording
from effortdesk.estimate.planning.entry import read_day
from effortdesk.gui import app, typed_dates
from effortdesk.gui.plan.formats import DEADLINE
from effortdesk.history import edits
from effortdesk.history.columns import Kind, Role
from tests.gui.user import named, open_history, type_into
from tests.made_up import made_up_history


@pytest.fixture(autouse=True)
def _marks_are_put_back(monkeypatch):
    for mark in fields(wording.MARKS):
        monkeypatch.setattr(wording.MARKS, mark.name, getattr(wording.MARKS, mark.name))


def test_numbers_are_typed_and_shown_as_in_germany(window, qtbot):
    app.use_locale(QLocale("de_DE"))
    desk = open_history(qtbot, window, made_up_history())
    type_into(window.workbench.form.fields["Size"].line, "1.500")
    type_into(window.workbench.form.fields["Experience"].line, "2,5")
    assert desk.workspace.project.values == {"Size": 1500, "Experience": 2.5}
    assert re.fullmatch(r"\d+\.\d00 hours", window.workbench.tabs.page.headline.effort.text())


@pytest.mark.parametrize(("locale", "text"), [("de_DE", "1.000"), ("en_GB", "1,000")])
def test_a_parameter_takes_a_thousands_mark(window, qtbot, locale, text):
    app.use_locale(QLocale(locale))
    desk = open_history(qtbot, window, made_up_history(12), method="gwo-abe", settings={"iterations": 2})
    window.workbench.method.toggle.click()
    type_into(window.workbench.method.editors["iterations"].input, text)
    assert desk.workspace.settings["iterations"] == 1000


first_of_march = pytest.mark.parametrize(
    ("locale", "text"), [("de_DE", "01.03.2027"), ("en_GB", "01/03/2027"), ("en_US", "3/1/2027")]
)


@first_of_march
def test_a_date_is_typed_as_it_is_shown(window, qtbot, locale, text):
    app.use_locale(QLocale(locale))
    history = edits.change_role(
        edits.add_column(made_up_history(12), "Start", Kind.DATE, 0), "Start", Role.DATE
    )
    desk = open_history(qtbot, window, history)
    line = window.workbench.form.fields["Start"].line
    type_into(line, text)
    assert desk.workspace.project.values == {"Start": "2027-03-01"}
    desk.undo()
    desk.redo()
    assert line.text() == text

    view = window.workbench.tabs.open("History")
    assert view.commands.enter(0, 0, text)
    assert desk.workspace.history.frame["Start"].iloc[0].date() == date(2027, 3, 1)
    cell = view.cells.index(0, 0)
    assert cell.data() == cell.data(Qt.ItemDataRole.EditRole) == text


@first_of_march
def test_a_plans_dates_are_typed_as_they_are_shown(window, qtbot, locale, text):
    app.use_locale(QLocale(locale))
    desk = open_history(qtbot, window, made_up_history(12))
    page = window.workbench.tabs.open("Plan").tabs.open("Schedule")
    typed = {"Start": text, "Deadline": text.replace("2027", "2028")}
    for name, words in typed.items():
        type_into(named(page, name), words)
        QTest.keyClick(named(page, name), Qt.Key.Key_Return)
    assert (desk.workspace.plan.start, desk.workspace.plan.deadline) == ("2027-03-01", "2028-03-01")
    assert {name: named(page, name).text() for name in typed} == typed


def test_a_date_in_a_field_reads_back_the_same_in_every_locale():
    everywhere = QLocale.Language.AnyLanguage, QLocale.Script.AnyScript, QLocale.Country.AnyCountry
    for locale in QLocale.matchingLocales(*everywhere):
        app.use_locale(locale)
        for day in ("2027-03-01", "2024-12-31"):
            assert read_day(typed_dates.from_user(typed_dates.for_user(day)), "Start") == day, locale.name()
            assert DEADLINE.read(DEADLINE.write(day), "Deadline") == day, locale.name()
