from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from effortdesk.errors import Cancelled, EffortDeskError
from effortdesk.evaluation.compare import compare, usual_methods
from effortdesk.evaluation.protocols import PROTOCOLS
from effortdesk.evaluation.verdict import Standing
from effortdesk.history.columns import Column, Kind, Role
from effortdesk.methods.registry import METHODS
from effortdesk.methods.training import Training
from effortdesk.progress import Monitor
from tests.made_up import made_up_history

QUICK_SEARCH = {"gwo-abe": {"iterations": 4}}


def with_column(history, column, values):
    return replace(
        history, frame=history.frame.assign(**{column.name: values}), columns=(*history.columns, column)
    )


def dated(history):
    dates = pd.date_range("2020-01-01", periods=len(history), freq="MS")
    return with_column(history, Column("Start", Kind.DATE, Role.DATE), dates)


def with_effort(history, effort):
    return replace(history, frame=history.frame.assign(Effort=effort))


def with_stand_in(monkeypatch, **changes):
    monkeypatch.setitem(METHODS, "stand-in", replace(METHODS["abe"], name="stand-in", **changes))


@pytest.fixture(scope="module")
def two_methods():
    return compare(made_up_history(80), "abe,analogy")


def test_methods_are_ranked_and_stand_beside_the_baselines(two_methods):
    scores = two_methods.scores
    assert list(scores.index) == ["analogy", "abe", "median", "guessing"]
    assert scores.loc["guessing", "sa"] == pytest.approx(0, abs=0.03)
    assert scores.loc["analogy", "coverage"] == pytest.approx(0.8, abs=0.12)
    assert scores.loc["abe", "standing"] == Standing.WORSE
    assert "clearly the most accurate" in two_methods.verdict.headline


def test_the_scores_follow_from_the_listed_estimates(two_methods):
    listed = two_methods.estimates
    errors = (listed["abe"] - listed["actual"]).abs()
    expected = {"mae": errors.mean(), "mdmre": (errors / listed["actual"]).median(), "projects": 80}
    assert two_methods.scores.loc["abe", list(expected)].to_dict() == pytest.approx(expected)
    assert listed["project"][0] == "Made-up 1"


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_a_project_has_no_part_in_its_own_estimate_or_range(protocol):
    history = dated(made_up_history(12))
    before = compare(history, QUICK_SEARCH, protocol=protocol).trial("gwo-abe")
    row = before.rows[-1]
    changed = with_effort(history, history.frame["Effort"] * np.where(np.arange(12) == row, 40, 1))
    after = compare(changed, QUICK_SEARCH, protocol=protocol).trial("gwo-abe")
    for part in ("estimated", "low", "high"):
        assert (
            getattr(after, part)[after.rows == row].tolist()
            == getattr(before, part)[before.rows == row].tolist()
        )


def test_in_date_order_later_projects_have_no_part():
    history = dated(made_up_history(12))
    changed = with_effort(history, history.frame["Effort"] * np.where(np.arange(12) >= 8, 40, 1))
    before, after = (
        compare(one, "analogy", protocol="date-order").trial("analogy") for one in (history, changed)
    )
    assert list(before.rows) == list(range(3, 12))
    assert list(after.estimated == before.estimated) == [True] * 6 + [False] * 3


def test_the_papers_protocols_hand_the_search_its_tuning_rows(monkeypatch):
    seen, learn = [], METHODS["abe"].learn

    def spy(training, settings, run):
        seen.append((len(training), training.tuning.sum()))
        return learn(training, settings, run)

    with_stand_in(monkeypatch, learn=spy)
    compare(made_up_history(30), "stand-in", protocol="60-20-20", ranges=False)
    compare(made_up_history(30), "stand-in", protocol="three-fold", ranges=False)
    assert seen == [(24, 6)] + [(20, 10)] * 6


def test_fixed_splits_are_run_again_only_for_random_methods():
    result = compare(
        made_up_history(12), {"abe": {}, **QUICK_SEARCH}, protocol="leave-one-out", runs=3, ranges=False
    )
    assert [len(result.trial(name).rows) for name in ("abe", "gwo-abe")] == [12, 36]
    assert result.scores.loc["gwo-abe", "run_spread"] > 0


