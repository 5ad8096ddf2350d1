"""Made-up projects that are running or cancelled, in the many ways that sheets say so."""

from datetime import date, timedelta

import pytest

from effortdesk import read_history
from tests.sheets.company import ENDS, HEAD, HOURS, NAMES, ROWS, STARTS, frame, learnt
from tests.sheets.files import said, workbook


def last_two(usual, other):
    return [usual] * 7 + [other] * 2


@pytest.mark.parametrize(
    "note",
    [
        "still running",
        "Cancelled in May",
        "Client cancelled the project",
        "Big job. Not finished yet!",
        "Hours so far",
        "On hold since March",
        "60% complete",
        "Läuft noch",
        "projet annulé",
    ],
)
def test_a_note_that_calls_a_project_unfinished_keeps_it_from_learning(note):
    noted = frame(Notes=last_two("Went well", note))
    history = read_history(noted)
    assert (len(history), learnt(history)) == (9, HOURS[:7])
    assert '"Harbor" and "Iris"' in said(history)
    assert learnt(read_history(noted, ignore=["Notes"])) == learnt(read_history(noted, status=False)) == HOURS


@pytest.mark.parametrize(
    "note",
    [
        "Cancelled orders report",
        "Phase 2 cancelled",
        "Was on hold in May",
        "Paused in May, resumed in June",
        "Ongoing support contract",
        "Still running in production",
        "Running costs were high",
        "100% complete",
    ],
)
def test_a_note_about_something_else_does_not(note):
    assert learnt(read_history(frame(Notes=last_two("Went well", note)))) == HOURS


@pytest.mark.parametrize(
    "columns",
    [
        {"Project": [*NAMES[:7], "Harbor (ongoing)", "Iris - CANCELLED"]},
        {"Status": last_two("Closed Complete", "Closed Incomplete")},
        {"Status": last_two("Closed", "Closing")},
        {"Status": last_two("Delivered", "Delivery")},
        {"Status": last_two("Complete", "Complete 60%")},
        {"Status": "Closed", "Cancelled": last_two("no", "yes")},
        {"Status": "Closed", "Result": last_two("Accepted", "Abandoned")},
        {"Status": ["Green", "Red", "Amber"] * 3, "Phase": last_two("Closed", "Build")},
        {"Invoice status": ["Paid", "Open", "Paid"] * 3, "Delivery status": last_two("Done", "Running")},
        {"Start": STARTS, "End": [*ENDS[:7], *[date.today() + timedelta(90)] * 2]},
        {"Start": STARTS[::-1], "End": [*ENDS[:7], "ongoing", "cancelled"]},
    ],
)
def test_other_signs_of_an_unfinished_project(columns):
    history = read_history(frame(**columns))
    assert (learnt(history), history.features) == (HOURS[:7], ["Type", "FP"])


@pytest.mark.parametrize(
    "columns",
    [
        {"Project": [*NAMES[:8], "Running"]},
        {"Contract": last_two("Fixed", "Ongoing")},
        {"Status": "Done", "Notes": last_two(None, "in progress")},
    ],
)
def test_signs_that_only_look_like_it(columns):
    assert learnt(read_history(frame(**columns))) == HOURS


@pytest.mark.parametrize(
    "rows",
    [
        [HEAD, ["Completed"], *ROWS[:7], ["In progress"], *ROWS[7:]],
        [["Ongoing projects"], HEAD, *ROWS[7:], [], ["Finished projects"], HEAD, *ROWS[:7]],
        [HEAD, *ROWS[:7], [], ["Planned projects"], HEAD, *ROWS[7:]],
        [HEAD, *ROWS[:4], [], ["Cancelled"], *ROWS[7:], [], ["Older work"], *ROWS[4:7]],
    ],
)
def test_a_section_s_title_is_the_status_of_its_projects(tmp_path, rows):
    history = read_history(workbook(tmp_path, rows))
    assert (len(history), learnt(history)) == (9, HOURS[:7])


def test_a_blank_among_statuses_that_all_say_finished_is_pointed_out():
    assert "taken as finished, for 2 projects" in said(read_history(frame(Status=last_two("Done", None))))
