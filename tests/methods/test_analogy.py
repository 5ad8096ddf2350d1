from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import effortdesk
from effortdesk.methods.analogy.adaptation import ADAPTATIONS
from effortdesk.methods.analogy.distance import SIMILARITIES, Metric, take_nearest
from effortdesk.methods.analogy.held_out import HeldOut
from effortdesk.methods.analogy.solution import SOLUTIONS
from effortdesk.methods.registry import METHODS
from effortdesk.methods.training import Training
from effortdesk.progress import UNWATCHED, Monitor
from effortdesk.scoring.scores import log_error, mmre
from tests.made_up import made_up_history
from tests.public import BENCHMARK, benchmark_history, benchmark_splits, needs_public_data

# Scaled, the four projects lie at (0, 0), (0.25, 1), (0.5, 0.25) and (1, 0.5), and NEW at (0.3, 0.61).
FOUR = pd.DataFrame(
    {
        "Project": list("ABCD"),
        "Size": [100, 200, 300, 500],
        "Screens": [0, 40, 10, 20],
        "Effort": [1000, 3000, 2400, 9000],
    }
)
NEW = {"Size": 220, "Screens": 24.4}


def four(method="abe", frame=FOUR, **parameters):
    features = [name for name in frame if name not in ("Project", "Effort")]
    history = effortdesk.read_history(frame, effort="Effort", size="Size", features=features)
    return effortdesk.fit(history, method, **parameters)


@pytest.mark.parametrize(
    ("similarity", "order"),
    [
        ("euclidean", "BCAD"),
        ("manhattan", "BCDA"),
        ("maximum", "CBAD"),
        ("minkowski", "CBAD"),
        ("rank-mean", "BCDA"),
    ],
)
def test_each_distance_ranks_as_worked_by_hand(similarity, order):
    assert "".join(four(similarity=similarity).estimate(NEW).analogues["name"]) == order


@pytest.mark.parametrize(
    ("solution", "expected"),
    [
        ("closest", 3000),
        ("mean", (3000 + 2400 + 9000) / 3),
        ("median", 3000),
        ("geometric-mean", (3000 * 2400 * 9000) ** (1 / 3)),
        ("inverse-rank", (3 * 3000 + 2 * 2400 + 9000) / 6),
        ("similarity-weighted", np.average([3000, 2400, 9000], weights=[1 / 0.4401, 1 / 0.5601, 1 / 0.8101])),
    ],
)
def test_each_solution_combines_as_worked_by_hand(solution, expected):
    assert four(similarity="manhattan", solution=solution).estimate(NEW).effort == pytest.approx(expected)


def test_linear_adaptation_scales_each_analogue_by_the_ratio_of_sizes():
    best = four(adaptation="linear").estimate(NEW).analogues.iloc[0]
    assert (best["effort"], best["adjusted"]) == (3000, pytest.approx(3000 * 220 / 200))


def test_the_fitted_exponent_recovers_an_exact_power_law_far_beyond_the_history():
    model = four("analogy", FOUR.assign(Effort=3 * FOUR["Size"] ** 1.2))
    assert model.estimate({"Size": 5000}).effort == pytest.approx(3 * 5000**1.2)


def test_regression_to_the_mean_draws_productivity_toward_the_average():
    history = made_up_history(80)
    linear, regressed = (
        effortdesk.fit(history, "abe", adaptation=name).estimate({"Size": 200}).analogues["adjusted"]
        for name in ("linear", "regression-to-mean")
    )
    assert 0 < np.log(regressed).std() < np.log(linear).std()


def test_equal_categories_are_nearer_than_different_ones():
    model = four(frame=FOUR.assign(Type=["Web", "Batch", "Web", "Mobile"]))
    assert model.estimate({"Type": "Mobile"}).analogues["name"].iloc[0] == "D"


def test_a_gap_in_the_history_does_not_pass_for_a_match():
    model = four(frame=FOUR.assign(Screens=[None, 40, 10, 20]))
    assert model.estimate({"Screens": 20}).analogues["name"].iloc[0] == "D"


def test_with_nothing_known_the_estimate_is_the_median_effort():
    estimate = four().estimate({})
    assert estimate.effort == 2700
    assert set(estimate.analogues["match"]) == {"distant"}


def test_a_weight_of_zero_takes_a_column_out():
    model = four(weighting="user", weights={"Size": 0})
    assert "".join(model.estimate(NEW).analogues["name"]) == "DCBA"


