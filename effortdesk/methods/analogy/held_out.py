"""The inner loop of a weight search: each training project's nearest others, for a population of weights."""

import numpy as np

from effortdesk.arrays import Floats, Indices, Mask
from effortdesk.methods.analogy.distance import Metric, take_nearest
from effortdesk.methods.analogy.shortlist import WIDEST, Shortlist
from effortdesk.progress import Monitor

# Distances worked out at a time: few enough to stay in the CPU's cache.
_TOTALS_A_BLOCK = 1_000_000
_TARGETS_A_STEP = 32
# argmin takes this many values at a step, and any remainder one by one.
_LANES = 32
# A column's part of a distance is at most 1, so a pair with this in every column is never the nearest.
_FAR = 2.0
# A shortlist is made once the weights lie within this ratio, and dropped when it fails this often.
_CLOSE_WEIGHTS = 2.0
_MOST_UNSURE = 0.5
_CALLS_BETWEEN_SHORTLISTS = 5
# It lists this many rows for each neighbour and some more, and pays only if it is much shorter than the base.
_LISTED_FOR_EACH, _LISTED_BESIDES, _SHORTER_BY = 4, 12, 8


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
        width = -(-len(base) // _LANES) * _LANES
        self._parts = np.empty((len(categorical), len(targets), width), np.float32)
        self._parts[..., len(base) :] = _FAR
        for start in range(0, len(targets), _TARGETS_A_STEP):
            monitor.check()
            some = slice(start, start + _TARGETS_A_STEP)
            self._parts[:, some, : len(base)] = metric.parts(scaled[targets[some]], scaled[base], categorical)
        target, itself = np.nonzero(targets[:, None] == base)
        self._parts[:, target, itself] = _FAR
        self._room: Floats = np.empty(0, dtype=np.float32)
        self._shortlist: Shortlist | None = None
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
        step = max(1, _TOTALS_A_BLOCK // (len(weights) * parts.shape[2]))
        if len(self._room) < (cells := len(weights) * step * parts.shape[2]):
            self._room = np.empty(cells, dtype=np.float32)
        found = []
        for start in range(0, parts.shape[1], step):
            self._monitor.check()
            totals = self._metric.totals(parts[:, start : start + step], weights, self._room)
            found.append(take_nearest(totals, self._k, signed=False))
        if len(found) == 1:
            return found[0]
        places, totals = (np.concatenate(each, axis=-1) for each in zip(*found, strict=True))
        return places, totals

    def _from_shortlist(self, weights: Floats) -> tuple[Indices, Floats] | None:
        if self._shortlist is None:
            return None
        places, totals = self._shortlist.nearest(weights, self._k)
        unsure = self._shortlist.unsure(weights, totals[-1])
        if len(unsure) > _MOST_UNSURE * places.shape[-1]:
            return None
        if len(unsure):
            places[..., unsure], totals[..., unsure] = self._scan(self._parts.take(unsure, axis=1), weights)
        return places, totals

    def _new_shortlist(self, weights: Floats) -> Shortlist | None:
        width = _LISTED_FOR_EACH * self._k + _LISTED_BESIDES
        self._calls_to_wait -= 1
        if self._calls_to_wait > 0 or width > min(len(self._base) / _SHORTER_BY, WIDEST):
            return None
        floor = weights.min(axis=0)
        if weights.max(axis=0).sum() >= _CLOSE_WEIGHTS * floor.sum():
            return None
        self._calls_to_wait = _CALLS_BETWEEN_SHORTLISTS
        return Shortlist.of(self._metric, self._parts, floor, width)
