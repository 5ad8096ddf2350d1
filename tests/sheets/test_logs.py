import pandas as pd
import pytest

from effortdesk import EffortDeskError, read_history
from effortdesk.history.columns import Role
from tests.public import FOLDER, entry, needs_public_data
from tests.sheets.files import FIXTURES, PROJECTS, finished_rows, said, text_file, workbook

ATTRIBUTES = FIXTURES / "attributes-only.xlsx"
JIRA = """Issue key,Issue Type,Project name,Status,Created,Custom field (Story Points),Time Spent
A-1,Story,Alpha,Done,2024-01-02,5,36000
A-2,Story,Alpha,Done,2024-01-05,3,7200
A-3,Story,Alpha,Done,2024-04-01,8,3600
B-1,Story,Beta,Done,2024-02-01,2,3600
B-2,Story,Beta,In Progress,2024-02-01,13,7200
C-1,Story,Gamma,Cancelled,2024-03-01,1,3600
"""


def efforts(history):
    return dict(zip(history.names, history.frame[history.effort], strict=True))


@pytest.mark.parametrize("name", ["tracker-export.csv", "timesheet.csv"])
def test_a_log_rolls_up_and_joins_to_the_reference(name):
    assert efforts(read_history(FIXTURES / name)) == {project[0]: project[-1] for project in PROJECTS}
    for history in (
        read_history(FIXTURES / name, join=ATTRIBUTES),
        read_history(ATTRIBUTES, join=FIXTURES / name),
    ):
        assert finished_rows(history) == PROJECTS
        assert history.features == ["Type", "Region", "Function points", "# of screens", "Reuse share"]


def test_only_scope_from_the_start_is_an_input_and_only_finished_projects_count(tmp_path):
    history = read_history(text_file(tmp_path, JIRA))
    assert history.features == ["Story points at start", "Items at start"]
    assert history.frame.loc[0, [history.size, "Story points at end", history.effort]].tolist() == [8, 16, 13]
    assert history.frame["Status"].tolist() == ["Finished", "Running", "Cancelled"]
    assert history.learnable.tolist() == [True, False, False]


def test_a_size_from_the_bid_is_preferred_and_names_that_do_not_match_are_listed(tmp_path):
    bids = workbook(tmp_path, [["Project", "Size"], ["ALPHA", 10], ["Betta", 20], ["Gamma", 5]])
    history = read_history(text_file(tmp_path, JIRA.replace("In Progress", "Done")), join=bids)
    assert history.size == "Size"
    assert '"Beta" (is it "Betta"?)' in said(history)
    assert history.names[history.learnable].tolist() == ["ALPHA"]


def test_attributes_may_be_a_sheet_of_the_same_workbook(tmp_path):
    log = [["Date", "Project", "Hours"], *(["2024-01-02", name, 4] for name in "AABB")]
    path = workbook(tmp_path, log, Bids=[["Project", "Size"], ["B", 2], ["A", 1]])
    assert read_history(path, join_sheet="Bids").frame["Size"].tolist() == [2, 1]


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("Issue key,Issue Type,Project,Σ Time Spent\nA-1,Story,A,7200\nA-2,Sub-task,A,3600\n", {}, {"A": 2}),
        ("Issue key,Project,Time Spent\nA-1,A,1d 1h\nA-2,A,1w\n", {"hours_per_day": 7}, {"A": 43}),
        ("Issue key,Project,Time Spent\nA-1,A,57600\n", {"effort_unit": "person-days"}, {"A": 2}),
        ("ID,Work Item Type,Team Project,Effort,Completed Work\n1,Bug,A,5,3\n2,Task,A,8,4\n", {}, {"A": 7}),
        ("Issue Key,Hours,Work date,Project Name\nA-1,8,2024-01-02,A\nA-1,8,2024-01-02,A\n", {}, {"A": 16}),
        (
            "Date,Client,Project,Task,Hours\n2024-01-02,X,Site,Build,1\n2024-01-02,Y,Site,Build,2\n",
            {},
            {"Site (X)": 1, "Site (Y)": 2},
        ),
        ("Datum;Projekt;Stunden\n1.2.2024;A;1,5\n2.2.2024;A;-0,5\n3.2.2024;A;2\n", {}, {"A": 3}),
        ("Area,Mins\nA,90\nA,30\n", {"roll_up": "Area", "effort": "Mins"}, {"A": 2}),
        (
            "Issue key,Project,Epic Link,Parent,Time Spent\nA-1,A,E,,3600\nA-2,A,,A-1,3600\nA-3,A,F,,3600\n",
            {"roll_up": "Epic Link"},
            {"E": 2, "F": 1},
        ),
    ],
)
def test_each_tracker_is_read_in_its_own_way(tmp_path, text, options, expected):
    assert efforts(read_history(text_file(tmp_path, text), **options)) == pytest.approx(expected)


def test_a_tracker_with_one_project_asks_what_the_projects_are(tmp_path):
    path = text_file(tmp_path, "Issue key,Project,Epic Link,Time Spent\nA-1,A,E,3600\nA-2,A,F,3600\n")
    with pytest.raises(EffortDeskError, match='--roll-up "Epic Link"'):
        read_history(path)


def test_work_up_to_the_end_of_a_timesheet_or_after_the_cut_off_is_still_running(tmp_path):
    months = {"A": (1, 2), "B": (3, 7), "C": (6, 11)}
    lines = [f"2024-{month:02}-15,{name},8\n" for name, pair in months.items() for month in pair]
    path = text_file(tmp_path, "Date,Project,Hours\n" + "".join(lines))
    assert read_history(path).finished.tolist() == [True, True, False]
    assert read_history(path, cut_off="2024-06-30").finished.tolist() == [True, False, False]
    assert read_history(path, cut_off="2024-12-31").finished.all()


def test_releases_of_a_few_products_are_not_taken_for_a_timesheet(tmp_path):
    lines = [f"2024-01-0{n},{'AB'[n % 2]},{n * 7 % 5},{n * 3 % 7},{n}0\n" for n in range(1, 9)]
    assert (
        len(read_history(text_file(tmp_path, "Date,Project,Screens,Reports,Hours\n" + "".join(lines)))) == 8
    )


def test_a_frame_is_rolled_up_only_on_request():
    frame = pd.read_csv(FIXTURES / "timesheet.csv")
    assert (len(read_history(frame)), len(read_history(frame, roll_up=True))) == (24, 12)
    assert len(read_history(FIXTURES / "timesheet.csv", roll_up=False)) == 24


def test_a_task_with_a_row_for_each_developer_counts_once(tmp_path):
    path = text_file(
        tmp_path, "Task number,Project,Estimate,Actual hours\n1,A,4,5\n1,A,4,5\n2,A,2,3\n3,B,1,2\n"
    )
    assert read_history(path).learnable.tolist() == [True, False, True, True]
    history = read_history(path, roll_up=True)
    assert efforts(history) == {"A": 8, "B": 2}
    assert history.column("Estimates at end").role is Role.AFTERWARDS


@needs_public_data
@pytest.mark.parametrize(("by", "count"), [("ProjectCode", 20), ("TaskNumber", 10_266)])
def test_the_sip_log_adds_up(by, count):
    history = read_history(FOLDER / entry("sip")["file"], roll_up=by)
    assert (len(history), round(history.frame[history.effort].sum())) == (count, 95_002)
