from dataclasses import replace

import pandas as pd
import pytest

from effortdesk import read_history
from effortdesk.history.columns import Kind, Role
from effortdesk.sheets.refresh import Change, refresh
from tests.sheets.files import HEADINGS, PROJECTS

FRAME = pd.DataFrame(PROJECTS, columns=HEADINGS)
EFFORT, NEW = "Effort (hours)", ["Data lake", "Batch", "EU", 600, 3, 0.1, 5000]


def changed(frame, cells):
    frame = frame.copy()
    for place, value in cells.items():
        frame.loc[place] = value
    return frame


def edited(history, cells):
    return replace(history, frame=changed(history.frame, cells).astype(history.frame.dtypes))


def test_a_sorted_source_changes_nothing():
    imported = read_history(FRAME)
    result = refresh(imported, imported, read_history(FRAME.sort_values("Project")))
    assert result.lines == []
    pd.testing.assert_frame_equal(result.history.frame, imported.frame, check_index_type=False)


def test_the_source_and_the_user_both_keep_their_changes():
    imported = read_history(FRAME)
    mine = edited(imported, {(0, "Type"): "Portal", (1, EFFORT): 1500, (11, "Region"): "NA"})
    source = changed(FRAME, {(0, EFFORT): 3200, (1, EFFORT): 1600, 12: NEW}).drop([10, 11])
    result = refresh(imported, replace(mine, left_out=frozenset({3, 10})), read_history(source))
    assert result.history.frame.loc[:1, ["Type", EFFORT]].to_numpy().tolist() == [
        ["Portal", 3200],
        ["Mobile", 1500],
    ]
    assert result.changes == (
        Change(0, "Billing portal", EFFORT, 3120.5, 3200),
        Change(1, "Café loyalty app", EFFORT, 1500, 1600, kept=True),
    )
    assert (result.added, result.removed, result.orphaned) == (
        ("Data lake",),
        ("Partner onboarding",),
        ("Survey kiosk",),
    )
    assert result.history.left_out == {3}
    assert result.history.frame.dtypes.equals(imported.frame.dtypes)
    assert refresh(result.imported, result.history, read_history(source)).lines == []


def test_a_project_added_by_hand_is_not_doubled_when_it_reaches_the_source():
    imported = read_history(FRAME)
    mine = edited(imported, {12: ["data LAKE", "Batch", None, 550, None, None, None]})
    result = refresh(imported, mine, read_history(changed(FRAME, {12: NEW})))
    assert (len(result.history), result.added, result.recognised) == (13, (), ("data LAKE",))
    assert result.history.frame.loc[12, ["Function points", EFFORT]].tolist() == [550, 5000]


def test_what_the_user_deleted_stays_deleted():
    imported = read_history(FRAME)
    columns = tuple(column for column in imported.columns if column.name != "Region")
    mine = replace(imported, frame=imported.frame.drop(index=2, columns="Region"), columns=columns)
    result = refresh(imported, mine, read_history(changed(FRAME, {(2, EFFORT): 700})))
    assert result.history.frame.shape == (11, 6)


def test_a_renamed_column_of_a_changed_kind_still_follows_the_source():
    imported = read_history(FRAME)
    codes = imported.frame["# of screens"].astype(int).astype("str")
    frame = imported.frame.assign(**{"# of screens": codes}).rename(columns={"# of screens": "Code"})
    columns = [
        replace(c, name="Code", kind=Kind.CATEGORY) if c.name == "# of screens" else c
        for c in imported.columns
    ]
    mine = replace(imported, frame=frame, columns=tuple(columns))
    result = refresh(imported, mine, read_history(changed(FRAME, {(0, "# of screens"): 23})))
    assert result.changes == (Change(0, "Billing portal", "Code", "22", "23"),)


def test_a_new_column_arrives_without_taking_a_role():
    imported = read_history(FRAME)
    source = read_history(FRAME.assign(KLOC=range(20, 8, -1)), size="KLOC")
    history = refresh(imported, imported, source).history
    assert (history.size, history.column("KLOC").role) == ("Function points", Role.INPUT)


@pytest.mark.parametrize("names", ["kept", "none", "row numbers"])
def test_a_project_is_followed_without_its_name(names):
    def history(frame):
        numbered = frame.assign(Project=range(1, len(frame) + 1))
        return read_history(
            {"kept": frame, "none": frame.drop(columns="Project"), "row numbers": numbered}[names]
        )

    source = changed(FRAME, {(4, "Project"): "Field service 2.0", (6, EFFORT): 999, -1: NEW}).sort_index()
    result = refresh(history(FRAME), history(FRAME), history(source))
    assert (len(result.added), result.removed) == (1, ())
    assert result.history.frame.loc[[4, 6, 12], EFFORT].tolist() == [5830, 999, 5000]


def test_a_heading_renamed_in_the_source_is_the_same_column():
    imported = read_history(FRAME)
    source = read_history(changed(FRAME, {12: NEW}).rename(columns={EFFORT: "Actual hours"}))
    history = refresh(imported, imported, source).history
    assert (list(history.frame), history.frame.loc[12, EFFORT]) == (HEADINGS, 5000)


@pytest.mark.parametrize("divisor", [8, 1])
def test_new_projects_follow_a_unit_that_the_user_converted_or_only_relabelled(divisor):
    imported = read_history(FRAME)
    columns = (*imported.columns[:-1], replace(imported.columns[-1], unit="person-days"))
    frame = imported.frame.assign(**{EFFORT: imported.frame[EFFORT] / divisor})
    result = refresh(
        imported, replace(imported, frame=frame, columns=columns), read_history(changed(FRAME, {12: NEW}))
    )
    assert (result.history.frame.loc[12, EFFORT], result.changes) == (5000 / divisor, ())


def test_a_project_of_a_log_is_learnt_from_once_it_finishes():
    log = pd.DataFrame({"Project": ["A", "B"], "Status": ["Done", "Open"], "Hours": [5, 7]})
    imported = read_history(log, roll_up=True)
    result = refresh(imported, imported, read_history(log.assign(Status="Done"), roll_up=True))
    assert (imported.learnable.tolist(), result.history.learnable.tolist()) == ([True, False], [True, True])
    assert result.lines == ["Changed 1 project: B."]


def test_the_first_project_without_an_end_is_not_learnt_from():
    starts = pd.date_range("2022-01-01", periods=len(FRAME), freq="MS")
    dated = FRAME.assign(Start=starts, End=starts + pd.Timedelta(days=90))
    imported = read_history(dated[:-1])
    result = refresh(imported, imported, read_history(changed(dated, {(11, "End"): pd.NaT})))
    assert result.history.learnable.tolist() == [True] * 11 + [False]


def test_a_column_that_was_empty_takes_its_kind_and_role_when_filled():
    imported = read_history(FRAME.assign(Risk=None))
    history = refresh(imported, imported, read_history(FRAME.assign(Risk=["Low", "High"] * 6))).history
    assert history.frame["Risk"].tolist() == ["Low", "High"] * 6
    assert "Risk" in history.features


def test_a_project_is_learnt_from_once_its_note_no_longer_says_running():
    imported = read_history(FRAME.assign(Notes=["Fine"] * 11 + ["Still running"]))
    result = refresh(imported, imported, read_history(FRAME.assign(Notes="Fine")))
    assert (imported.left_out, result.history.left_out) == ({11}, set())
