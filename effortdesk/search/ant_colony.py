"""Ant colony optimization for continuous domains, ACO_R (Socha and Dorigo, 2008)."""

import numpy as np

from effortdesk.arrays import Floats, Indices
from effortdesk.parameters import Integer, Real
from effortdesk.search.optimizer import Optimizer, Search, Steps, fittest

_PARAMETERS = (
    Integer("archive_size", "Archive size", "How many of the best points the ants remember (k).", 20, 2, 100),
    Real("archive_focus", "Breadth of choice", "Lower sends more ants to the very best (q).", 0.1, 0.001, 1),
    Real(
        "ant_spread",
        "Spread of the ants",
        "Lower settles sooner, and may settle wrongly (xi).",
        0.85,
        0.01,
        2,
    ),
)


class Archive:
    """The best points so far, best first. It stands in for the ants' pheromone."""

    def __init__(self, search: Search, points: Floats, scores: Floats) -> None:
        self._search = search
        self._size, focus, self._spread = (search.settings[each.name] for each in _PARAMETERS)
        self._weights = np.exp(-0.5 * (np.arange(self._size) / (focus * self._size)) ** 2)
        self.points, self._scores = fittest(self._size, (points, scores))

    def add(self, points: Floats, scores: Floats) -> None:
        self.points, self._scores = fittest(self._size, (points, scores), (self.points, self._scores))

    def guides(self, count: int) -> Indices:
        """Members drawn by the weight of their rank."""
        return self._search.roulette(self._weights[: len(self.points)], count)

    def ants(self, count: int) -> Floats:
        """A Gaussian draw round each of `count` guides, as wide as its mean distance to the other members."""
        guides = self.guides(count)
        # One guide at a time, because all pairs of a network's weights would not fit in the cache.
        distances = {g: np.abs(self.points - self.points[g]).sum(axis=0) for g in set(guides.tolist())}
        widths = np.array([distances[g] for g in guides.tolist()]) * (self._spread / (len(self.points) - 1))
        return self._search.clip(
            self.points[guides] + widths * self._search.rng.standard_normal(widths.shape)
        )


def _forage(search: Search, points: Floats, scores: Floats) -> Steps:
    archive = Archive(search, points, scores)
    while True:
        ants = archive.ants(search.population)
        archive.add(ants, (yield ants))


ANT_COLONY = Optimizer("ant-colony", "Ant colony", _forage, _PARAMETERS)
