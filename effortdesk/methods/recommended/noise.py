"""What no input explains: normal errors whose variance differs from project to project, and rare slips."""

from dataclasses import dataclass

import numpy as np

from effortdesk.arrays import Floats
from effortdesk.scoring.distribution import LEVELS, NORMAL_SCORES

# A project's log variance is normal. These points and chances stand for that distribution.
_POINTS = np.linspace(-3, 3, 9)
_CHANCES = np.exp(-(_POINTS**2) / 2) / np.exp(-(_POINTS**2) / 2).sum()
# A few efforts are taken to be mistyped or only partly recorded, typically by a factor of ten.
_SLIP_CHANCE, _SLIP_VARIANCE = 0.04, np.log(10) ** 2
_WITH_SLIPS = np.append((1 - _SLIP_CHANCE) * _CHANCES, _SLIP_CHANCE)
_LEAST_VARIANCE = 1e-4
# The held-out errors' own shape and median count as much as the model's in a history of this many projects.
_SHAPE_PROJECTS, _MEDIAN_PROJECTS = 200, 3000


@dataclass(frozen=True)
class Weighing:
    """Each project's `variance` for the next fit, and the errors' log likelihood with its `gradient`."""

    variance: Floats
    likelihood: float
    gradient: Floats


@dataclass(frozen=True)
class Noise:
    """Log variance is `level` + `by_size` x size on average. `tails` is its standard deviation."""

    level: float
    by_size: float
    tails: float

    def typical(self, size: Floats) -> Floats:
        """The variance at each standard score of size."""
        return np.exp(self.level + self.by_size * _held(size)) + _LEAST_VARIANCE

    def weigh(self, errors: Floats, doubt: Floats, size: Floats) -> Weighing:
        """Judge each project by the error of an estimate made without it, whose variance is `doubt`.

        The variance returned lets a normal error pull the fit exactly as hard as this mixture would, which
        matches the first moment as expectation propagation does. The gradient is by level, by_size and the
        log of tails.
        """
        variances = np.exp((self.level + self.by_size * _held(size))[:, None] + self.tails * _POINTS)
        slip = self.typical(size) + _SLIP_VARIANCE
        total = np.column_stack([variances, slip]) + (doubt + _LEAST_VARIANCE)[:, None]
        squares = errors[:, None] ** 2 / total
        least = squares.min(axis=1, keepdims=True)
        chances = _WITH_SLIPS * np.exp((least - squares) / 2) / np.sqrt(total)
        density = chances.sum(axis=1, keepdims=True)
        chances /= density
        pull = (chances * (squares - 1) / (2 * total))[:, :-1] * variances
        gradient = [pull.sum(), pull.sum(axis=1) @ _held(size), self.tails * (pull @ _POINTS).sum()]
        return Weighing(
            1 / (chances / total).sum(axis=1) - doubt,
            float((np.log(density) - least / 2).sum()),
            np.array(gradient),
        )

    def scale(self, doubt: Floats, size: Floats) -> Floats:
        """The size of a log error, for estimates whose own variance is `doubt`."""
        return np.sqrt(doubt + self.typical(size) * np.exp(self.tails**2 / 6))

    def shape(self, errors: Floats, doubt: Floats, size: Floats, fitted: float) -> tuple[float, Floats]:
        """The errors' median, and the quantiles of error / scale around it.

        Both are the model's on a small history, and the held-out errors' own on a large one.
        The errors helped to choose the variances, so new ones are larger by as much as those were `fitted`.
        """
        count, middle, usual = len(errors), np.zeros(1), np.median(doubt)
        # Few projects leave the variance itself uncertain, which fattens the tails as in Student's t.
        unsure = np.exp(_POINTS * np.sqrt(2 / (count / 2 + 1)))
        variances = np.outer(usual + self.typical(middle) * np.exp(self.tails * _POINTS), unsure).ravel()
        deviations = np.sqrt(variances) / self.scale(usual + middle, middle)
        grid = np.sinh(np.linspace(-9, 9, 721)) / 2
        below = np.interp(grid[:, None] / deviations, NORMAL_SCORES, LEVELS, 0, 1)
        expected = np.interp(LEVELS, below @ np.outer(_CHANCES, _CHANCES).ravel(), grid)
        seen = np.quantile(errors / self.scale(doubt, size), LEVELS, method="median_unbiased")
        share = count / (count + _SHAPE_PROJECTS)
        shape = (share * seen + (1 - share) * expected) * np.sqrt(1 + (1 + fitted) / count)
        return float(np.median(errors)) * count / (count + _MEDIAN_PROJECTS), shape - shape[len(shape) // 2]


def _held(size: Floats) -> Floats:
    return 2 * np.tanh(size / 2)
