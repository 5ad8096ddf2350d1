"""Made-up sheets, laid out as companies keep them."""

from argparse import ArgumentParser

import numpy as np
import pandas as pd
import pytest

from effortdesk import EffortDeskError, read_history
from effortdesk.cli.source import add_history_arguments, history_from
from effortdesk.history.new_projects import parse_projects
from tests.sheets.company import (
    ENDS,
    GROUPS,
    HEAD,
    HOURS,
    NAMES,
    POINTS,
    ROWS,
    STARTS,
    WEEKS,
    csv_file,
    frame,
    learnt,
)
from tests.sheets.files import FIXTURES, said, text_file, workbook


def summed(label, rows):
    return [label, None, sum(row[2] for row in rows), sum(row[3] for row in rows)]


LAYOUTS = {
    "sums below groups": [HEAD, *(row for g in GROUPS for row in [*g, summed(g[0][1], g)])],
    "sums above groups": [HEAD, *(row for g in GROUPS for row in [summed(g[0][1], g), *g])],
    "sum on top": [HEAD, summed("Portfolio", ROWS), *ROWS],
    "statistics": [HEAD, *ROWS, [], ["Average", None, 339, 2957], ["Max", None, 720, 6480]],
    "legend": [HEAD, *ROWS, [], ["Assumptions"], ["Rate", None, None, 95]],
    "table below": [HEAD, *ROWS, [], ["Type", "Projects", "Size", "Effort"], ["Web", 4, 1165, 10760]],
    "table beside": [[*HEAD, None, "Role", "Fee"], [*ROWS[0], None, "Tester", 70], *ROWS[1:]],
    "outline": [
        HEAD,
        *(r for row in ROWS for r in [row, [None, "a", None, 90], [None, "b", None, row[3] - 90]]),
    ],
    "row a phase": [
        [*HEAD, "Phase"],
        *([*r[:3], h, p] for r in ROWS for h, p in [(90, "a"), (r[3] - 90, "b")]),
    ],
    "plan and actual": [
        [*HEAD, "Version"],
        *([*r[:3], h, v] for r in ROWS for h, v in [(r[3] - 90, "Plan"), (r[3], "Actual")]),
    ],
    "across with units": [["Project", "Unit", *NAMES], ["Size", "FP", *POINTS], ["Effort", "hours", *HOURS]],
    "sparse section": [HEAD, *ROWS[:6], [], ["Older"], *([r[0], None, None, r[3]] for r in ROWS[6:])],
    "total of phases": [
        ["Project", "Build hours", "Test hours", "Total"],
        *([r[0], r[3] - r[2], r[2], r[3]] for r in ROWS),
    ],
    "names given once": [
        ["Project", "Employee", "Hours"],
        *(line for r in ROWS for line in [[r[0], "Ann", 90], [None, "Bo", r[3] - 90]]),
    ],
    "parts only": [
        ["Project", "Dev hours", "QA effort (h)", "PM hours"],
        *([r[0], r[3] - r[2] - 90 * (n % 2), r[2], 90 if n % 2 else "-"] for n, r in enumerate(ROWS)),
    ],
    "a column a year": [["Project", "Hours 2022", "Hours 2023"], *([r[0], r[2], r[3] - r[2]] for r in ROWS)],
    "own and bought": [
        ["Project", "Internal hours", "External contractor hours"],
        *([r[0], r[3] - r[2], r[2]] for r in ROWS),
    ],
    "columns change places": [
        HEAD,
        *ROWS[:5],
        ["Project", "Type", "Hours", "FP"],
        *([*r[:2], r[3], r[2]] for r in ROWS[5:]),
    ],
    "planned and actual under effort": [
        ["Project", "FP", "Effort (hours)", None],
        [None, None, "Planned", "Actual"],
        *([r[0], r[2], 1000 + r[2], r[3]] for r in ROWS),
    ],
    "phases under effort": [
        ["Project", "FP", "Effort (hours)", None],
        [None, None, "Build", "Test"],
        *([r[0], r[2], r[3] - r[2], r[2]] for r in ROWS),
    ],
    "effort over phases": [
        [None, None, "Effort (hours)", None],
        ["Project", "FP", "Build", "Test"],
        *([r[0], r[2], r[3] - r[2], r[2]] for r in ROWS),
    ],
    "whole beside a part": [["Project", "Test hours", "Person-hours"], *([r[0], *r[2:]] for r in ROWS)],
    "two units": [["Project", "Effort (hours)", "Effort (days)"], *([r[0], r[3], r[3] / 8] for r in ROWS)],
    "pivot table": [
        ["Row Labels", "Sum of Hours"],
        *(line for r in ROWS for line in [[r[0], r[3]], ["Ann", r[2]], ["Bo", r[3] - r[2]]]),
        ["Grand Total", sum(HOURS)],
    ],
    "pivot table by group": [
        ["Row Labels", "Sum of Hours"],
        *([r[0], r[3]] for g in GROUPS for r in [summed(g[0][1], g), *g]),
    ],
    "lines in one column": [[";".join(map(str, row))] for row in [HEAD, *ROWS]],
    "unit column": [
        ["Project", "Effort", "Unit"],
        *([r[0], r[3] / 8, "days"] if n % 2 else [r[0], r[3], "hours"] for n, r in enumerate(ROWS)),
    ],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_project_counts_once_with_its_whole_effort(tmp_path, layout):
    history = read_history(workbook(tmp_path, LAYOUTS[layout]))
    assert learnt(history) == HOURS
    assert not {"Role", "Fee", "Unit", "Version"} & set(history.features)


def test_a_project_that_sums_its_neighbours_by_chance_stays(tmp_path):
    rows = [[name, None if n == 3 else "Web", 100 * n, 900 * n] for n, name in enumerate(NAMES[:5], 1)]
    assert len(read_history(workbook(tmp_path, [HEAD, *rows]))) == 5


def test_amounts_in_another_currency_are_not_learnt_from():
    history = read_history(pd.DataFrame({"Cost": HOURS, "Currency": ["EUR"] * 7 + ["JPY"] * 2}))
    assert (learnt(history), history.effort_unit) == (HOURS[:7], "€")


def test_web_pages_and_spaced_text_are_tables(tmp_path):
    lines = ("<tr>" + "".join(f"<td><b>{cell}</b></td>" for cell in row) for row in [HEAD, *ROWS])
    page = f"<html><table><tr><td colspan=4>R&amp;D</td>{''.join(lines)}</table></html>"
    spaced = "\n".join("".join(f"{cell:<9}" for cell in row) for row in [HEAD, *ROWS])
    for text, name in ((page, "made.xls"), (spaced, "made.txt")):
        assert read_history(text_file(tmp_path, text, name)).frame.to_numpy().tolist() == ROWS


def test_hidden_rows_are_seen_in_xls():
    assert learnt(read_history(FIXTURES / "hidden-row.xls", skip_hidden=True)) == [1130, 940, 6480]


def test_an_arff_file_says_how_its_dates_are_written(tmp_path):
    text = "@attribute start date 'MM/dd/yyyy'\n@attribute effort real\n@data\n01/02/2020,5\n?,7\n"
    assert read_history(text_file(tmp_path, text)).frame["start"][0] == pd.Timestamp("2020-01-02")


@pytest.mark.parametrize(
    ("heading", "finished", "other"),
    [
        ("Status", "Closed", "With the customer"),
        ("Status", "4 - Closed", "2 - Execution"),
        ("Status", "100%", "60%"),
        ("Active", 0, 1),
        ("Remaining hours", 0, 300),
    ],
)
def test_only_what_is_known_to_be_finished_is_learnt_from(heading, finished, other):
    assert learnt(read_history(frame(**{heading: [finished] * 7 + [other] * 2}))) == HOURS[:7]


def test_unknown_statuses_are_asked_about():
    coded = frame(Status=["C"] * 7 + ["A"] * 2)
    with pytest.raises(EffortDeskError, match='--finished "C" or'):
        read_history(coded)
    assert learnt(read_history(coded, finished=["C"])) == HOURS[:7]


def test_the_latest_projects_without_an_end_are_running_and_older_ones_have_a_gap():
    assert learnt(read_history(frame(Start=STARTS, End=[*ENDS[:7], None, "ongoing"]))) == HOURS[:7]
    assert learnt(read_history(frame(Start=STARTS, End=[None, *ENDS[1:]]))) == HOURS


@pytest.mark.parametrize(("per_week", "unit"), [(1, "weeks"), (7, "days"), (0.23, "months"), (5, None)])
def test_dates_tell_the_unit_of_a_duration(per_week, unit):
    history = read_history(frame(Start=STARTS, End=ENDS, Duration=np.multiply(WEEKS, per_week)))
    assert history.column("Duration").unit == unit
    assert (f"read as {unit}" in said(history)) == (unit is not None)


def test_leaks_are_found_with_several_rates_by_month_and_in_three_projects():
    assert read_history(frame(K=np.multiply(HOURS, [80] * 4 + [110] * 5))).features == ["Type", "FP"]
    assert read_history(frame(**{"Feb-24": WEEKS})).features == ["Type", "FP"]
    few = frame(K=np.divide(HOURS, POINTS).round(1), J=np.log10(HOURS).round(2)).head(3)
    assert read_history(few).features == ["Type", "FP"]


def test_a_name_with_a_comma_can_be_listed_and_a_wrong_name_is_refused(tmp_path):
    frame(**{"Load, peak": WEEKS}).to_csv(tmp_path / "made.csv", index=False)
    parser = ArgumentParser()
    add_history_arguments(parser)
    start = [str(tmp_path / "made.csv"), "--ignore"]
    assert history_from(parser.parse_args([*start, r"Load\, peak,Type"])).features == ["FP"]
    with pytest.raises(EffortDeskError, match="Tipe"):
        history_from(parser.parse_args([*start, "Tipe"]))


def test_bytes_are_text():
    history = read_history(frame(Risk=[b"l", b"h", b"?"] * 3))
    assert history.column("Risk").levels == ("vl", "l", "n", "h", "vh", "xh")
    assert parse_projects(pd.DataFrame({"Risk": [b"xh", b"?"]}), history)["Risk"].fillna("").tolist() == [
        "xh",
        "",
    ]


@pytest.mark.parametrize(
    ("heading", "seen", "new", "read"),
    [
        ("Risk", ["Low", "High"], "Medium", "Nominal"),
        ("Risk", ["S", "M"], "XXL", "XL"),
        ("T-shirt size", ["M", "L"], "S", "S"),
        ("Risk", ["n"], "vh", None),
    ],
)
def test_new_projects_may_have_ratings_that_the_history_lacks(heading, seen, new, read):
    history = read_history(frame(**{heading: (seen * 9)[:9]}))
    value = parse_projects(pd.DataFrame({heading: [new]}), history)[heading][0]
    assert pd.isna(value) if read is None else value == read


def test_an_index_of_names_names_the_projects():
    assert read_history(frame().set_index("Project")).names.tolist() == NAMES


def test_jira_projects_come_from_keys_and_unknown_statuses_from_resolutions(tmp_path):
    rows = [
        ["Issue key", "Status", "Resolution", "Resolved", "Log Work", "Time Spent"],
        ["WEB-1", "With ops", "Done", "2024-03-01", ";2024-02-01;ann;3600", 3600],
        ["WEB-2", "Closed", "Done", "2024-03-02", ";2024-02-01;ann;7200", 7200],
        ["APP-1", "With ops", "", "", ";2024-02-01;ann;3600", 3600],
        ["OLD-1", "Closed", "Won't Do", "2024-03-01", ";2024-02-01;ann;3600", 3600],
    ]
    history = read_history(csv_file(tmp_path, rows))
    assert (history.names.tolist(), learnt(history)) == (["WEB", "APP", "OLD"], [3])


def test_sub_tasks_belong_to_their_story_s_epic(tmp_path):
    rows = [
        ["Issue id", "Issue Type", "Parent", "Parent summary", "Time Spent"],
        [1, "Story", 90, "Shop", 3600],
        [2, "Sub-task", 1, "Basket", 7200],
        [3, "Story", 91, "Portal", 18000],
    ]
    history = read_history(csv_file(tmp_path, rows), roll_up="Parent summary")
    assert (history.names.tolist(), learnt(history)) == (["Shop", "Portal"], [3, 5])


def test_round_numbers_and_gaps_never_pass_for_sums(tmp_path):
    random = np.random.default_rng(0)
    for count in random.integers(3, 35, 60):
        hours = random.choice([100, 200, 300, 500], count).tolist()
        rows = [[f"P{n}", random.choice(["Web", "App", "App", ""]), h] for n, h in enumerate(hours)]
        assert learnt(read_history(csv_file(tmp_path, [["Project", "Type", "Hours"], *rows]))) == hours


def test_a_part_that_is_unknown_leaves_the_whole_unknown():
    parts = pd.DataFrame({"Dev hours": [10, 20, 30], "Test hours": [1, None, "TBD"]})
    history = read_history(parts.assign(**{"Dev estimate": [8, 9, 7], "Test estimate": [2, 2, 1]}))
    assert (learnt(history), history.frame[history.own_estimate].tolist()) == ([11, 20], [10, 11, 8])
    assert list(read_history(parts, effort="Dev hours").frame) == ["Dev hours", "Test hours"]


def test_days_in_a_later_section_are_not_read_as_hours(tmp_path):
    rows = [HEAD, *ROWS[:5], [], [*HEAD[:3], "Person-days"], *ROWS[5:]]
    assert learnt(read_history(workbook(tmp_path, rows), effort="Hours")) == HOURS[:5]


def test_sheets_of_active_and_of_closed_projects_are_asked_about(tmp_path):
    path = workbook(
        tmp_path, [[*HEAD, "Status"], *([*r, "Running"] for r in ROWS[7:])], Closed=[HEAD, *ROWS[:7]]
    )
    with pytest.raises(EffortDeskError, match='--sheet "Closed"'):
        read_history(path)


def test_whole_numbers_in_a_date_s_format_stay_numbers(tmp_path):
    def as_dates(sheet):
        for cell in sheet["D"]:
            cell.number_format = "dd/mm/yyyy"

    assert learnt(read_history(workbook(tmp_path, [HEAD, *ROWS], as_dates))) == HOURS


def test_xlsb_gives_its_dates_errors_merged_cells_and_hidden_rows():
    history = read_history(FIXTURES / "hidden-and-merged.xlsb", skip_hidden=True)
    assert learnt(history) == [1130.5, 940, 6480]
    assert history.frame["Type"].tolist() == ["Web", "Mobile", "Mobile"]
    assert history.frame["Start"][0] == pd.Timestamp("2022-01-17")
    assert "A5: 1 hidden row" in said(history)
    assert 'D6: FP: the error "#DIV/0!"' in said(history)


def test_what_sparse_arff_omits_is_zero_or_the_first_category(tmp_path):
    head = "@attribute links real\n@attribute type {'web, new',app}\n@attribute effort real\n@data\n"
    history = read_history(text_file(tmp_path, head + "{0 5, 2 10}\r\n{1 app,2 20}, {2}\n3,app,30\n"))
    assert history.frame.to_numpy().tolist() == [[5, "web, new", 10], [0, "app", 20], [3, "app", 30]]
    with pytest.raises(EffortDeskError, match="attribute 3"):
        read_history(text_file(tmp_path, head + "{3 5}"))


def test_stray_quotation_marks_never_swallow_rows(tmp_path):
    with pytest.raises(EffortDeskError, match="Line 2 "):
        read_history(text_file(tmp_path, 'Project,Hours\n"Atlas,5\nBirch,6\n"Cobalt,7\nDelta,8\n'))
    assert learnt(read_history(text_file(tmp_path, 'Project,Hours\n"Big" shop,5\n"A\nB",="6"\n'))) == [5, 6]


@pytest.mark.parametrize(
    "text", ["FP,Hours\n12,1.130\n34,940\n9,2.210\n", "Years;Hours\n1,5;1,130\n2;940\n3;2,210\n"]
)
def test_a_likely_decimal_mark_is_asked_about_where_it_would_shrink_the_largest(tmp_path, text):
    with pytest.raises(EffortDeskError, match="--decimal"):
        read_history(text_file(tmp_path, text))


@pytest.mark.parametrize(
    ("cells", "second"),
    [
        (["01.17.2022", "01.02.2023"], "2023-01-02"),
        (["01.03.2022", "01.02.2023"], "2023-02-01"),
        (["Mo, 03.01.2022", "Di., 04.01.2022"], "2022-01-04"),
        ([1642377600, 1651017600000], "2022-04-27"),
        (["2022-01-17", "2022-01-18", "17-Jan"], "2022-01-18"),
    ],
)
def test_a_column_of_dates_is_read_in_one_way(cells, second):
    dates = read_history(pd.DataFrame({"Start": cells, "Hours": 5})).frame["Start"]
    assert (dates[1], dates.count()) == (pd.Timestamp(second), 2)


def test_time_spans_as_programs_write_them():
    assert learnt(read_history(pd.DataFrame({"Hours": ["PT12H30M0S", "1,130:30"]}))) == [12.5, 1130.5]


def test_thousands_of_a_currency_are_a_unit_of_their_own():
    assert read_history(pd.DataFrame({"Cost (k€)": HOURS})).effort_unit == "k€"
