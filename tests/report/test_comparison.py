from dataclasses import replace

import pytest
from openpyxl import load_workbook

from effortdesk.evaluation.compare import compare
from effortdesk.report.comparison import save_comparison
from tests.made_up import made_up_history


def test_the_workbook_holds_real_numbers_the_verdict_and_names_as_text(tmp_path):
    history = made_up_history(12, size_unit="story points")
    history = replace(history, frame=history.frame.replace({"Made-up 1": "=1+1"}))
    comparison = compare(history, {"analogy": {"k": 4}, "doty": {}})
    save_comparison(comparison, tmp_path / "comparison.xlsx")

    workbook = load_workbook(tmp_path / "comparison.xlsx")
    scores = {row[0]: row for row in workbook["Scores"].values}
    assert comparison.verdict.headline in scores
    assert any(str(text).startswith("Doty was not tested") for text in scores)
    typical = scores["Analogy"][scores["Method"].index("Typical error")]
    assert typical == pytest.approx(comparison.figures["analogy"]["mdmre"])
    name, actual, estimate = workbook["Estimates"][2][:3]
    assert (name.value, name.data_type, actual.value) == ("=1+1", "s", history.frame["Effort"][0])
    assert estimate.value == pytest.approx(comparison.estimates["analogy"][0])
    assert ("Analogy", "Analogues", "4") in workbook["Settings"].values