def test_weights_given_alone_are_used_and_not_silently_ignored():
    assert "".join(four(weights="Size:0").estimate(NEW).analogues["name"]) == "DCBA"


@pytest.mark.parametrize(
    ("weights", "words"),
    [({"Sise": 1}, 'Did you mean "Size"'), ({"Size": 0, "Screens": 0}, "Raise one weight")],
)
def test_senseless_weights_are_refused(weights, words):
    with pytest.raises(effortdesk.EffortDeskError, match=words):
        four(weighting="user", weights=weights)


def test_gwo_abe_has_the_published_settings():
    settings = METHODS["gwo-abe"].settings()
    published = {"similarity": "euclidean", "k": 3, "solution": "mean", "adaptation": "none", "logs": False}
    published |= {"optimizer": "grey-wolf", "population": 8, "iterations": 200, "score": "mmre"}
    assert published.items() <= settings.items()


@pytest.mark.parametrize("count", [30, 150])
@pytest.mark.parametrize("similarity", ["euclidean", "manhattan", "maximum"])
def test_the_search_reports_the_true_leave_one_out_error_of_its_weights(similarity, count):
    training, steps, method = Training.of(made_up_history(count, seed=3)), [], METHODS["gwo-abe"]
    settings = method.settings({"similarity": similarity, "iterations": 15})
    fitted = method.fit(training, settings, 0, Monitor(steps.append))
    estimates = []
    for row in range(count):
        others = np.arange(count) != row
        adaptation = replace(fitted.adaptation, effort=training.effort[others])
        without = replace(fitted, base=fitted.base[others], adaptation=adaptation)
        estimates.append(without.predict(training.projects.take([row]))[0])
    assert steps[-1].best == pytest.approx(mmre(training.effort, np.array(estimates)), rel=0.01)
    assert steps[-1].best < steps[0].mean


@given(
    st.sampled_from(list(SIMILARITIES)),
    st.sampled_from(list(SOLUTIONS)),
    st.sampled_from(list(ADAPTATIONS)),
    st.integers(1, 12),
    st.integers(3, 15),
    st.integers(0, 99),
)
def test_every_setting_rescales_with_the_unit_of_effort(similarity, solution, adaptation, k, count, seed):
    training, method = Training.of(made_up_history(count, seed, gaps=0.25)), METHODS["analogy"]
    settings = method.settings(
        {"similarity": similarity, "solution": solution, "adaptation": adaptation, "k": k}
    )
    hours, days = (
        method.fit(replace(training, effort=training.effort / unit), settings).predict(training.projects)
        for unit in (1, 8)
    )
    assert np.all(hours > 0)
    assert hours == pytest.approx(8 * days)


@given(st.integers(0, 999), st.integers(1, 9))
def test_the_nearest_are_those_of_a_stable_sort(seed, k):
    totals = np.random.default_rng(seed).integers(-3, 3, (2, 4, 9)).astype(float)
    places, _ = take_nearest(totals.copy(), k)
    assert np.array_equal(np.moveaxis(places, 0, -1), totals.argsort(kind="stable")[..., :k])


@pytest.mark.parametrize("similarity", ["euclidean", "manhattan", "maximum"])
def test_a_settling_search_finds_the_neighbours_that_a_fresh_one_does(similarity):
    rng, rows = np.random.default_rng(0), np.arange(300)
    setting = (rng.random((300, 6)), np.zeros(6, bool), Metric.named(similarity, 3), 3, rows, rows, UNWATCHED)
    settling, centre, shortlisted = HeldOut(*setting), rng.random(6), 0
    for spread in np.tile(np.linspace(0.05, 0.7, 12), 2):
        weights = centre * np.exp(rng.uniform(-spread, spread, (8, 6)))
        found = settling.nearest(weights)[0]
        assert np.array_equal(found, HeldOut(*setting).nearest(weights)[0])
        assert not (found == rows).any()
        shortlisted += settling._shortlist is not None
    assert shortlisted > 5


@needs_public_data
def test_analogy_reaches_its_benchmark_target():
    errors, method = [], METHODS["analogy"]
    for name in BENCHMARK:
        training, actual, estimated = Training.of(benchmark_history(name)), [], []
        for learn, test in benchmark_splits(name):
            actual.append(training.effort[test])
            estimated.append(
                method.fit(training.take(learn), method.settings()).predict(training.projects.take(test))
            )
        errors.append(log_error(np.concatenate(actual), np.concatenate(estimated)))
    assert np.mean(errors) <= 0.505
