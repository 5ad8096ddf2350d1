"""How far apart projects are, column by column and in all."""

from dataclasses import dataclass

import numpy as np

from effortdesk.arrays import Floats, Indices, Mask

SIMILARITIES = {
    "euclidean": "Euclidean",
    "manhattan": "Manhattan",
    "maximum": "Maximum",
    "minkowski": "Minkowski",
    "rank-mean": "Rank mean",
}
_DELTA = 0.0001  # the paper's guard against dividing by a distance of 0


def column_differences(targets: Floats, base: Floats, categorical: bool) -> Floats:
    """One scaled column's differences, (targets, base). Categories differ by 0 or 1.

    A target's unknown value makes the column count for nothing. A base project's unknown value is as far as
    the known ones are on average, so that a gap neither attracts nor repels.
    """
    gaps = np.flatnonzero(np.isnan(base))
    differences = targets[:, None] - base
    np.abs(differences, out=differences)
    if categorical:
        np.minimum(differences, 1, out=differences)
    if len(gaps):
        differences[:, gaps] = 0
        differences[:, gaps] = differences.sum(axis=1, keepdims=True) / max(len(base) - len(gaps), 1)
    differences[np.isnan(targets)] = 0
    return differences


def _ranks(differences: Floats) -> Floats:
    """The share of each row that is strictly nearer than each entry."""
    ranks = [np.searchsorted(np.sort(row), row) for row in differences]
    return np.array(ranks) / differences.shape[1]


@dataclass(frozen=True)
class Metric:
    """A distance in two steps, so that a search computes `parts` once and `totals` for each candidate."""

    name: str
    power: float

    @classmethod
    def named(cls, name: str, minkowski_power: float) -> "Metric":
        return cls(name, {"euclidean": 2.0, "minkowski": minkowski_power}.get(name, 1.0))

    def parts(self, targets: Floats, base: Floats, categorical: Mask) -> Floats:
        """Each column's part of each distance, (d, targets, base)."""
        parts = np.empty((len(categorical), len(targets), len(base)), dtype=targets.dtype)
        for j, is_category in enumerate(categorical):
            differences = column_differences(targets[:, j], base[:, j], is_category)
            if self.power != 1:
                differences **= self.power
            parts[j] = _ranks(differences) if self.name == "rank-mean" else differences
        return parts

    def totals(self, parts: Floats, weights: Floats, room: Floats | None = None) -> Floats:
        """For weights (m, d), values (m, targets, base) that rank as the distances do.

        A search passes flat `room` to write them in: fresh memory would cost as much as the arithmetic.
        """
        columns, targets, base = parts.shape
        cells = len(weights) * targets * base
        flat = (np.empty(cells, parts.dtype) if room is None else room[:cells]).reshape(len(weights), -1)
        pairs = parts.reshape(columns, targets * base)
        if self.name == "maximum":
            flat[:] = 0
            for part, weight in zip(pairs, weights.T, strict=True):
                np.maximum(flat, weight[:, None] * part, out=flat)
        else:
            np.matmul(weights, pairs, out=flat)
        return flat.reshape(len(weights), targets, base)

    def distance(self, totals: Floats) -> Floats:
        return totals ** (1 / self.power)

    def similarity(self, totals: Floats) -> Floats:
        """The paper's similarity: 1 / sqrt(sum + 0.0001) for Euclidean, 1 / (sum + 0.0001) for Manhattan."""
        return 1 / self.distance(totals + _DELTA)


def take_nearest(totals: Floats, k: int, *, signed: bool = True) -> tuple[Indices, Floats]:
    """The places and values of the k least along the last axis, least first, each as (k, ...).

    Ties go to the earlier project. For the usual small k, repeated argmin is several times faster than a
    partition. It overwrites `totals`. If none is negative, they rank as their bits do, which is quicker.
    """
    rows = totals.reshape(-1, totals.shape[-1])
    ranked = rows if signed else rows.view(f"i{rows.itemsize}")
    cells, starts = rows.reshape(-1), np.arange(0, rows.size, rows.shape[1])
    places, values = np.empty((k, len(rows)), dtype=np.intp), np.empty((k, len(rows)), dtype=totals.dtype)
    for rank in range(k):
        at = ranked.argmin(axis=1, out=places[rank]) + starts
        cells.take(at, out=values[rank], mode="clip")
        if rank < k - 1:
            cells[at] = np.inf
    return places.reshape(k, *totals.shape[:-1]), values.reshape(k, *totals.shape[:-1])
