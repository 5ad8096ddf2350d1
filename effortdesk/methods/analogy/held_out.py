"""The inner loop of a weight search: each training project's nearest others, for a population of weights."""

from dataclasses import dataclass

import numpy as np

from effortdesk.arrays import Floats, Indices, Mask
from effortdesk.methods.analogy.distance import Metric, take_nearest
from effortdesk.progress import Monitor

# Pairs of projects compared at a time: few enough for a population's distances to stay in the CPU's cache.
_PAIRS_A_BLOCK = 32_000
_TARGETS_A_STEP = 32
# argmin takes this many values at a step, and any remainder one by one.
_LANES = 32
# A column's part of a distance is at most 1, so a pair with this in every column is never the nearest.
_FAR = 2.0
# A shortlist is made once the weights lie within this ratio, and dropped when it fails this often.
_CLOSE_WEIGHTS = 2.0
_MOST_UNSURE = 0.2
_CALLS_BETWEEN_SHORTLISTS = 5


@dataclass(frozen=True, eq=False)
class _Shortlist:
    """Each target's nearest base rows by the weights `floor`. All the others are at least `beyond` away.

    Weights of at least s times `floor` leave those others at least s times `beyond` away. So k neighbours
    nearer than that are the nearest of all, and the answer is exact.
    """

    floor: Floats
    places: Indices
    parts: Floats
    beyond: Floats

    def unsure(self, weights: Floats, farthest: Floats) -> Indices:
        """The targets for which some of the weights (m, d) may have a nearer row than `farthest` (m, t)."""
        used = self.floor > 0
        share = (weights[:, used] / self.floor[used]).min(axis=1, keepdims=True)
        return np.flatnonzero((farthest >= share * self.beyond).any(axis=0))


class HeldOut:
    """Finds the k nearest `base` rows of `scaled` to each of its `targets` rows, never the row itself."""

    def __init__(
        self,
        scaled: Floats,
        categorical: Mask,
        metric: Metric,
        k: int,
        targets: Indices,
        base: Indices,
        monitor: Monitor,
    ) -> None:
        self._metric, self._base, self._monitor = metric, base, monitor
        self._k = min(k, len(base) - bool(np.isin(targets, base).any()))
        # Single precision halves the memory that each iteration reads.
        scaled = scaled.astype(np.float32)
        self._parts = np.full((len(categorical), len(targets), _whole_lanes(len(base))), _FAR, np.float32)
        for start in range(0, len(targets), _TARGETS_A_STEP):
            monitor.check()
            some = slice(start, start + _TARGETS_A_STEP)
            self._parts[:, some, : len(base)] = metric.parts(scaled[targets[some]], scaled[base], categorical)
        target, itself = np.nonzero(targets[:, None] == base)
        self._parts[:, target, itself] = _FAR
        self._room: Floats = np.empty(0, dtype=np.float32)
        self._shortlist: _Shortlist | None = None
        self._calls_to_wait = 0

    def nearest(self, weights: Floats) -> tuple[Indices, Floats]:
        """Training rows and their totals, each (k, m, targets), for weights (m, d)."""
        weights = weights.astype(np.float32)
        found = self._from_shortlist(weights)
        if found is None:
            found = self._scan(self._parts, weights)
            self._shortlist = self._new_shortlist(weights)
        return self._base.take(found[0]), found[1]

    def _scan(self, parts: Floats, weights: Floats) -> tuple[Indices, Floats]:
        step = max(1, _PAIRS_A_BLOCK // parts.shape[2])
        if len(self._room) < (cells := len(weights) * step * parts.shape[2]):
            self._room = np.empty(cells, dtype=np.float32)
        found = []
        for start in range(0, parts.shape[1], step):
            self._monitor.check()
            totals = self._metric.totals(parts[:, start : start + step], weights, self._room)
            found.append(take_nearest(totals, self._k))
        if len(found) == 1:
            return found[0]
        places, totals = (np.concatenate(each, axis=-1) for each in zip(*found, strict=True))
        return places, totals

    def _from_shortlist(self, weights: Floats) -> tuple[Indices, Floats] | None:
        if (shortlist := self._shortlist) is None:
            return None
        places, totals = self._scan(shortlist.parts, weights)
        unsure, (count, width) = shortlist.unsure(weights, totals[-1]), shortlist.places.shape
        if len(unsure) > _MOST_UNSURE * count:
            return None
        places = shortlist.places.take(places + np.arange(0, count * width, width))
        if len(unsure):
            places[..., unsure], totals[..., unsure] = self._scan(self._parts.take(unsure, axis=1), weights)
        return places, totals

    def _new_shortlist(self, weights: Floats) -> _Shortlist | None:
        """As a search settles, the same few rows stay nearest, and the rest need not be looked at."""
        width, floor = _whole_lanes(4 * self._k), weights.min(axis=0)
        self._calls_to_wait -= 1
        settled = weights.max(axis=0).sum() < _CLOSE_WEIGHTS * floor.sum()
        if self._calls_to_wait > 0 or not settled or len(self._base) < 4 * width:
            return None
        self._calls_to_wait = _CALLS_BETWEEN_SHORTLISTS
        totals = self._metric.totals(self._parts, floor[None])[0]
        order, each = totals.argpartition(width, axis=1), np.arange(len(totals))
        places = np.sort(order[:, :width], axis=1)  # so that ties still go to the earlier row
        parts = self._parts.reshape(len(floor), -1).take(places + each[:, None] * totals.shape[1], axis=1)
        return _Shortlist(floor, places, parts, totals[each, order[:, width]])


def _whole_lanes(count: int) -> int:
    return -(-count // _LANES) * _LANES
