from datetime import date, timedelta

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from effortdesk.errors import EffortDeskError
from effortdesk.history.columns import Column, Kind, Role
from effortdesk.history.new_projects import parse_projects
from effortdesk.history.parsing import parse_value
from effortdesk.history.units import WorkTime
from effortdesk.wording import MARKS
from tests.made_up import made_up_history

NUMBER, DAY = Column("Screens", Kind.NUMBER, missing_codes=(-1.0,)), Column("Start", Kind.DATE)
HOURS = Column("Effort", Kind.NUMBER, Role.EFFORT, "hours")
RATING = Column("cplx", Kind.RATING, levels=("vl", "l", "n", "h", "vh", "xh"))


@pytest.mark.parametrize(
    ("raw", "column", "value"),
    [
        ("1,500", NUMBER, 1500),
        ("1,5", NUMBER, 1.5),
        ("1.234,5", NUMBER, 1234.5),
        ("1'234.5", NUMBER, 1234.5),
        ("1\u202f234", NUMBER, 1234),
        ("1,23,456", NUMBER, 123456),
        ("(12)", NUMBER, -12),
        ("−3", NUMBER, -3),
        ("1.2E+3", NUMBER, 1200),
        ("43.5%", NUMBER, 0.435),
        ("12 screens", NUMBER, 12),
        ("~2k", NUMBER, 2000),
        (np.int64(7), NUMBER, 7),
        ("$1,200.50", Column("Cost", Kind.NUMBER, unit="$"), 1200.5),
        ("1.200,50 €", Column("Cost", Kind.NUMBER, unit="€"), 1200.5),
        ("$1,200", Column("Budget", Kind.NUMBER), 1200),
        ("2w 1d 4h 30m", HOURS, 92.5),
        ("3 person-months", HOURS, 456),
        ("12:30", HOURS, 12.5),
        (timedelta(days=2), HOURS, 48),
        ("18 months", Column("Experience", Kind.NUMBER, unit="years"), 1.5),
        ("2500 LOC", Column("Size", Kind.NUMBER, unit="KLOC"), 2.5),
        ("Very High", RATING, "vh"),
        ("Oui", Column("Regulated", Kind.YES_NO), True),
        (0.0, Column("Regulated", Kind.YES_NO), False),
        ("NA", Column("Region", Kind.CATEGORY), "NA"),
    ],
)
def test_a_value_is_read_as_its_writer_meant(raw, column, value):
    assert parse_value(raw, column) == (pytest.approx(value) if column.kind is Kind.NUMBER else value)


@pytest.mark.parametrize(
    "raw", ["", " ", None, np.nan, pd.NA, pd.NaT, "n/a", "NA", "?", "TBD", "#DIV/0!", -1, "-1"]
)
def test_marks_for_unknown_are_unknown(raw):
    assert parse_value(raw, NUMBER) is None


@pytest.mark.parametrize(
    ("raw", "column"),
    [
        ("lots", NUMBER),
        ("10-20", NUMBER),
        ("1,2,3", NUMBER),
        ("3 days", NUMBER),
        ("inf", NUMBER),
        ("1e999", NUMBER),
        ("-5", HOURS),
        ("$40", HOURS),
        ("£40", Column("Cost", Kind.NUMBER, unit="$")),
        ("enormous", RATING),
        ("31/02/2024", DAY),
        ("01/02/2024", DAY),
    ],
)
def test_a_refusal_names_the_column_and_the_text(raw, column):
    with pytest.raises(EffortDeskError) as refusal:
        parse_value(raw, column)
    assert str(refusal.value).startswith(f'{column.name}: "{raw}"')


@pytest.mark.parametrize(
    "raw",
    [
        "2024-03-25",
        "25/03/2024",
        "3/25/24",
        "25.3.2024",
        "25/Mar/24 12:44 PM",
        "March 25th, 2024",
        "25. März 2024",
        "25 de marzo de 2024",
        "Mon, 25 Mar 2024",
        "2024-03-25T09:00:00+02:00",
        45376,
        20240325,
        date(2024, 3, 25),
    ],
)
def test_dates_in_any_usual_spelling(raw):
    assert parse_value(raw, DAY) == pd.Timestamp(2024, 3, 25)


def test_a_typed_comma_follows_the_locale(monkeypatch):
    monkeypatch.setattr(MARKS, "decimal", ",")
    assert [parse_value(text, NUMBER) for text in ("1,500", "1.500", "1.5")] == [1.5, 1500, 1.5]


def test_the_working_day_is_a_setting():
    assert parse_value("2d", HOURS, WorkTime(hours_per_day=7.5)) == 15


def test_spellings_of_a_category_are_one():
    column = Column("Type", Kind.CATEGORY)
    assert {parse_value(raw, column) for raw in (1, 1.0, "1", " 1.0")} == {"1"}
    assert parse_value(" back  END", column, levels=["Web", "Back end"]) == "Back end"


@given(st.integers(0, 10**11), st.sampled_from([",.", ".,", " ,", "'."]))
def test_a_written_number_reads_back(cents, marks):
    text = f"{cents / 100:,.2f}".translate(str.maketrans(",.", marks))
    assert parse_value(text, NUMBER) == cents / 100


@given(st.text() | st.text("0123456789.,-:/ %$ehkm(", max_size=12) | st.floats(), st.sampled_from(Kind))
def test_anything_is_read_or_refused_in_words(raw, kind):
    try:
        value = parse_value(raw, Column("Any", kind, levels=("Low", "High")))
    except EffortDeskError as error:
        value = str(error)
        assert value.startswith("Any: ")
    assert value is None or isinstance(value, str | bool | pd.Timestamp) or np.isfinite(value)


def test_new_projects_take_the_types_and_spellings_of_the_history():
    history = made_up_history()
    raw = {
        "size": ["1,200", 30],
        "Type": ["WEB", 7.0],
        "Experience": [-1, 2],
        "Effort": [1, 2],
        "Extra": [1, 2],
    }
    parsed = parse_projects(pd.DataFrame(raw, index=["b", "b"]), history)
    assert list(parsed.index) == ["b", "b"]
    assert parsed.fillna(0).to_dict("list") == {
        "Size": [1200, 30],
        "Type": ["Web", "7"],
        "Experience": [0, 2],
    }
    assert parsed.dtypes.equals(history.frame.dtypes[parsed.columns])


def test_a_bad_cell_among_new_projects_is_located():
    with pytest.raises(EffortDeskError, match='New project 2, Size: "big"'):
        parse_projects(pd.DataFrame({"Size": [3, "big"]}), made_up_history())


@pytest.mark.parametrize(("text", "count"), [("3 people", 3), ("12x", 12), ("8 pts", 8), ("2 FTE", 2)])
def test_a_count_is_not_taken_for_a_time(text, count):
    assert parse_value(text, Column("Team", Kind.NUMBER)) == count
    with pytest.raises(EffortDeskError, match="is not a number in hours"):
        parse_value(text, Column("Effort", Kind.NUMBER, Role.EFFORT, "hours"))
