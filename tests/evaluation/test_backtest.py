import pickle
from dataclasses import dataclass, replace

import numpy as np
import pytest

from effortdesk.errors import Cancelled
from effortdesk.evaluation.backtest import Backtest, backtest
from effortdesk.methods.contract import Fitted, Method
from effortdesk.methods.registry import METHODS
from effortdesk.methods.training import Training
from effortdesk.progress import Monitor
from tests.made_up import made_up_history

ANALOGY = METHODS["analogy"]


def backtest_of(training, method=ANALOGY, **options):
    return backtest(training, method, method.settings(), **options)


@dataclass(frozen=True)
class Constant(Fitted):
    effort: float

    def predict(self, projects):
        return np.full(len(projects), self.effort)


@pytest.mark.parametrize("count", [3, 4, 9, 40])
def test_every_project_is_estimated_once(count):
    training = Training.of(made_up_history(count))
    result = pickle.loads(pickle.dumps(backtest_of(training)))
    assert list(result.rows) == list(range(count))
    assert np.array_equal(result.actual, training.effort)
    low, middle, high = result.distribution(np.array([500.0])).quantiles([0.1, 0.5, 0.9])[0]
    assert low < middle < high
    assert middle == pytest.approx(500)


def test_a_project_has_no_part_in_its_own_estimate_even_through_a_search():
    training, method = Training.of(made_up_history(20)), METHODS["gwo-abe"]
    changed = replace(training, effort=training.effort * np.where(np.arange(20) == 7, 50, 1))
    before, after = (backtest(one, method, method.settings({"iterations": 5})) for one in (training, changed))
    assert after.estimated[7] == before.estimated[7]
    assert not np.array_equal(after.estimated, before.estimated)


def test_a_large_history_costs_few_fits():
    sizes = []

    def learn(training, settings, run):
        sizes.append(len(training))
        return Constant(1.0)

    result = backtest_of(Training.of(made_up_history(10_000)), Method("constant", "", "", "", learn))
    assert (sizes, len(result.rows)) == ([9000], 1000)


def test_it_reports_progress_and_stops():
    steps = []
    with pytest.raises(Cancelled):
        backtest_of(Training.of(made_up_history()), monitor=Monitor(steps.append, lambda: len(steps) == 3))
    assert [(step.done, step.total) for step in steps] == [(0, 10), (1, 10), (2, 10)]


def test_the_track_record_gives_the_typical_error():
    actual = np.geomspace(100, 10_000, 20)
    result = Backtest(np.arange(20), actual, actual * 1.24, np.full(20, 1000.0))
    assert result.typical_error == pytest.approx(0.24)
    assert result.track_record == "On your own projects, half its estimates were within 24%."


def test_the_track_record_says_when_the_inputs_predict_nothing():
    training = Training.of(made_up_history(60))
    shuffled = replace(training, effort=np.random.default_rng(0).permutation(training.effort))
    assert "better than guessing" in backtest_of(shuffled).track_record
    assert "guessing" not in backtest_of(training).track_record


def test_the_track_record_says_when_there_are_too_few_projects():
    assert "5 projects are too few to tell" in backtest_of(Training.of(made_up_history(5))).track_record
