"""What the simulations share: evenly spread draws, and a distribution from simulated outcomes."""

from functools import cache

import numpy as np

from effortdesk.arrays import Floats
from effortdesk.scoring.distribution import LEVELS, Distribution


@cache
def even_scores(count: int) -> Floats:
    """Standard normal scores, one from the middle of each of `count` equally likely slices."""
    from scipy.special import ndtri  # SciPy is slow to import

    return ndtri((np.arange(count) + 0.5) / count)


def from_quantiles(quantiles: Floats) -> Distribution:
    """The distribution of one positive amount, from its quantiles at `LEVELS`."""
    median = quantiles[len(quantiles) // 2]
    return Distribution(np.array([median]), np.ones(1), np.log(quantiles / median))


def from_outcomes(outcomes: Floats) -> Distribution:
    """The distribution of one positive amount, from equally likely outcomes."""
    return from_quantiles(
        np.interp(LEVELS * len(outcomes) - 0.5, np.arange(len(outcomes)), np.sort(outcomes))
    )


class Uncertain:
    """One amount with a `distribution`."""

    @property
    def distribution(self) -> Distribution:
        raise NotImplementedError

    def quantile(self, level: float) -> float:
        """The amount that is not exceeded, with this chance."""
        return float(self.distribution.quantiles([level])[0, 0])

    def chance_within(self, amount: float) -> float:
        return float(self.distribution.chance_within(np.array([amount]))[0]) if amount > 0 else 0.0
