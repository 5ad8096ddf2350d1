import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from effortdesk.scoring.distribution import LEVELS
from effortdesk.scoring.ranges import error_shape, interval_score


def chances(past, future):
    """For each row of past errors, the chance that its range gives of doing better than the next error."""
    return np.array([np.interp(new, error_shape(old), LEVELS) for old, new in zip(past, future, strict=True)])


@given(st.lists(st.floats(-8, 8), min_size=1, max_size=60))
def test_any_errors_give_a_rising_shape_centred_on_the_estimate(errors):
    shape = error_shape(np.array(errors))
    assert shape[len(shape) // 2] == 0
    assert (np.diff(shape) > 0).all()


@pytest.mark.parametrize("count", [8, 60])
@pytest.mark.parametrize("level", [0.5, 0.8, 0.95])
def test_ranges_hold_as_often_as_they_say(count, level):
    errors = np.random.default_rng(0).laplace(0, 0.45, (600, count + 1))
    held = np.abs(chances(errors[:, 1:], errors[:, 0]) - 0.5) < level / 2
    assert held.mean() == pytest.approx(level + 0.015, abs=0.06)


@pytest.mark.parametrize("bias", [1.0, -1.0])
def test_a_biased_method_keeps_its_promise_on_the_side_that_it_errs(bias):
    errors = np.random.default_rng(0).normal(bias, 0.3, (400, 41))
    chance = chances(errors[:, 1:], errors[:, 0])
    assert np.mean(chance < 0.8 if bias > 0 else chance > 0.2) == pytest.approx(0.8, abs=0.06)


def test_less_data_gives_a_wider_range():
    pattern = np.array([-0.3, -0.1, 0.1, 0.3])
    tops = [np.interp(0.9, LEVELS, error_shape(np.tile(pattern, times))) for times in (1, 2, 5, 25)]
    assert tops == sorted(tops, reverse=True)


def test_the_interval_score_is_the_width_plus_ten_times_an_80_percent_ranges_miss():
    low, high = np.ones(2), np.full(2, np.e)
    assert interval_score(np.exp([0.5, 1.3]), low, high, 0.8) == pytest.approx(1 + 10 * 0.3 / 2)
