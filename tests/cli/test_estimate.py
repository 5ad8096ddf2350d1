import json
import os
import subprocess
import sys

import pandas as pd
import pytest

import effortdesk
from effortdesk.bundled import SAMPLE
from effortdesk.cli import main
from effortdesk.estimate.project import NewProject
from effortdesk.workspace.document import Workspace
from effortdesk.workspace.storage import save_workspace
from tests.made_up import made_up_history


@pytest.fixture
def sheet(tmp_path):
    made_up_history(15).frame.to_csv(tmp_path / "history.csv", index=False)
    return str(tmp_path / "history.csv")


def printed(capsys, *words):
    assert main(words) == 0
    return capsys.readouterr().out


def test_json_gives_the_figures_of_the_api(sheet, capsys):
    words = ("--set", "Size=300", "--set", "type=web", "--method", "gwo-abe", "--param", "k=2", "--seed", "4")
    result = json.loads(printed(capsys, "estimate", sheet, *words, "--json"))
    model = effortdesk.fit(effortdesk.read_history(sheet), "gwo-abe", 4, k=2)
    expected = model.estimate({"Size": 300, "Type": "Web"})
    assert [result[key] for key in ("effort", "p10", "p90")] == [
        expected.effort,
        *map(expected.quantile, (0.1, 0.9)),
    ]
    assert result["analogues"] == expected.analogues.to_dict("records")


def test_text_gives_the_estimate_its_track_record_and_analogues(sheet, capsys):
    text = printed(capsys, "estimate", sheet, "--set", "Size=300", "--title", "Claims")
    assert text.startswith("Claims: ")
    assert "half its estimates were within" in text
    assert "Made-up" in text


def test_a_value_for_a_column_that_is_no_input_is_said_to_change_nothing(sheet, capsys):
    assert main(["estimate", sheet, "--set", "Size=300", "--set", "effort=5"]) == 0
    warnings = capsys.readouterr().err
    assert "Effort is not an input" in warnings
    assert "Size" not in warnings


def test_a_sheet_of_projects_is_estimated_with_a_total(sheet, tmp_path, capsys):
    pd.DataFrame({"Project": ["Small", "Large"], "Size": [100, 900]}).to_excel(
        tmp_path / "new.xlsx", index=False
    )
    result = json.loads(
        printed(capsys, "estimate", sheet, "--projects", str(tmp_path / "new.xlsx"), "--json")
    )
    small, large = result["projects"]
    assert (small["name"], large["name"]) == ("Small", "Large")
    assert large["effort"] > 4 * small["effort"]


def test_a_workspace_brings_its_project_and_method(tmp_path, capsys):
    path = tmp_path / "bids.effortdesk"
    project = NewProject("Claims", {"Size": 300.0, "Type": "Web"})
    save_workspace(Workspace(made_up_history(15), method="abe", project=project), path)
    result = json.loads(printed(capsys, "estimate", str(path), "--set", "Size=150", "--json"))
    assert (result["method"], result["inputs"]) == ("abe", {"Size": 150, "Type": "Web"})
    assert json.loads(printed(capsys, "inspect", str(path), "--json"))["projects"] == 15


def test_methods_lists_every_method(capsys):
    assert [line.split()[0] for line in printed(capsys, "methods").splitlines()] == effortdesk.method_names()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--set", "Size=lots"], '"lots" is not a number'),
        (["--set", "Size"], "has no value"),
        (["--set", "Sise=3"], 'Did you mean "Size"'),
        (["--method", "best"], 'no method "best"'),
        (["--method", "abe", "--param", "n=3"], 'no abe parameter "n"'),
        (["--method", "abe", "--param", "k=many"], "k takes a whole number"),
        (["--method", "gwo-abe", "--param", "weights=Size:2"], "Add weighting=user"),
        (["--effort", "Hours"], "Hours"),
        (["--rule-out", "Nobody=Gone"], 'no project "Nobody"'),
        (["--report", "absent/report.pdf"], "folder does not exist"),
        (["--report", "report.doc"], ".pdf"),
        (["--client"], "Add one, such as --report"),
        (["--report", "a.pdf", "--sections", "driver"], 'Did you mean "drivers"'),
        (["--report", "a.pdf", "--logo", "absent.png"], "absent.png"),
        (["--report", "history.csv"], "holds the projects themselves"),
    ],
)
def test_bad_input_gets_one_sentence_on_standard_error(
    sheet, tmp_path, monkeypatch, capsys, qapp, words, cause
):
    monkeypatch.chdir(tmp_path)
    assert main(["estimate", sheet, *words]) == 1
    out, err = capsys.readouterr()
    assert (out, len(err.splitlines())) == ("", 1)
    assert cause in err


def test_a_mistyped_command_is_not_taken_for_a_file(capsys):
    assert main(["estimat", "history.xlsx"]) == 1
    assert 'Did you mean "estimate"' in capsys.readouterr().err


def test_a_report_has_the_chosen_sections_and_the_users_words(sheet, tmp_path, capsys, qapp):
    words = ("--scope", "A shop", "--assumption", "One language", "--assumption", "Their hosting")
    page = tmp_path / "a.html"
    printed(capsys, "estimate", sheet, *words, "--sections", "scope,assumptions", "--report", str(page))
    text = page.read_text(encoding="utf-8")
    assert [said for said in (*words[1::2], "Sign-off") if said not in text] == ["Sign-off"]


def test_a_report_needs_no_display(tmp_path):
    bare = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")}
    words = [
        "estimate",
        SAMPLE,
        "--method",
        "analogy",
        "--set",
        "Story points=200",
        "--report",
        tmp_path / "a.pdf",
    ]
    subprocess.run([sys.executable, "-m", "effortdesk", *words], env=bare, check=True, capture_output=True)
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")
