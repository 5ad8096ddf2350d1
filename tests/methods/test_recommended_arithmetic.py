"""The recommended method's shortcuts, against the plain computations that they stand for."""

import numpy as np
import pytest

from effortdesk.methods.recommended.gaps import Gaps
from effortdesk.methods.recommended.matrices import inverse_factor, matern
from effortdesk.methods.recommended.noise import Noise


@pytest.mark.parametrize("count", [1, 40, 41, 173])
def test_the_inverse_factor_inverts(count):
    root = np.random.default_rng(count).normal(size=(count, count))
    matrix = root @ root.T + np.eye(count)
    factor = inverse_factor(matrix.copy())
    assert factor.T @ factor == pytest.approx(np.linalg.inv(matrix))


def test_being_apart_is_lying_off_in_a_direction_of_ones_own():
    kernel, _ = matern(np.array([[1.0]]), np.array([[3.0]]), np.array([4.0]), np.array([1.0]))
    distance = np.sqrt(3) * 3
    assert kernel[0, 0] == pytest.approx((1 + distance) * np.exp(-distance))


@pytest.mark.parametrize("known", [[0], [1], [0, 2], [1, 3], []])
def test_filling_gaps_is_conditioning_a_normal_distribution(known):
    rng = np.random.default_rng(0)
    root, (mean, row, weights) = rng.normal(size=(4, 6)), rng.normal(size=(3, 4))
    covariance = root @ root.T
    scores = np.where(np.isin(range(4), known), row, np.nan)
    filled = Gaps(mean, np.linalg.inv(covariance), np.zeros(4)).fill(scores[None], weights)
    gain = covariance[:, known] @ np.linalg.inv(covariance[np.ix_(known, known)])
    left = covariance - gain @ covariance[known]
    assert filled.scores[0] == pytest.approx(mean + gain @ (row - mean)[known])
    assert filled.variance[0] == pytest.approx(left.diagonal())
    assert filled.spread[0] == pytest.approx(weights @ left @ weights)


def test_the_noises_gradient_is_its_likelihoods():
    errors, size = np.random.default_rng(0).standard_t(3, (2, 30))

    def weigh(level, by_size, log_tails):
        return Noise(level, by_size, np.exp(log_tails)).weigh(errors, np.full(30, 0.05), size)

    point = np.array([-0.5, 0.2, -0.1])
    slopes = [
        (weigh(*point + step).likelihood - weigh(*point - step).likelihood) / 2e-5
        for step in 1e-5 * np.eye(3)
    ]
    assert weigh(*point).gradient == pytest.approx(slopes, abs=0.03)
