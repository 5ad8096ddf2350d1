"""As a weight search settles, the same few rows stay nearest, and the rest need not be looked at."""

from dataclasses import dataclass

import numpy as np

from effortdesk.arrays import Floats, Indices
from effortdesk.methods.analogy.distance import Metric

WIDEST = 255  # a place on the list fits in a byte


@dataclass(frozen=True, eq=False)
class Shortlist:
    """Each target's nearest base rows by the weights `floor`. All the others are at least `beyond` away.

    Weights of at least s times `floor` leave those others at least s times `beyond` away. So k neighbours
    nearer than that are the nearest of all, and the answer is exact.
    """

    metric: Metric
    floor: Floats
    places: Indices
    parts: Floats
    beyond: Floats

    @classmethod
    def of(cls, metric: Metric, parts: Floats, floor: Floats, width: int) -> "Shortlist":
        """From all the `parts` (d, targets, base). Its `places` are (width, targets)."""
        totals = metric.totals(parts, floor[None])[0]
        order, each = totals.argpartition(width, axis=1), np.arange(len(totals))
        places = np.sort(order[:, :width], axis=1).T.copy()  # so that ties still go to the earlier row
        listed = parts.reshape(len(floor), -1).take(places + each * totals.shape[1], axis=1)
        return cls(metric, floor, places, listed, totals[each, order[:, width]])

    def nearest(self, weights: Floats, k: int) -> tuple[Indices, Floats]:
        """The k nearest on the list and their totals, each (k, m, targets), for weights (m, d).

        argmin costs more for each short row than for its values, so this goes through all rows side by side.
        """
        totals = self.metric.totals(self.parts, weights)
        many, width, count = totals.shape
        countdown = np.arange(width, 0, -1, dtype=np.uint8)[:, None]
        ends, starts = np.arange(width * count, (width + 1) * count), np.arange(many)[:, None] * width * count
        at, values = np.empty((k, many, count), np.intp), np.empty((k, many, count), totals.dtype)
        for rank in range(k):
            least = (totals == totals.min(axis=1, out=values[rank])[:, None]).view(np.uint8)
            least *= countdown
            at[rank] = ends - least.max(axis=1) * np.intp(count)
            if rank < k - 1:
                totals.reshape(-1)[at[rank] + starts] = np.inf
        return self.places.take(at), values

    def unsure(self, weights: Floats, farthest: Floats) -> Indices:
        """The targets for which some of the weights (m, d) may have a nearer row than `farthest` (m, t)."""
        used = self.floor > 0
        share = (weights[:, used] / self.floor[used]).min(axis=1, keepdims=True)
        return np.flatnonzero((farthest >= share * self.beyond).any(axis=0))
