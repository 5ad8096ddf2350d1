"""Made-up logs from timesheets and trackers that have no rule of their own."""

from datetime import date

import pytest

from effortdesk import EffortDeskError, read_history
from tests.sheets.company import HOURS, NAMES, ROWS, csv_file, learnt
from tests.sheets.files import said

ENTRIES = [
    {
        "project": name,
        "code": 100 + n,
        "key": f"P{n}-{k}",
        "day": date(2024, 1 + k, 15 + n),
        "person": ["Ann", "Bo"][k],
        "hours": hours,
        "seconds": 3600 * hours,
        "so_far": [points, whole][k],
        "whole": whole,
        "approval": "Invoiced" if n < 4 else "Approved",
        "twin": "Website" if n < 2 else name,
    }
    for n, (name, _, points, whole) in enumerate(ROWS)
    for k, hours in enumerate((points, whole - points))
]


def log(folder, headings, row, *more):
    return csv_file(folder, [headings.split(","), *(row.format(**e).split(",") for e in ENTRIES), *more])


@pytest.mark.parametrize(
    ("headings", "row"),
    [
        ("Datum,Mitarbeiter,Projekt,Dauer", "{day},{person},{project},{hours}:00"),
        ("Buchungsdatum,Name,Projektbezeichnung,Arbeitszeit", "{day},{person},{project},{hours}"),
        ("entry_date,user_id,project_id,hours_spent", "{day},{person},{code},{hours}"),
        ("Week ending,Consultant,Project title,Days", "{day},{person},{project},{hours}"),
        ("Employee,Project,Week,Mon,Tue,Total hours", "{person},{project},{day},{so_far},{hours},{hours}"),
        ("Issue Id,Project,Created,State,Spent time", "{key},{project},{day},Fixed,{hours}h"),
        ("Task ID,Created At,Completed At,Projects,Actual time", "{key},{day},{day},{project},{hours}:00"),
        ("issue_key,project_key,created,timespent", "{key},{project},{day},{seconds}"),
        ("Issue key,Project name,Time Spent", "{key},,{seconds}"),
        ("Project,Phase,Estimated hours,Actual hours", "{project},{person},{so_far},{hours}"),
        ("Date,Employee,Project,Hours,Status", "{day},{person},{project},{hours},{approval}"),
        ("Date,Employee,Project code,Project name,Hours", "{day},{person},{code},{twin},{hours}"),
        ("Report date,Project,Hours to date", "{day},{project},{so_far}"),
        ("Project,Team member,Hours", "{project},{person},{whole}"),
    ],
)
def test_each_project_gets_its_whole_effort_once(tmp_path, headings, row):
    assert learnt(read_history(log(tmp_path, headings, row))) == HOURS


def test_leave_is_no_project_and_a_correction_is_taken_off(tmp_path):
    more = [["2024-01-20", *line] for line in (["Sick leave", 8], ["Atlas", 2], ["Atlas", "-2:00"])]
    history = read_history(log(tmp_path, "Date,Project,Hours", "{day},{project},{hours}", *more))
    assert (history.names.tolist(), learnt(history)) == ([*NAMES, "Sick leave"], HOURS)


def test_one_long_issue_does_not_turn_hours_into_seconds(tmp_path):
    rows = [["Issue key", "Time Spent"], ["A-1", 650], ["A-2", 8], ["B-1", 12.5]]
    assert learnt(read_history(csv_file(tmp_path, rows))) == [658, 12.5]


def test_time_entries_are_never_taken_for_projects(tmp_path):
    path = log(tmp_path, "Date,Employee,Customer,Hours", "{day},{person},{project},4")
    with pytest.raises(EffortDeskError, match="--roll-up COLUMN"):
        read_history(path)
    assert learnt(read_history(path, roll_up="Customer")) == [8] * 9


def test_rows_that_may_be_parts_of_projects_are_pointed_out(tmp_path):
    path = log(tmp_path, "Project,Sprint,Story points,Hours", "{project},{key},{so_far},{hours}")
    assert '--roll-up "Project"' in said(read_history(path))
    assert "--roll-up" not in said(read_history(path, roll_up=False))
