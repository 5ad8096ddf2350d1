import zipfile
from dataclasses import replace
from datetime import date

import pandas as pd
import pytest
from pydantic import TypeAdapter

from effortdesk import EffortDeskError, bundled, read_history
from effortdesk.errors import Cancelled, Severity
from effortdesk.history.columns import Kind, Role
from effortdesk.progress import Monitor
from effortdesk.sheets import grid
from effortdesk.sheets.preview import interpret
from effortdesk.sheets.reading import read_projects
from effortdesk.sheets.recipe import Recipe
from effortdesk.sheets.source import pasted_source, read_source
from tests.sheets.files import (
    EXPECTED,
    FIXTURES,
    HEADINGS,
    PROJECTS,
    finished_rows,
    said,
    text_file,
    workbook,
)

TABLE = [HEADINGS, *PROJECTS]


def files_that_are(result):
    return [name for name, facts in EXPECTED["files"].items() if facts["result"] == result]


@pytest.mark.parametrize("name", [*files_that_are("same"), "clean.xls", "hidden-and-merged.ods"])
def test_each_way_of_saving_gives_the_same_history(name):
    history = read_history(FIXTURES / name)
    assert finished_rows(history) == PROJECTS
    assert (history.features, history.size, history.effort_unit) == (HEADINGS[1:-1], HEADINGS[3], "hours")


@pytest.mark.parametrize("name", files_that_are("refused"))
def test_a_refusal_names_the_cause(name):
    with pytest.raises(EffortDeskError, match=EXPECTED["files"][name]["message_names"]):
        read_history(FIXTURES / name)


def test_a_clean_file_raises_no_message():
    assert read_history(FIXTURES / "clean.xlsx").messages == ()


def test_unfinished_projects_are_kept_and_named():
    history = read_history(FIXTURES / "unfinished-projects.xlsx")
    assert len(history) == 15
    assert '"Data lake", "Chat widget" and "Paused"' in said(history)


def subtotalled(label):
    rows = [HEADINGS]
    for group in (PROJECTS[:5], PROJECTS[5:]):
        rows += [*group, [label, None, None, sum(p[3] for p in group), None, None, sum(p[6] for p in group)]]
    return rows


@pytest.mark.parametrize(
    "rows",
    [
        list(zip(*TABLE, strict=True)),
        [["Our projects"], [], *zip(*TABLE, strict=True)],
        subtotalled("Subtotal"),
        subtotalled("Web Total"),
        subtotalled("Zwischensumme"),
        subtotalled(None),
        [*TABLE[:6], HEADINGS, *TABLE[6:]],
        [HEADINGS, ["-"] * 7, *PROJECTS, ["```"]],
        [["Exported", date(2024, 1, 1)], ["Rate", 95], *TABLE, [], ["Source: PMO"]],
        [[*HEADINGS[:-1], "Effort"], [None, None, None, "FP", None, None, "hours"], *PROJECTS],
    ],
)
def test_the_table_is_found_in_any_layout(tmp_path, rows):
    assert finished_rows(read_history(workbook(tmp_path, rows))) == PROJECTS


def test_a_project_may_be_called_total_something(tmp_path):
    rows = [HEADINGS, ["Total rewards", *PROJECTS[0][1:]], *PROJECTS[1:]]
    assert len(read_history(workbook(tmp_path, rows))) == 12


def test_group_headings_complete_repeated_ones(tmp_path):
    rows = [
        [None, "Effort (h)", None, "Duration"],
        ["Project", "Plan", "Actual", "Actual"],
        ["A", 9, 12, 3],
        ["B", 5, 4, 2],
    ]
    history = read_history(workbook(tmp_path, rows))
    assert (history.effort, history.own_estimate, history.duration) == (
        "Effort (h) Actual",
        "Effort (h) Plan",
        "Duration Actual",
    )


def test_blank_and_repeated_headings_get_names(tmp_path):
    history = read_history(text_file(tmp_path, "Team,Team,,Hours\na,b,1,10\nc,d,2,30\n"))
    assert list(history.frame) == ["Team", "Team (2)", "Column C", "Hours"]


