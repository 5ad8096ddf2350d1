"""How the recommended method behaves on made-up histories, whose true formula is known."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from effortdesk.history.columns import Column, Kind, Role
from effortdesk.methods.recommended import METHODS, learning
from effortdesk.methods.training import UNSEEN, Projects, Training
from effortdesk.progress import UNWATCHED, Monitor
from effortdesk.scoring.ranges import coverage
from effortdesk.scoring.scores import log_error
from tests.made_up import made_up_history

pytestmark = pytest.mark.filterwarnings("error")

SIZE, TYPE, COMPLEXITY, EXPERIENCE, OFFICE = range(5)
NOISE_ERROR = 0.25 * np.sqrt(2 / np.pi)  # the log error of the true formula


@cache
def made_up(count=60, seed=0, **options):
    return Training.of(made_up_history(count, seed, **options))


def fit(training, monitor=UNWATCHED):
    return METHODS[0].fit(training, {}, 0, monitor)


def undated(values):
    values = np.atleast_2d(values)
    return Projects(values, np.full(len(values), np.nan))


def varied(row, place, cells):
    values = np.tile(row, (len(cells), 1))
    values[:, place] = cells
    return undated(values)


def with_column(training, column, cells):
    projects = replace(training.projects, values=np.column_stack([training.values, cells]))
    return replace(training, columns=(*training.columns, column), projects=projects)


def with_raw_size(training, spread=0.1):
    raw = training.values[:, SIZE] * np.random.default_rng(1).lognormal(0, spread, len(training))
    return with_column(training, Column("Raw size", Kind.NUMBER), raw)


def with_own_estimate(training, spread=0.1, bias=1.0):
    own = bias * training.effort * np.random.default_rng(2).lognormal(0, spread, len(training))
    return with_column(training, Column("Our estimate", Kind.NUMBER, Role.OWN_ESTIMATE), own)


def halves(training, count):
    return training.take(np.arange(count)), training.take(np.arange(count, len(training)))


def held(fitted, new):
    return coverage(new.effort, *fitted.distribution(new.projects).quantiles([0.1, 0.9]).T)


HISTORY, NEW = halves(made_up(460), 60)
FITTED = fit(HISTORY)
TYPICAL = np.array([200.0, 0, 1, 5, 0])


def test_it_comes_close_to_the_true_formula():
    assert log_error(NEW.effort, FITTED.predict(NEW.projects)) < 1.2 * NOISE_ERROR


@pytest.mark.parametrize("gaps", [0.0, 0.3])
def test_the_80_percent_range_holds_about_80_percent(gaps):
    pairs = [halves(made_up(250, seed, gaps=gaps), 50) for seed in range(6)]
    assert 0.75 < np.mean([held(fit(past), new) for past, new in pairs]) < 0.86


def test_fewer_projects_give_a_wider_range():
    def width(count):
        low, high = (
            fit(HISTORY.take(np.arange(count))).distribution(undated(TYPICAL)).quantiles([0.1, 0.9])[0]
        )
        return high / low

    assert width(3) > width(10) > width(60)


CONTRARY = replace(HISTORY, effort=HISTORY.effort / HISTORY.values[:, SIZE] ** 1.5)
RAW_IS_RIGHT = with_raw_size(HISTORY, spread=0.5)
RAW_IS_RIGHT = replace(RAW_IS_RIGHT, effort=RAW_IS_RIGHT.values[:, -1] ** 2 / HISTORY.values[:, SIZE])


@pytest.mark.parametrize(
    "training",
    [
        made_up(3),
        made_up(gaps=0.4),
        with_raw_size(HISTORY),
        with_own_estimate(HISTORY),
        CONTRARY,
        RAW_IS_RIGHT,
    ],
    ids=["three", "gaps", "raw size", "own estimate", "contrary", "raw size is right"],
)
def test_the_estimate_rises_smoothly_with_size_whatever_else_is_known(training):
    fitted, sizes, rng = fit(training), np.geomspace(1, 1e6, 200), np.random.default_rng(0)
    for share in np.linspace(0, 1, 12):
        row = rng.choice(training.values)
        efforts = fitted.predict(varied(np.where(rng.random(len(row)) < share, np.nan, row), SIZE, sizes))
        exponents = np.diff(np.log(efforts)) / np.diff(np.log(sizes))
        assert exponents.min() > 0
        assert np.abs(np.diff(exponents)).max() < 0.1


def test_it_extrapolates_in_size_with_a_wider_range():
    largest = HISTORY.values[:, SIZE].max()
    far = FITTED.distribution(varied(TYPICAL, SIZE, [200, 10 * largest]))
    exponent = np.log(far.median[1] / far.median[0]) / np.log(10 * largest / 200)
    assert exponent == pytest.approx(0.95, abs=0.2)
    assert far.scale[1] > 1.3 * far.scale[0]


@pytest.mark.parametrize(
    ("place", "cell"),
    [(SIZE, np.nan), (TYPE, np.nan), (COMPLEXITY, np.nan), (TYPE, UNSEEN), (EXPERIENCE, 60)],
)
def test_an_unknown_or_unheard_of_input_widens_the_range(place, cell):
    usual, odd = FITTED.distribution(varied(TYPICAL, place, [TYPICAL[place], cell])).scale
    assert odd > 1.1 * usual


@pytest.mark.parametrize("count", [8, 25])
@pytest.mark.parametrize("own", [False, True])
def test_on_a_short_history_a_blank_field_buys_no_narrower_range_to_speak_of(count, own):
    past, new = halves(with_own_estimate(made_up(120)) if own else made_up(120), count)
    fitted = fit(past)
    for place in range(OFFICE + 1):
        values = new.values[np.isin(new.values[:, place], past.values[:, place]) | (place == SIZE)]
        filled = fitted.distribution(undated(values)).scale
        inside = values[:, SIZE] == np.clip(values[:, SIZE], *np.sort(past.values[:, SIZE])[[0, -1]])
        values[:, place] = np.nan
        assert (fitted.distribution(undated(values)).scale / filled)[inside].min() > (0.96 if own else 0.99)


def test_a_wild_number_widens_the_range_without_making_it_meaningless():
    low, high = FITTED.distribution(varied(TYPICAL, EXPERIENCE, [5, 20, 1e6])).quantiles([0.1, 0.9]).T
    usual, far, wild = high / low
    assert usual < far < wild < 100


def test_one_measure_of_size_stands_in_for_another():
    fitted = fit(with_raw_size(HISTORY))
    both, size, raw = (np.array([a, 0, 1, 5, 0, b]) for a, b in [(800, 800), (800, np.nan), (np.nan, 800)])
    found = fitted.distribution(undated([both, size, raw]))
    assert found.median[1:] == pytest.approx([found.median[0]] * 2, rel=0.08)
    assert found.scale[2] < 1.25 * found.scale[0]
    assert ("Other measures of size", "Raw size") in fitted.facts


def test_without_a_size_column_it_learns_from_the_other_amounts():
    columns = tuple(replace(column, role=Role.INPUT) for column in HISTORY.columns)
    fitted = fit(replace(HISTORY, columns=columns))
    assert log_error(NEW.effort, fitted.predict(NEW.projects)) < 1.4 * NOISE_ERROR


def test_a_column_that_barely_varied_cannot_send_the_estimate_wild():
    rare = with_column(made_up(8), Column("Deleted", Kind.NUMBER), [0, 0, 0, 0, 0, 0, 0, 1.0])
    rare = replace(rare, effort=rare.effort * [1, 1, 1, 1, 1, 1, 1, 3])
    one, many = fit(rare).predict(varied(rare.values[0], -1, [1, 5000]))
    assert many < 1.5 * one


def test_changing_the_units_only_rescales_the_answer():
    other = replace(HISTORY.projects, values=HISTORY.values * [1000, 1, 1, 12, 1])
    fitted = fit(replace(HISTORY, projects=other, effort=HISTORY.effort / 152))
    found = fitted.distribution(undated(NEW.values * [1000, 1, 1, 12, 1])).quantiles([0.1, 0.5, 0.9])
    assert 152 * found == pytest.approx(FITTED.distribution(NEW.projects).quantiles([0.1, 0.5, 0.9]))


def test_category_codes_and_unused_categories_mean_nothing():
    def recoded(values):
        values = values.copy()
        values[:, TYPE] = np.array([3, 0, 1])[values[:, TYPE].astype(int)]
        return undated(values)

    fitted = fit(replace(HISTORY, projects=recoded(HISTORY.values)))
    assert fitted.predict(recoded(NEW.values)) == pytest.approx(FITTED.predict(NEW.projects))
    unused, unseen = fitted.distribution(varied(TYPICAL, TYPE, [2, UNSEEN])).quantiles([0.1, 0.9])
    assert unused == pytest.approx(unseen)


@pytest.mark.parametrize("factor", [10, 0.1])
@pytest.mark.parametrize("row", [0, 17, 41])
def test_a_mistyped_effort_is_pointed_out_and_barely_moves_the_others(row, factor):
    fitted = fit(replace(HISTORY, effort=HISTORY.effort * np.where(np.arange(60) == row, factor, 1)))
    assert log_error(FITTED.predict(NEW.projects), fitted.predict(NEW.projects)) < 0.02
    ((found, ratio),) = fitted.outliers
    assert found == row
    assert 0.5 < ratio / factor < 2


def test_a_clean_history_has_no_outliers():
    assert FITTED.outliers == ()


def test_a_drift_is_followed_to_the_latest_date():
    when = np.linspace(2010, 2020, 60)
    drifting = replace(
        HISTORY, projects=Projects(HISTORY.values, when), effort=HISTORY.effort * 0.9 ** (when - 2020)
    )
    fitted = fit(drifting)
    assert abs(np.log(fitted.predict(NEW.projects) / NEW.effort).mean()) < 0.15
    found = fitted.distribution(Projects(np.tile(TYPICAL, (4, 1)), np.array([2010, 2020, np.nan, 2030])))
    first, last, unknown, _ = found.median
    assert first > 2 * last
    assert unknown == pytest.approx(last)
    assert found.scale[3] > 1.2 * found.scale[1]


def test_cocomo_ratings_count_before_the_history_shows_their_effect():
    rated = with_column(
        made_up(5), Column("ACAP", Kind.RATING, levels=("low", "nominal", "high")), np.ones(5)
    )
    weak, able = fit(rated).predict(varied(rated.values[0], -1, [0, 2]))
    assert weak / able == pytest.approx(1.19 / 0.86, rel=0.05)


@pytest.mark.parametrize(("spread", "bias"), [(0.05, 1), (0.05, 0.7), (0.05, 1 / 152), (1.5, 1)])
def test_the_teams_estimate_counts_as_much_as_it_deserves(spread, bias):
    past, new = halves(with_own_estimate(made_up(460), spread, bias), 60)
    better = min(spread * np.sqrt(2 / np.pi), log_error(NEW.effort, FITTED.predict(NEW.projects)))
    assert log_error(new.effort, fit(past).predict(new.projects)) < 1.25 * better


def test_without_the_teams_estimate_it_is_as_if_there_were_no_such_column():
    blank = undated(np.column_stack([NEW.values, np.full(len(NEW), np.nan)]))
    found, expected = fit(with_own_estimate(HISTORY)).distribution(blank), FITTED.distribution(NEW.projects)
    assert found.median == pytest.approx(expected.median)
    assert found.quantiles([0.1, 0.9]) == pytest.approx(expected.quantiles([0.1, 0.9]), rel=0.05)


def test_relevance_follows_the_true_effects():
    relevance = FITTED.relevance
    assert relevance[SIZE] == 1
    assert relevance[TYPE] > relevance[EXPERIENCE] > relevance[OFFICE]


def test_analogues_match_on_what_matters_and_are_scaled_to_the_project():
    project = HISTORY.values[7].copy()
    project[OFFICE] = 1 - project[OFFICE]
    found = FITTED.neighbours(undated(project), 5)
    assert (found.rows[0], found.used) == (7, 0)
    assert (HISTORY.values[found.rows[:3], TYPE] == project[TYPE]).all()
    assert FITTED.neighbours(HISTORY.projects.take([7]), 1).similarity == pytest.approx([1])
    giant = varied(TYPICAL, SIZE, [20_000])
    assert np.median(FITTED.neighbours(giant, 9).adjusted) == pytest.approx(FITTED.predict(giant)[0], rel=0.3)


def test_a_past_project_of_unknown_size_does_not_pass_for_an_analogue_of_a_giant():
    training = made_up(gaps=0.2)
    found = fit(training).neighbours(varied(TYPICAL, SIZE, [20_000]), 3)
    assert not np.isnan(training.values[found.rows, SIZE]).any()


def test_the_fit_reports_a_falling_misfit_and_each_inputs_weight():
    steps = []
    fit(HISTORY, Monitor(steps.append))
    best = [step.best for step in steps]
    assert best == sorted(best, reverse=True)
    assert best[-1] < best[0]
    assert list(steps[-1].weights) == HISTORY.names
    assert list(steps[-1].weights.values()) == pytest.approx(FITTED.relevance, abs=0.02)


def test_past_the_landmarks_every_project_still_counts(monkeypatch):
    monkeypatch.setattr(learning, "LANDMARKS", 25)
    past, new = halves(made_up(1500), 1000)
    fitted = fit(past)
    assert log_error(new.effort, fitted.predict(new.projects)) < 1.08 * NOISE_ERROR
    assert 0.74 < held(fitted, new) < 0.86


def test_past_the_landmarks_the_order_of_the_rows_means_nothing(monkeypatch):
    monkeypatch.setattr(learning, "LANDMARKS", 25)
    backwards = HISTORY.take(np.arange(len(HISTORY))[::-1])
    assert fit(backwards).predict(NEW.projects) == pytest.approx(fit(HISTORY).predict(NEW.projects))


def test_a_category_for_almost_every_project_does_no_harm():
    past, new = halves(with_column(made_up(400), Column("Client", Kind.CATEGORY), np.arange(400.0)), 200)
    fitted = fit(past)
    assert log_error(new.effort, fitted.predict(new.projects)) < 1.2 * NOISE_ERROR
    assert 0.72 < held(fitted, new) < 0.88


def odd_history(rng):
    """A few projects whose columns are constant, copied, empty, signed, or spread over many magnitudes."""
    count = rng.choice([3, 4, 9, 30])
    size = rng.lognormal(4, rng.choice([0, 1, 5]), count)
    shapes = [
        size,
        3 * size,
        size.round(-2),
        rng.normal(size=count) * 1e9,
        rng.integers(0, 3, count),
        0 * size,
    ]
    values = np.column_stack([*(shapes[k] for k in rng.integers(0, 6, 5)), rng.integers(0, 4, count)])
    values[rng.random(values.shape) < rng.choice([0, 0.3, 0.9])] = np.nan
    roles = [rng.choice([Role.INPUT, role]) for role in (Role.SIZE, Role.OWN_ESTIMATE)] + [Role.INPUT] * 3
    columns = [Column(f"Number {j}", Kind.NUMBER, Role(role)) for j, role in enumerate(roles)]
    when = rng.choice([np.nan, 1900, 2020, 2020.5], count)
    effort = size ** rng.choice([0, 1]) * rng.lognormal(0, rng.choice([0, 0.3, 4]), count)
    return Training(
        (*columns, Column("Type", Kind.CATEGORY)), Projects(values, when), effort, np.arange(count)
    )


@pytest.mark.parametrize("seed", range(30))
def test_any_history_gives_a_finite_range_and_analogues(seed):
    rng = np.random.default_rng(seed)
    training = odd_history(rng)
    fitted = fit(training)
    new = undated(np.vstack([training.values, rng.choice([np.nan, UNSEEN, 0, 2, 1e12], (10, 6))]))
    found = fitted.distribution(new)
    quantiles = found.quantiles([0.1, 0.5, 0.9])
    assert np.isfinite(quantiles).all()
    assert (quantiles > 0).all()
    assert (np.diff(quantiles) > 0).all()
    assert (np.diff(found.shape) > 0).all()
    assert np.isfinite(fitted.neighbours(new.take([-1]), 3).adjusted).all()
    assert np.isfinite([*fitted.relevance, *(ratio for _, ratio in fitted.outliers)]).all()
    assert all(text for _, text in fitted.facts)
