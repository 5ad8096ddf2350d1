from dataclasses import replace

import numpy as np
import pytest

from effortdesk.methods.baselines import Transforms, least_absolute_weights
from effortdesk.methods.registry import METHODS
from effortdesk.methods.training import Training
from tests.made_up import made_up_history


def fit(name, training):
    return METHODS[name].fit(training, {})


def test_each_column_takes_the_transform_that_makes_it_symmetric():
    even = np.linspace(1, 5, 30)
    columns = [even, np.exp(even), even**2, np.exp(even) - 20]
    changed = Transforms.learn(columns)(np.array(columns).T)
    assert pytest.approx(np.array([even, even, even, columns[3]])) == changed.T


def test_atlm_recovers_a_law_that_is_linear_on_logs():
    training = Training.of(made_up_history(200, noise=0))
    new = Training.of(made_up_history(30, seed=1, noise=0))
    fitted = fit("atlm", training)
    assert fitted.predict(new.projects) == pytest.approx(new.effort, rel=0.05)
    assert dict(fitted.facts)["Log of"] == "effort and Size"


def test_lp4ee_is_not_moved_by_a_few_wild_efforts():
    training = Training.of(made_up_history(60))
    effort = 7 * training.values[:, 0] + 30 * training.values[:, 3]
    wild = replace(training, effort=effort * np.where(np.arange(60) < 3, 50, 1))
    assert fit("lp4ee", wild).predict(training.projects) == pytest.approx(effort)


@pytest.mark.parametrize("seed", range(5))
def test_no_other_weights_of_zero_or_more_have_less_absolute_error(seed):
    rng = np.random.default_rng(seed)
    matrix = rng.random((25, 4)) * [1, 1e4, 1e-3, 5]
    effort = matrix @ [3, 2e-4, -500, 0] + 1 + rng.random(25)
    weights = least_absolute_weights(matrix, effort)
    others = np.maximum(weights + rng.normal(0, 0.02, (2000, 4)) / matrix.max(axis=0), 0)
    assert weights.min() >= 0
    assert np.abs(matrix @ weights - effort).sum() <= np.abs(others @ matrix.T - effort).sum(axis=1).min()


@pytest.mark.parametrize("name", ["atlm", "lp4ee"])
def test_far_outside_the_history_estimates_stay_within_reach_of_it(name):
    training = Training.of(made_up_history())
    estimates = fit(name, training).predict(training.encode({"Size": [-1e9, 1e30]}, 2))
    assert (training.effort.min() / 10 <= estimates).all()
    assert (estimates <= training.effort.max() * 10).all()