def test_a_merged_label_belongs_to_each_row(tmp_path):
    history = read_history(workbook(tmp_path, TABLE, lambda sheet: sheet.merge_cells("B2:B4")))
    assert history.frame["Type"].tolist()[:3] == ["Web"] * 3


def test_hidden_rows_are_counted_and_can_be_skipped(tmp_path):
    made = workbook(tmp_path, TABLE, lambda sheet: sheet.row_dimensions.group(3, 4, hidden=True))
    for path in (made, FIXTURES / "hidden-and-merged.ods"):
        assert "2 hidden rows" in said(read_history(path))
        assert finished_rows(read_history(path, skip_hidden=True)) == PROJECTS[:1] + PROJECTS[3:]


def test_bad_cells_are_unknown_and_located(tmp_path):
    def spoil(sheet):
        sheet["D3"], sheet["D5"], sheet["E2"] = "about a lot", "#REF!", -1

    history = read_history(workbook(tmp_path, TABLE, spoil))
    assert history.frame[HEADINGS[3:5]].isna().sum().tolist() == [2, 1]
    assert [(m.cell, m.row) for m in history.messages] == [("D3", 1), ("D5", 3), ("E2", 0)]


def test_elapsed_time_around_excels_false_leap_day(tmp_path):
    def as_time(sheet):
        for cell in sheet["B"]:
            cell.number_format = "h:mm"

    hours = [6, 1428, 1452, 1476]
    path = workbook(tmp_path, [["Size", "Effort"], *([n + 1, h / 24] for n, h in enumerate(hours))], as_time)
    assert read_history(path).frame["Effort"].tolist() == hours


@pytest.mark.parametrize(
    ("text", "option", "column", "readings"),
    [
        ("Size;Hours\n1.340;10\n7;30\n", "--decimal comma", "Size", [1.34, 1340]),
        (
            "Start,Hours\n01/02/2024,1\n03/04/2024,3\n",
            "--dates day-first",
            "Start",
            ["2024-02-01", "2024-01-02"],
        ),
    ],
)
def test_what_is_ambiguous_is_asked_or_refused(tmp_path, text, option, column, readings):
    with pytest.raises(EffortDeskError, match=f"A2: .*{option}"):
        read_history(text_file(tmp_path, text))
    source = pasted_source(text)
    (question,) = interpret(source, Recipe()).questions
    values = [interpret(source, answer.recipe).accepted().frame[column][0] for answer in question.answers]
    assert values == [pd.Timestamp(value) if column == "Start" else value for value in readings]


def test_one_clear_date_settles_its_column(tmp_path):
    history = read_history(text_file(tmp_path, "Start,Hours\n01/02/2024,1\n03/24/2024,3\n"))
    assert history.frame["Start"][0] == pd.Timestamp(2024, 1, 2)


def test_dates_that_excel_may_have_swapped_are_pointed_out(tmp_path):
    days = [date(2024, 1, 2), date(2024, 5, 3), date(2024, 9, 4), "25/04/2024"]
    assert "swapped" in said(read_history(workbook(tmp_path, [["Start", "Hours"], *([d, 5] for d in days)])))


def test_two_sheets_of_projects_are_asked_about(tmp_path):
    path = workbook(tmp_path, TABLE, Older=TABLE[:5])
    with pytest.raises(EffortDeskError, match='--sheet "Sheet" or --sheet "Older"'):
        read_history(path)
    assert len(read_history(path, sheet="older")) == len(read_history(path, sheet=1)) == 4


def test_the_preview_has_a_history_before_it_has_an_effort():
    source = read_source(FIXTURES / "attributes-only.xlsx")
    preview = interpret(source, Recipe())
    assert (preview.header_row, preview.history.effort, len(preview.problems)) == (1, None, 1)
    recipe = Recipe().with_columns(["# of screens"], role=Role.EFFORT, unit="person-days")
    recipe = recipe.with_columns(["Type", "Region"], kind=Kind.TEXT)
    saved = TypeAdapter(Recipe).validate_json(TypeAdapter(Recipe).dump_json(recipe))
    history = interpret(source, saved).accepted()
    assert (history.effort_unit, history.features) == ("person-days", ["Function points", "Reuse share"])
    assert interpret(source, replace(recipe, header_row=0, columns=())).history.columns[0].name == "Column A"


