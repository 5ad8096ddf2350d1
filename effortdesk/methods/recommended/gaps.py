"""Infers unknown inputs from the known ones, and says how uncertain that leaves them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from effortdesk.arrays import Floats, Indices, Mask
from effortdesk.progress import UNWATCHED, Monitor

_ROUNDS = 4


@dataclass(frozen=True, eq=False)
class Filled:
    """n projects' scores without gaps. Score 0 is size.

    `guess` (n, p) is inferred without looking at size, and `gain` (n, p) is how each score moves as size
    departs from its guess. So `scores` is a straight line in size, whose slope the regression can read.
    `variance` (n, p) is what remains unknown of each score, and `spread` (n,) of their weighted sum.
    """

    scores: Floats
    guess: Floats
    gain: Floats
    variance: Floats
    spread: Floats


@dataclass(frozen=True, eq=False)
class Gaps:
    """The scores' joint normal distribution. `on_size` is each measure of size's slope on size itself."""

    mean: Floats
    precision: Floats
    on_size: Floats

    @classmethod
    def learn(cls, scores: Floats, measure: Mask, monitor: Monitor) -> "Gaps":
        """By expectation-maximisation, shrunk toward columns that are unrelated unless they measure size."""
        count, width = scores.shape
        on_size = np.zeros(width)
        on_size[0] = 1
        for j in np.flatnonzero(measure):
            both = ~np.isnan(scores[:, j] + scores[:, 0])
            if both.sum() > 2 and np.ptp(scores[both, 0]) and np.ptp(scores[both, j]):
                on_size[j] = np.corrcoef(scores[both, j], scores[both, 0])[0, 1]
        squares = np.nansum(scores**2, axis=0) / np.maximum((~np.isnan(scores)).sum(axis=0), 1)
        target = np.outer(on_size, on_size)
        np.fill_diagonal(target, np.where(on_size != 0, 1.001, np.maximum(squares, 1e-3)))
        weight = 5 + width / 2
        gaps = cls(np.zeros(width), np.linalg.inv(target), on_size)
        for _ in range(_ROUNDS if np.isnan(scores).any() else 1):
            filled, scatter = scores.copy(), weight * target
            for rows, unknown, mean, covariance in gaps._infer(scores, monitor):
                filled[rows[:, None], unknown] = mean
                scatter[unknown[:, None], unknown] += len(rows) * covariance
            centre = filled.mean(axis=0)
            scatter += (filled - centre).T @ (filled - centre)
            gaps = cls(centre, np.linalg.inv(scatter / (count + weight)), on_size)
        return gaps

    def fill(self, scores: Floats, weights: Floats, monitor: Monitor = UNWATCHED) -> Filled:
        """`weights` (p,) make the sum whose `spread` is wanted."""
        guess = scores.copy()
        guess[:, 0] = np.nan
        gain, variance, spread = np.zeros_like(scores), np.zeros_like(scores), np.zeros(len(scores))
        for rows, unknown, mean, covariance in self._infer(guess.copy(), monitor):
            cells = rows[:, None], unknown
            guess[cells], variance[cells] = mean, covariance.diagonal()
            gain[cells] = covariance[0] / covariance[0, 0]
            spread[rows] = weights[unknown] @ covariance @ weights[unknown]
        explained = np.where(np.isnan(scores[:, 0]), 0, variance[:, 0])
        return Filled(
            guess + gain * np.nan_to_num(scores[:, :1] - guess[:, :1]),
            guess,
            gain,
            np.maximum(variance - explained[:, None] * gain**2, 0),
            np.maximum(spread - explained * (gain @ weights) ** 2, 0),
        )

    def _infer(self, scores: Floats, monitor: Monitor) -> Iterator[tuple[Indices, Indices, Floats, Floats]]:
        """For each pattern of gaps: its rows, its columns, their means, and their covariance."""
        absent = np.isnan(scores)
        pull = np.where(absent, 0, scores - self.mean) @ self.precision
        patterns = defaultdict(list)
        for row, pattern in enumerate(absent):
            patterns[pattern.tobytes()].append(row)
        for members in patterns.values():
            monitor.check()
            rows, unknown = np.array(members), np.flatnonzero(absent[members[0]])
            covariance = np.linalg.inv(self.precision[unknown[:, None], unknown])
            yield rows, unknown, self.mean[unknown] - pull[rows[:, None], unknown] @ covariance, covariance