def test_a_score_depends_on_the_seed_and_not_on_the_other_methods():
    def score(methods, seed):
        return compare(made_up_history(20), methods, seed=seed, ranges=False).figures["gwo-abe"]["log_error"]

    assert score(QUICK_SEARCH, 1) == score({"abe": {}, **QUICK_SEARCH}, 1) != score(QUICK_SEARCH, 2)


def test_the_teams_estimates_are_scored_in_the_efforts_unit_where_they_exist():
    history = made_up_history(40)
    days = (history.frame["Effort"] * 1.01 / 8).mask(np.arange(40) < 10)
    result = compare(
        with_column(history, Column("Bid", Kind.NUMBER, Role.OWN_ESTIMATE, "person-days"), days), "abe"
    )
    assert result.scores.loc["own-estimate", ["mmre", "projects"]].tolist() == pytest.approx([0.01, 30])
    assert "own estimates were clearly better" in str(result.verdict)


def test_a_history_that_predicts_nothing_is_said_to():
    history = made_up_history(50)
    result = compare(with_effort(history, np.random.default_rng(1).lognormal(7, 1, 50)), "abe,analogy")
    assert "no better than guessing" in result.verdict.headline


def test_equal_methods_cannot_be_told_apart_and_the_winner_is_not_flattered(monkeypatch):
    with_stand_in(monkeypatch)
    result = compare(made_up_history(25), {"abe": {"k": 3}, "stand-in": {"k": 4}}, ranges=False)
    best, other = result.trials[:2]
    assert result.verdict.standings[other.name] is Standing.TIED
    assert result.verdict.expected_log_error > result.figures[best.name]["log_error"]


def test_three_projects_are_compared_with_a_warning():
    assert "too few to tell" in compare(made_up_history(3)).verdict.headline


def test_equal_efforts_break_no_score():
    scores = compare(with_effort(made_up_history(10), 100.0), "abe").scores
    assert scores.loc["abe", "mae"] == pytest.approx(0)
    assert np.isnan(scores.loc["abe", "sa"])


def test_a_method_that_cannot_apply_says_what_it_needs():
    history = made_up_history(12, size_unit="story points")
    result = compare(history, ["abe", "doty"])
    assert "KLOC" in result.skipped["doty"]
    assert "doty" not in result.scores.index
    assert "cocomo81" not in usual_methods(Training.of(history))
    with pytest.raises(EffortDeskError, match=r"No method could be tested.*KLOC"):
        compare(history, ["doty"])


def test_a_method_that_refuses_a_fold_does_not_end_the_comparison(monkeypatch):
    def refuse(training, settings, run):
        raise EffortDeskError("It needs more.")

    with_stand_in(monkeypatch, learn=refuse)
    result = compare(made_up_history(12), ["stand-in", "abe"])
    assert (result.skipped, result.verdict.best) == ({"stand-in": "It needs more."}, "abe")


def test_results_arrive_one_method_at_a_time_until_stopped():
    seen = []
    with pytest.raises(Cancelled):
        compare(
            made_up_history(12),
            "abe,analogy",
            on_result=seen.append,
            monitor=Monitor(cancelled=lambda: len(seen) == 2),
        )
    assert [one.pending for one in seen] == [("abe", "analogy"), ("analogy",)]
    assert seen[1].trials[0].name == "abe"


@pytest.mark.parametrize(
    ("count", "options", "message"),
    [
        (12, {"methods": "analogi"}, 'Did you mean "analogy"'),
        (12, {"methods": []}, "at least one method"),
        (12, {"protocol": "bootstrap"}, "one of k-fold"),
        (12, {"protocol": "date-order"}, "role Date"),
        (12, {"runs": 0}, "whole number from 1"),
        (12, {"fold": 3}, 'Did you mean "folds"'),
        (12, {"folds": 1}, "more folds"),
        (2, {}, "at least 3 finished projects"),
        (5, {"protocol": "three-fold"}, "at least 6 finished projects"),
    ],
)
def test_bad_input_names_the_cause(count, options, message):
    with pytest.raises(EffortDeskError, match=message):
        compare(made_up_history(count), **options)
