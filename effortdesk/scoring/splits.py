"""Ways to divide n projects into those that a method learns from and those that it is tested on."""

from dataclasses import dataclass
from itertools import permutations

import numpy as np

from effortdesk.arrays import Floats, Indices, Mask

# A thousand errors fix an 80% range's coverage to about a point either way, so more fits would buy little.
ENOUGH = 1000
LEAST_LEARNT = 3


@dataclass(frozen=True, eq=False)
class Split:
    """Rows to `test` on. A method learns from all the others but those `unused`.

    `tuning` are learning rows that a weight search scores against the rest, as the papers do.
    """

    test: Indices
    unused: Indices | None = None
    tuning: Indices | None = None

    def learning(self, count: int) -> Mask:
        mask = np.ones(count, dtype=bool)
        mask[self.test] = False
        if self.unused is not None:
            mask[self.unused] = False
        return mask


def k_fold(count: int, folds: int, rng: np.random.Generator) -> list[Split]:
    return [Split(np.sort(part)) for part in np.array_split(rng.permutation(count), min(folds, count))]


def bounded_folds(count: int, rng: np.random.Generator, folds: int | None = None) -> list[Split]:
    """By default ten folds, or six past 200 projects; and only as many as hold `ENOUGH` projects.

    Six rather than the usual five, so that two cores finish together.
    """
    parts = k_fold(count, max(folds or (10 if count <= 200 else 6), count // ENOUGH), rng)
    return parts[: -(-ENOUGH // len(parts[-1].test))]


def leave_one_out(count: int, rng: np.random.Generator) -> list[Split]:
    """Each project alone; past `ENOUGH` projects, a random sample of that many."""
    return [Split(row) for row in np.sort(rng.permutation(count)[:ENOUGH])[:, None]]


def hold_out(count: int, share: float, rng: np.random.Generator) -> list[Split]:
    tested = min(max(round(share * count), 1), count - 2)
    return [Split(np.sort(rng.permutation(count)[:tested]))]


def sixty_twenty_twenty(count: int, rng: np.random.Generator) -> list[Split]:
    fifth = max(round(count / 5), 1)
    order = rng.permutation(count)
    return [Split(np.sort(order[:fifth]), tuning=order[fifth : 2 * fifth])]


def three_fold(count: int, rng: np.random.Generator) -> list[Split]:
    """Three equal parts as base, tuning and test, in all six orders."""
    parts = [fold.test for fold in k_fold(count, 3, rng)]
    return [Split(test, tuning=tuning) for _, tuning, test in permutations(parts)]


def in_date_order(when: Floats, most: int = 60) -> list[Split]:
    """Each project from those dated strictly before it. Undated projects take no part.

    Past `most` different dates, neighbouring projects share one fit, made before the first of them.
    """
    dates = np.sort(when[~np.isnan(when)])
    starts = np.unique(dates[np.searchsorted(dates, dates) >= LEAST_LEARNT])
    if len(starts) > most:
        # The early fits come closer together, where each added project still changes a model.
        steps = np.linspace(0, 1, most, endpoint=False) ** 1.5
        starts = starts[np.unique((steps * len(starts)).astype(int))]
    return [
        Split(np.flatnonzero((when >= start) & (when < end)), unused=np.flatnonzero(~(when < end)))
        for start, end in zip(starts, [*starts[1:], np.inf], strict=False)
    ]
