"""What every registered method must do. A new method is tested here without a line being added."""

import pickle
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from effortdesk.errors import Cancelled
from effortdesk.evaluation.backtest import backtest, fit_split
from effortdesk.history.columns import Kind
from effortdesk.methods.contract import LEAST_PROJECTS
from effortdesk.methods.registry import METHODS
from effortdesk.methods.training import UNSEEN, Projects, Training
from effortdesk.progress import UNWATCHED, Monitor
from effortdesk.scoring.splits import Split
from tests.made_up import made_up_history

pytestmark = pytest.mark.parametrize("name", METHODS)

# Searches are cut short: the contract is about what they return, not how good it is.
SHORT = {"iterations": 3, "generations": 3, "epochs": 3, "population": 8}


def made_up(count=24, **options):
    return Training.of(made_up_history(count, size_unit="KLOC", **options))


def short_settings(name):
    method = METHODS[name]
    used = {one.name for one in method.parameters if one.applies(method.settings())}
    return method.settings({key: value for key, value in SHORT.items() if key in used})


def fit(name, training, seed=0, monitor=UNWATCHED):
    return METHODS[name].fit(training, short_settings(name), seed, monitor)


@cache
def usual_fit(name):
    assert METHODS[name].obstacle(TRAINING, short_settings(name)) is None
    return fit(name, TRAINING)


def with_values(training, values):
    return replace(training, projects=replace(training.projects, values=values))


def with_columns(training, places):
    kept = tuple(training.columns[place] for place in places)
    return replace(with_values(training, training.values[:, places]), columns=kept)


def odd_projects(training):
    """Past projects, then: all unknown, each input unknown, an unseen category, and numbers far outside."""
    first = training.values[0]
    numeric = np.array([column.kind is Kind.NUMBER for column in training.columns], dtype=bool)
    rows = [
        *training.values[:5],
        np.full_like(first, np.nan),
        *np.where(np.eye(len(first), dtype=bool), np.nan, first),
        np.where(training.categorical, UNSEEN, first),
        *(np.where(numeric, number, first) for number in (0.0, 1e-6, 1e9, -5.0)),
    ]
    return Projects(np.array(rows), np.full(len(rows), np.nan))


def assert_sound(fitted, projects):
    efforts = fitted.predict(projects)
    assert efforts.shape == (len(projects),)
    assert np.isfinite(efforts).all()
    assert (efforts > 0).all()
    if (distribution := fitted.distribution(projects)) is not None:
        quantiles = distribution.quantiles([0.1, 0.5, 0.9])
        assert np.isfinite(quantiles).all()
        assert (np.diff(quantiles) > 0).all()
        assert quantiles[:, 1] == pytest.approx(efforts)


TRAINING = made_up()
NEW = made_up(8, seed=1).projects
AWKWARD = {
    "gaps": made_up(gaps=0.4),
    "three projects": made_up(3),
    "no size": with_columns(TRAINING, [1, 2, 3]),
    "size alone": with_columns(TRAINING, [0]),
    "no inputs": with_columns(TRAINING, []),
    "an empty column": with_values(TRAINING, np.where(np.arange(5) == 3, np.nan, TRAINING.values)),
    "zero sizes": with_values(TRAINING, TRAINING.values * (np.arange(24) % 5 > 0)[:, None]),
    "the same inputs": with_values(TRAINING, np.tile(TRAINING.values[0], (24, 1))),
    "the same effort": replace(TRAINING, effort=np.full(24, 100.0)),
    "money": replace(TRAINING, effort=TRAINING.effort * 1e6, effort_unit="EUR"),
}


def test_the_same_seed_gives_the_same_result(name):
    expected = usual_fit(name).predict(NEW)
    assert np.array_equal(fit(name, TRAINING).predict(NEW), expected)
    if not METHODS[name].random:
        assert np.array_equal(fit(name, TRAINING, seed=1).predict(NEW), expected)


