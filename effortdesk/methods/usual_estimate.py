"""What the team would usually have estimated for a project of a given size.

A model that leans on the team's own estimate needs this where there is none: with the median instead, it
would give much the same effort at every size.
"""

from dataclasses import dataclass, replace

import numpy as np

from effortdesk.arrays import Floats
from effortdesk.methods.analogy.adaptation import Adaptation
from effortdesk.methods.training import Training


@dataclass(frozen=True)
class UsualEstimate:
    """factor x size^exponent. `place` and `size` are the places of the two columns."""

    place: int
    size: int
    factor: float
    exponent: float

    @classmethod
    def learn(cls, training: Training) -> "UsualEstimate | None":
        place, size = training.own_estimate, training.size
        if place is None or size is None:
            return None
        both = training.take((training.values[:, place] > 0) & (training.values[:, size] > 0))
        if not len(both):
            return None
        estimates = both.values[:, place]
        exponent = Adaptation.learn("exponent", replace(both, effort=estimates), None).exponent
        factor = np.exp(np.mean(np.log(estimates) - exponent * np.log(both.values[:, size])))
        return cls(place, size, float(factor), exponent)

    def filled(self, values: Floats) -> Floats:
        """`values` (n, d), with the usual estimate for each project that has a size but no estimate."""
        values = values.copy()
        gaps = np.isnan(values[:, self.place]) & (values[:, self.size] > 0)
        values[gaps, self.place] = self.factor * np.minimum(values[gaps, self.size], 1e100) ** self.exponent
        return values
