import json
from argparse import ArgumentParser

from effortdesk.cli import inspect
from tests.sheets.files import FIXTURES, HEADINGS, PROJECTS, text_file


def inspected(capsys, *words):
    parser = ArgumentParser()
    inspect.add_arguments(parser)
    inspect.run(parser.parse_args(list(map(str, words))))
    return capsys.readouterr().out


def test_json_has_the_columns_messages_and_rows(capsys):
    words = (FIXTURES / "timesheet.csv", "--roll-up", "--join", FIXTURES / "attributes-only.xlsx", "--json")
    result = json.loads(inspected(capsys, *words))
    assert [[row[name] for name in HEADINGS] for row in result["rows"]] == PROJECTS
    assert result["rows"][0]["First date"] == "2024-06-25"
    assert (
        result["columns"][3].items() >= {"kind": "number", "role": "size", "unit": "function points"}.items()
    )
    assert any("rolled up" in message["text"] for message in result["messages"])


def test_options_settle_questions_and_overrule_detection(capsys, tmp_path):
    path = text_file(tmp_path, "Start;Size;Team;Cost;Q\n01/02/2024;1.340;1;5;7\n03/04/2024;;2;9;8\n")
    options = "--decimal comma --dates month-first --effort Q --inputs Cost --kind Team=category --json"
    result = json.loads(inspected(capsys, path, *options.split(), "--size", ""))
    assert result["rows"][0] == {"Start": "2024-01-02", "Size": 1340, "Team": "1", "Cost": 5, "Q": 7}
    assert (result["features"], result["size"], result["rows"][1]["Size"]) == (
        ["Size", "Team", "Cost"],
        None,
        None,
    )


def test_the_text_says_why_a_column_is_no_input(capsys):
    assert "effort times a fixed rate" in inspected(capsys, FIXTURES / "known-only-afterwards.xlsx")
