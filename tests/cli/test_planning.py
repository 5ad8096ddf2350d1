import json

import pytest

from effortdesk.cli import main
from tests.planned import timed_history


@pytest.fixture
def run(tmp_path, capsys):
    path = tmp_path / "history.csv"
    timed_history().frame.to_csv(path, index=False)

    def run(*words, project=("--set", "Size=300")):
        units = "--effort-unit", "hours", "--duration", "Months", "--duration-unit", "months"
        status = main(["estimate", str(path), "--method", "atlm", *units, *project, *map(str, words)])
        captured = capsys.readouterr()
        return captured.err if status else captured.out

    run.path = path
    return run


def _find(content, key):
    """The first value under `key`, at any depth."""
    if not isinstance(content, dict):
        return None
    return content.get(key) or next(filter(None, (_find(inner, key) for inner in content.values())), None)


def test_every_option_reaches_the_decision(run):
    words = (
        "--confidence 90 --currency $ --role Developer=75:80:120 --role Lead=25%:120:160 "
        "--fixed-cost Licences=5k "
        "--adjust Migration=10d --risk Late=30:400 --budget 300k --start 2030-01-07 --deadline 12w "
        "--phase Design=30:40 --phase Build=70:60 --scenario Small:Size=150;Type=Web --committed 3000 --json"
    )
    content = json.loads(run(*words.split()))
    judgement, schedule = _find(content, "judgement"), _find(content, "schedule")
    assert (judgement["adjustment"], judgement["expected_risk"]) == (80, 120)
    assert _find(content, "break_even") == pytest.approx(90 * judgement["p90"] + 5000)
    assert [phase["name"] for phase in schedule["planned"]["phases"]] == ["Design", "Build"]
    assert schedule["deadline"]["short"]
    assert schedule["likely"]["end"] < schedule["planned"]["end"]
    assert _find(content, "scope")["size"] > 0


def test_the_text_says_at_what_confidence_each_figure_holds(run):
    text = run(
        "--rate",
        "600",
        "--rate-per",
        "day",
        "--margin",
        "20",
        "--show-in",
        "days",
        "--scenario",
        "Small:Size=150",
    )
    for said in (
        "Budget at 80% confidence",
        "person-days",
        "margin of 20% at 80% confidence",
        "Cost at 80%",
        "Size 150",
    ):
        assert said in text


@pytest.mark.parametrize(
    ("words", "named"),
    [
        (("--risk", "Late=30"), "NAME=CHANCE:EFFORT"),
        (("--risk", "Late=130:5"), "130%"),
        (("--confidence", "100"), "confidence"),
        (("--scenario", "Size=200"), "Small:Size=200"),
        (("--scenario", "Small:Sise=200"), 'Did you mean "Size"'),
        (("--start", "01/02/2030"), "day or the month"),
    ],
)
def test_a_bad_option_gets_a_sentence(run, words, named):
    assert named in run(*words)


def test_a_sheet_of_projects_gets_a_total(run):
    content = json.loads(run("--json", project=("--projects", str(run.path))))
    assert len(content["projects"]) == 40
    assert (
        content["total"]["effort"] < content["total"]["p90"] < sum(row["p90"] for row in content["projects"])
    )
    assert "Total of 40 projects at 80% confidence" in run(project=("--projects", str(run.path)))
