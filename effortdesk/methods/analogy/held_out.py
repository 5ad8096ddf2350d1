"""The inner loop of a weight search: each training project's nearest others, for a population of weights."""

import numpy as np

from effortdesk.arrays import Floats, Indices, Mask
from effortdesk.methods.analogy.distance import Metric, take_nearest
from effortdesk.progress import Monitor

# Pairs of projects compared at a time: few enough for a population's distances to stay in the CPU's cache.
_PAIRS_A_BLOCK = 24_000
_TARGETS_A_STEP = 16
_RIVALS = 48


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
        self._metric, self._monitor = metric, monitor
        others = len(base) - bool(np.isin(targets, base).any())
        self._k = min(k, others)
        # Single precision halves the memory that each iteration reads.
        scaled = scaled.astype(np.float32)
        parts = np.empty((len(categorical), len(targets), len(base)), dtype=np.float32)
        itself = targets[:, None] == base
        out = np.empty(itself.shape, dtype=bool)
        for start in range(0, len(targets), _TARGETS_A_STEP):
            monitor.check()
            some = slice(start, start + _TARGETS_A_STEP)
            parts[:, some] = metric.parts(scaled[targets[some]], scaled[base], categorical)
            out[some] = _never_nearest(parts[:, some], itself[some], self._k)

        # Targets with like numbers of contenders share a block, filled up with rows that cannot win.
        counts = len(base) - out.sum(axis=1)
        order = counts.argsort(kind="stable")[::-1]
        candidates = (out.astype(np.int8) + itself).argsort(axis=1, kind="stable")
        self._rows, self._restore = base[candidates], order.argsort()
        self._blocks: list[Floats] = []
        while len(order):
            width = min(counts[order[0]], others)
            block, order = np.split(order, [max(1, _PAIRS_A_BLOCK // width)])
            self._blocks.append(np.ascontiguousarray(parts[:, block[:, None], candidates[block, :width]]))

    def nearest(self, weights: Floats) -> tuple[Indices, Floats]:
        """Training rows and their totals, each (k, m, targets), for weights (m, d)."""
        weights = weights.astype(np.float32)
        found = []
        for parts in self._blocks:
            self._monitor.check()
            found.append(take_nearest(self._metric.totals(parts, weights), self._k))
        places, totals = (
            np.concatenate(each, axis=-1)[..., self._restore] for each in zip(*found, strict=True)
        )
        return self._rows[np.arange(len(self._rows)), places], totals


def _never_nearest(parts: Floats, itself: Mask, k: int) -> Mask:
    """Marks each base row that k others match or beat in every column: no weights can bring it nearer.

    Only the rows nearest overall are tried as those others, as they do nearly all the beating.
    """
    total = np.where(itself, np.inf, parts.sum(axis=0))
    targets = np.arange(len(total))
    beaten = np.zeros(total.shape, dtype=np.int8)
    for rival in total.argsort(axis=1)[:, :_RIVALS].T:
        beaten += (parts[:, targets, rival, None] <= parts).all(axis=0) & (
            total[targets, rival, None] < total
        )
    return (beaten >= k) | itself
