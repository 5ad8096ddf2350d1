from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from effortdesk import wording
from effortdesk.errors import EffortDeskError, Message, Severity
from effortdesk.history import edits, looking, ranges
from effortdesk.history.columns import Kind, Role
from effortdesk.sheets.refresh import refresh
from tests.made_up import made_up_history


def entered(history, name, *texts, **how):
    return edits.set_cells(history, np.arange(len(texts)), name, texts, **how)


def with_dates(*texts):
    return entered(edits.add_column(made_up_history(len(texts)), "Start", Kind.DATE, 1), "Start", *texts)


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("Effort", "2d 4h", 20),
        ("Type", " web", "Web"),
        ("Complexity", "high", "High"),
        ("Office", "ja", True),
    ],
)
def test_typing_is_parsed_and_leaves_the_old_history_alone(name, text, value):
    history = made_up_history()
    edited = entered(history, name, text)
    assert edited.frame[name][0] == value
    assert edited.frame.dtypes.equals(history.frame.dtypes)
    pd.testing.assert_frame_equal(history.frame, made_up_history().frame)


def test_unreadable_text_names_its_first_cell():
    with pytest.raises(edits.Unreadable, match=r'"lots" is not a number.*1 more cell') as refusal:
        entered(made_up_history(), "Size", "1", "lots", "-5")
    assert (refusal.value.column, refusal.value.row) == ("Size", 1)


def test_pasted_cells_settle_each_others_notation():
    assert entered(made_up_history(), "Effort", "1.340", "2,5").frame["Effort"][0] == 1340
    assert with_dates("01/02/2024", "25/02/2024").frame["Start"][0] == pd.Timestamp("2024-02-01")
    with pytest.raises(edits.AmbiguousDates):
        with_dates("01/02/2024")


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("decimal", ".,")
def test_copied_cells_paste_back_the_same(seed, decimal, monkeypatch):
    monkeypatch.setattr(wording.MARKS, "decimal", decimal)
    history = entered(made_up_history(20, seed, gaps=0.3), "Project", "=1+1", 'The "big" one', "-x", "a;b")
    history = edits.change_unit(history, "Experience", None, 10.0 ** (4 * seed - 7) * 1.234)
    history = entered(edits.add_column(history, "Notes", Kind.TEXT, 7), "Notes", "two\nlines", "a\ttab")
    names = list(history.frame)
    text = ranges.copied(history, np.arange(20), names, headings=True)
    assert "\n=" not in text
    empty = edits.remove_projects(history, np.arange(20))
    back = ranges.pasted(empty, ranges.without_headings(ranges.block_of(text), names), np.arange(0), names)
    pd.testing.assert_frame_equal(back.frame, history.frame, rtol=1e-14, atol=0)


def test_a_spreadsheets_line_ends_blank_lines_and_stray_quotes_are_read():
    assert ranges.block_of("1\r\n\r\n3\r\n") == [["1"], [""], ["3"]]
    assert ranges.block_of('"Big" one\t2\nx\n') == [['"Big" one', "2"], ["x", ""]]


@pytest.mark.parametrize(
    ("name", "kind"),
    [("Experience", k) for k in (Kind.CATEGORY, Kind.RATING, Kind.TEXT)]
    + [("Office", k) for k in (Kind.NUMBER, Kind.CATEGORY)]
    + [("Complexity", Kind.CATEGORY), ("Type", Kind.RATING)],
)
def test_a_change_of_kind_and_back_loses_nothing(name, kind):
    history = entered(made_up_history(gaps=0.2), "Experience", "-1")
    changed = edits.change_kind(history, name, kind)
    assert changed.column(name).kind is kind
    back = edits.change_kind(changed, name, history.column(name).kind)
    pd.testing.assert_frame_equal(back.frame, history.frame)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda h: edits.change_kind(h, "Type", Kind.NUMBER), "is not a number"),
        (lambda h: edits.change_kind(h, "Effort", Kind.TEXT), "another role first"),
        (lambda h: edits.change_role(h, "Type", Role.EFFORT), "is not a number"),
        (lambda h: edits.rename_column(h, "Type", "size"), "already"),
        (lambda h: edits.add_column(h, " ", Kind.TEXT, 0), "needs a name"),
        (lambda h: edits.remove_columns(h, list(h.frame)), "at least one column"),
        (lambda h: edits.change_scale(h, "Complexity", ["Low", "High"]), '"Medium"'),
        (lambda h: ranges.pasted(h, [["1", "2"]], np.arange(1), ["Effort"]), "1 column past the last"),
    ],
)
def test_what_would_lose_data_is_refused(change, reason):
    with pytest.raises(EffortDeskError, match=reason):
        change(made_up_history())


def test_a_replaced_effort_column_never_becomes_an_input():
    history = edits.change_role(made_up_history(), "Experience", Role.EFFORT)
    assert (history.effort, history.column("Effort").role) == ("Experience", Role.AFTERWARDS)


def test_messages_follow_their_cell_and_go_once_it_is_mended():
    message = Message(Severity.WARNING, "Unreadable", "B2", "Size", 0)
    history = edits.rename_column(replace(made_up_history(), messages=(message,)), "Size", "Points")
    assert history.messages[0].column == "Points"
    assert entered(history, "Points", "5").messages == ()


@pytest.mark.parametrize("descending", [False, True])
def test_sorting_follows_the_scale_and_puts_gaps_last(descending):
    history = made_up_history(gaps=0.2)
    rows = looking.sorted_rows(history, "Complexity", np.arange(40), descending)
    order = history.frame["Complexity"].iloc[rows].fillna("?").unique().tolist()
    assert order == [*["Low", "Medium", "High"][:: -1 if descending else 1], "?"]
    by_name = looking.sorted_rows(history, "Project", np.arange(40), descending)
    assert by_name.tolist() == sorted(range(40), reverse=descending)


def test_a_year_in_a_filter_is_the_whole_year():
    history = with_dates("2022-12-31", "2023-01-01", "2023-12-31", "2024-01-01", "")
    assert looking.between(history, "Start", "2023", "2023").hidden.tolist() == [0, 3, 4]
    assert looking.between(history, "Start", "2023", "", unknown=True).hidden.tolist() == [0]
    assert looking.sorted_rows(history, "Start", np.arange(5), True).tolist() == [3, 2, 1, 0, 4]


@pytest.mark.parametrize(
    ("text", "rows"),
    [("1,250", [0, 1]), ("1250.5", [1]), ("0.667", [3]), ("0.66", [3]), ("125", [2]), ("zz", [])],
)
def test_find_takes_a_number_as_it_is_typed_or_shown(text, rows):
    history = entered(made_up_history(4), "Effort", "1250", "1250.5", "125", "0.666666")
    history = edits.remove_columns(history, history.features)
    assert (looking.find(history, np.arange(4), text) // 2).tolist() == rows


def test_a_refresh_gives_new_projects_ids_that_nothing_refers_to():
    history = made_up_history(12)
    imported = edits.remove_projects(history, np.array([11]))
    assert refresh(imported, imported, history, first_id=20).history.frame.index[-1] == 20
