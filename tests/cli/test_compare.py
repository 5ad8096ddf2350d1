import json

import pytest
from openpyxl import load_workbook

from effortdesk.cli import main
from tests.made_up import made_up_history


@pytest.fixture
def command(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("EFFORTDESK_CORES", "1")
    monkeypatch.chdir(tmp_path)
    made_up_history(14).frame.to_excel("projects.xlsx", index=False)

    def run(*words):
        status = main(["compare", "projects.xlsx", *words])
        return status, *capsys.readouterr()

    return run


def test_it_prints_the_scores_and_the_verdict_and_exports_them(command):
    status, printed, _ = command("--methods", "analogy,abe", "--export", "out.xlsx")
    assert status == 0
    assert all(text in printed for text in ("Typical error", "Lowest error", "guessing", "Expect half"))
    assert "Estimates" in load_workbook("out.xlsx").sheetnames


def test_json_is_strict_and_follows_the_options(command):
    _, printed, _ = command("--methods", "abe", "--protocol", "hold-out", "--test-share", "0.5", "--json")
    content = json.loads(printed, parse_constant=pytest.fail)
    assert [(row["method"], row["projects"]) for row in content["scores"]][:2] == [("abe", 7), ("median", 7)]
    assert content["scores"][1]["coverage"] is None


def test_a_race_lists_its_optimizers(command):
    _, printed, _ = command("--race", "gwo-abe", "--optimizers", "bat,genetic", "--runs", "1", "--json")
    assert sorted(json.loads(printed)["median_curves"]) == ["bat", "genetic"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--methods", "abee"], 'Did you mean "abe"'),
        (["--runs", "many"], "whole number"),
        (["--export", "out.pdf"], ".xlsx"),
        (["--export", "projects.xlsx"], "holds the projects themselves"),
        (["--race", "gwo-abe", "--folds", "3"], "not for a race"),
        (["--optimizers", "bat"], "--race"),
    ],
)
def test_bad_input_gets_a_sentence(command, words, message):
    status, printed, complaint = command(*words)
    assert (bool(status), printed) == (True, "")
    assert message in complaint