def test_any_new_project_gets_a_finite_positive_estimate(name):
    assert_sound(usual_fit(name), odd_projects(TRAINING))
    assert usual_fit(name).predict(NEW.take(slice(0))).shape == (0,)


@pytest.mark.parametrize("case", AWKWARD)
@pytest.mark.filterwarnings("error")
def test_an_awkward_history_is_learnt_from_or_refused_in_a_sentence(name, case):
    training = AWKWARD[case]
    if (reason := METHODS[name].obstacle(training, short_settings(name))) is not None:
        assert reason.endswith(".")
        assert case != "gaps"
    else:
        assert_sound(fit(name, training), odd_projects(training))


def test_an_estimate_does_not_depend_on_the_others_asked_for(name):
    fitted, projects = usual_fit(name), odd_projects(TRAINING)
    alone = [fitted.predict(projects.take([row]))[0] for row in range(len(projects))]
    assert fitted.predict(projects) == pytest.approx(alone, rel=1e-4)


def test_test_rows_never_affect_fitting(name):
    split = Split(np.arange(6), tuning=np.arange(6, 12))
    tested = np.arange(len(TRAINING)) < 6
    changed = replace(
        with_values(TRAINING, np.where(tested[:, None], 1e6, TRAINING.values)),
        effort=np.where(tested, 1e9, TRAINING.effort),
    )
    before, after = (
        fit_split(one, METHODS[name], short_settings(name), split, 0, UNWATCHED)
        for one in (TRAINING, changed)
    )
    assert np.array_equal(before.predict(NEW), after.predict(NEW))


def test_it_leaves_its_inputs_alone(name):
    training = made_up(gaps=0.2)
    for array in (training.values, training.effort, training.projects.when):
        array.flags.writeable = False
    assert_sound(fit(name, training), training.projects)


def test_it_and_its_result_can_be_sent_to_another_process(name):
    method, fitted = pickle.loads(pickle.dumps((METHODS[name], usual_fit(name))))
    assert method.name == name
    assert np.array_equal(fitted.predict(NEW), usual_fit(name).predict(NEW))


def test_the_smallest_history_gets_a_range_even_where_a_fold_knows_nothing(name, monkeypatch):
    monkeypatch.setenv("EFFORTDESK_CORES", "1")
    method, settings = METHODS[name], short_settings(name)
    training = made_up(max(method.least_projects, LEAST_PROJECTS))
    training.values[0, 1:] = training.values[1, 2:] = np.nan
    result = backtest(training, method, settings)
    low, high = result.distribution(np.ones(1)).quantiles([0.1, 0.9])[0]
    assert 0 < low < 1 < high < np.inf


def test_its_analogues_come_best_first(name):
    found = usual_fit(name).neighbours(NEW.take([0]), 10)
    if found is not None:
        assert len(set(found.rows)) == len(found.similarity) == len(found.adjusted) == 10
        assert (np.diff(found.similarity) <= 1e-9).all()
        assert ((found.similarity >= 0) & (found.similarity <= 1) & (found.adjusted > 0)).all()
    if (relevance := usual_fit(name).relevance) is not None:
        assert relevance.shape == (len(TRAINING.columns),)
        assert ((relevance >= 0) & (relevance <= 1)).all()


def test_a_search_shows_its_convergence_and_stops_on_request(name):
    method, steps = METHODS[name], []
    settings = method.settings()
    searches = any(one.name in SHORT and one.applies(settings) for one in method.parameters)
    stop = Monitor(steps.append, lambda: not searches or any(step.best is not None for step in steps))
    with pytest.raises(Cancelled):
        method.fit(TRAINING, settings, 0, stop)
    assert sum(step.best is not None for step in steps) == searches


def test_it_describes_itself_and_its_published_settings_are_valid(name):
    method = METHODS[name]
    assert all((method.label, method.family, method.summary))
    assert all(one.label and one.help for one in method.parameters)
    assert all(label and text for label, text in usual_fit(name).facts)
    assert method.settings(method.published).keys() == method.settings().keys()