def test_arff_with_quotes_comments_and_codes(tmp_path):
    text = "% note\n@relation r\n@attribute 'the team' {1,2}\n"
    text += "@attribute who string\n@attribute effort real\n@data\n"
    history = read_history(text_file(tmp_path, text + "1,'a, b',5 % first\n%\n2,?,7\n", "made.arff"))
    assert history.frame.fillna("").to_numpy().tolist() == [["1", "a, b", 5], ["2", "", 7]]


def test_another_encoding_can_be_named(tmp_path):
    path = text_file(tmp_path, "Projekt;Godziny\nŁódź;10\nKraków;20\n", encoding="cp1250")
    assert read_history(path, encoding="cp1250").names.tolist() == ["Łódź", "Kraków"]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (b"%PDF-1.7\n", "not a workbook"),
        (bytes(range(256)) * 4, "not a workbook"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "damaged"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        (b'Project,Hours\n"A,1\nB,2\nC,3\n', "Line 2 .* quotation mark"),
        (b"Project,Size\nA,1\nB,2\n", "--effort"),
    ],
)
def test_a_file_that_cannot_be_used_says_why(tmp_path, content, words):
    (tmp_path / "made.xlsx").write_bytes(content)
    with pytest.raises(EffortDeskError, match=words):
        read_history(tmp_path / "made.xlsx")


def test_a_stray_far_cell_is_refused_before_memory_is_spent(tmp_path):
    with pytest.raises(EffortDeskError, match="stray"):
        read_history(workbook(tmp_path, TABLE, lambda sheet: sheet.cell(90_000, 1_000, "oops")))


def test_a_workbook_that_unpacks_to_too_much_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(grid, "MOST_BYTES", 100_000)
    path = workbook(tmp_path, TABLE)
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", bytes(200_000))
    with pytest.raises(EffortDeskError, match="MB"):
        read_history(path)


@pytest.mark.parametrize("name", ["clean.xlsx", "timesheet.csv"])
def test_reading_reports_progress_and_stops(name):
    steps = []
    read_history(FIXTURES / name, monitor=Monitor(steps.append))
    assert {"Reading", "Looking at the columns"} <= {step.stage for step in steps}
    with pytest.raises(Cancelled):
        read_history(FIXTURES / name, monitor=Monitor(cancelled=lambda: True))


def test_projects_to_estimate_are_read_like_the_history(tmp_path):
    history = read_history(FIXTURES / "clean.xlsx")
    frame = read_projects(
        text_file(tmp_path, "Bids\n\nproject;TYPE;Function points;Owner\nNew;web;1.200,5;Al\n"), history
    )
    assert frame.to_dict("records") == [{"Project": "New", "Type": "Web", "Function points": 1200.5}]
    assert frame.attrs["unused"] == ["Owner"]
    with pytest.raises(EffortDeskError, match='B3, Function points: "many"'):
        read_projects(text_file(tmp_path, "Type,Function points\nWeb,3\nWeb,many\n"), history)


def test_the_sample_needs_one_click():
    history = read_history(bundled.SAMPLE)
    assert [m.column for m in history.messages if m.severity is not Severity.INFO] == ["Status"]
    assert {column.role for column in history.columns} == set(Role) - {Role.AFTERWARDS, Role.IGNORED}


def test_the_template_has_the_samples_columns_and_no_projects():
    preview = interpret(read_source(bundled.TEMPLATE), Recipe())
    assert list(preview.history.frame) == list(read_history(bundled.SAMPLE).frame)
    assert "no projects" in preview.problems[0]


def test_a_row_pasted_twice_is_learnt_from_once(tmp_path):
    history = read_history(
        text_file(tmp_path, "Project,Size,Hours\nA,10,90\nB,30,210\nA,10,90\nB,31,250\nC,20,280\n")
    )
    assert list(history.learnable) == [True, True, False, True, True]
    assert 'A4: Kept but not learnt from, 1 exact copy of an earlier row: "A".' in map(str, history.messages)
