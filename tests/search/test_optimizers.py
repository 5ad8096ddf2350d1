import numpy as np
import pytest

from effortdesk.errors import Cancelled
from effortdesk.parameters import resolve
from effortdesk.progress import UNWATCHED, Monitor
from effortdesk.search.driver import Problem, minimise, search_parameters
from effortdesk.search.learnable_evolution import learn_boxes
from effortdesk.search.registry import OPTIMIZERS

pytestmark = pytest.mark.filterwarnings("error")
every_optimizer = pytest.mark.parametrize("name", OPTIMIZERS)
PARAMETERS = search_parameters({})


def sphere(x):
    return (x**2).sum(axis=1)


def rastrigin(x):
    return (10 + x**2 - 10 * np.cos(2 * np.pi * x)).sum(axis=1)


def rosenbrock(x):
    return (100 * (x[:, 1:] - x[:, :-1] ** 2) ** 2 + (1 - x[:, :-1]) ** 2).sum(axis=1)


def ackley(x):
    bowl, ripples = np.sqrt((x**2).mean(axis=1)), np.cos(2 * np.pi * x).mean(axis=1)
    return 20 + np.e - 20 * np.exp(-0.2 * bowl) - np.exp(ripples)


def shifted(function, dimensions=8):
    """The optimum is moved off the centre, toward which some optimizers lean."""
    shift = np.linspace(-2, 1.5, dimensions)
    return Problem(lambda x: function(x - shift), np.full(dimensions, -5.0), np.full(dimensions, 5.0))


def run(name, problem, seed=0, monitor=UNWATCHED, **given):
    settings = resolve(PARAMETERS, {"optimizer": name, **given}, "search")
    return minimise(problem, settings, np.random.default_rng(seed), monitor)


@every_optimizer
@pytest.mark.parametrize("function", [sphere, rastrigin, rosenbrock, ackley])
def test_beats_random_search_with_the_same_evaluations(name, function):
    problem = shifted(function)
    found = [run(name, problem, seed, population=20, iterations=80).score for seed in range(5)]
    draws = np.random.default_rng(0).uniform(-5, 5, (5, 20 * 80, 8))
    assert np.median(found) < 0.75 * np.median([problem.fitness(points).min() for points in draws])


@every_optimizer
def test_finds_the_bottom_of_a_bowl(name):
    assert run(name, shifted(sphere, 3), population=20, iterations=100).score < 0.01


@every_optimizer
@pytest.mark.parametrize(("dimensions", "population"), [(0, 4), (1, 4), (3, 5), (3, 33), (12_000, 4)])
def test_spends_exactly_its_budget_inside_the_box(name, dimensions, population):
    seen = []
    low = np.linspace(-3, 1, dimensions)
    high = low + np.arange(1, dimensions + 1) % 3  # every third dimension has no room at all

    def fitness(points):
        seen.append(points.copy())
        return sphere(points)

    found = run(name, Problem(fitness, low, high), population=population, iterations=12)
    points = np.concatenate(seen)
    assert len(points) == population * 12
    assert ((low <= points) & (points <= high)).all()
    assert found.score == sphere(points).min() == pytest.approx(sphere(found.point[None])[0])
    assert len(found.curve) == 12
    assert (np.diff(found.curve) <= 0).all()


@every_optimizer
def test_the_seed_decides_the_result(name):
    first, again, other = (run(name, shifted(sphere), seed, iterations=15).point for seed in (1, 1, 2))
    assert (first == again).all()
    assert (first != other).any()


@every_optimizer
@pytest.mark.parametrize("edge", [0.0, 9.0])
def test_survives_scores_that_are_not_numbers(name, edge):
    problem = Problem(lambda x: np.where(x[:, 0] < edge, np.nan, -sphere(x)), -np.ones(2), np.ones(2))
    found = run(name, problem, iterations=30)
    assert np.isfinite(found.point).all()
    assert found.score < 0 if edge == 0 else found.score == np.inf


@every_optimizer
def test_never_loses_a_good_start(name):
    problem = Problem(sphere, -np.ones(6), np.ones(6), start=np.zeros(6))
    assert run(name, problem, iterations=10).score == 0


@every_optimizer
def test_reports_each_iteration_until_it_is_stopped(name):
    steps = []
    with pytest.raises(Cancelled):
        run(name, shifted(sphere), monitor=Monitor(steps.append, lambda: len(steps) >= 5))
    assert [step.done for step in steps] == [1, 2, 3, 4, 5]


@every_optimizer
def test_a_parameter_matters_exactly_where_it_is_shown(name):
    def curve(**given):
        return run(name, shifted(rastrigin, 4), population=12, iterations=25, **given).curve

    usual = curve()
    settings = resolve(PARAMETERS, {"optimizer": name}, "search")
    for parameter in PARAMETERS[3:]:
        changed = any(
            (curve(**{parameter.name: end}) != usual).any() for end in (parameter.low, parameter.high)
        )
        assert changed == parameter.applies(settings), parameter.name


def test_learnt_boxes_hold_their_good_point_and_no_bad_one():
    good, bad = np.random.default_rng(0).random((2, 9, 3))
    low, high = learn_boxes(good, bad)
    assert ((low <= good) & (good <= high)).all()
    assert not ((low[:, None] <= bad) & (bad <= high[:, None])).all(axis=2).any()
