"""Which differences between methods are real, and what the best of several can be expected to score."""

from itertools import combinations

import numpy as np

from effortdesk.arrays import Floats
from effortdesk.progress import UNWATCHED, Monitor

_BLOCKS, _BLOCK = 40, 50  # 2,000 resamples, a few at a time so that memory stays small and Stop answers
_SAME = 1e-9  # log errors that differ by less are rounding


def paired_p_values(errors: Floats, rng: np.random.Generator, monitor: Monitor = UNWATCHED) -> Floats:
    """For m methods' errors on n projects (m, n), the (m, m) p-values that two of them are equally good.

    A paired sign-flip test of the mean difference, corrected over all pairs by Westfall and Young's step-down
    maximum. It covers every pair because which one is of interest, the winner's, is itself found in the data.
    NaN marks a project that a method did not estimate; a pair is tested on those that it shares.
    """
    p_values = np.ones((len(errors), len(errors)))
    if len(errors) < 2:
        return p_values
    first, second = np.array(list(combinations(range(len(errors)), 2))).T
    gaps = errors[first] - errors[second]
    gaps = np.where(np.abs(gaps) > _SAME, gaps, 0.0)
    # Scaled so, a row's sum rises with its paired t statistic, and the scale is the same under any signs.
    gaps /= np.maximum(np.linalg.norm(gaps, axis=1, keepdims=True), _SAME)
    seen = np.abs(gaps.sum(axis=1))
    order = np.argsort(seen)
    gaps, reached = gaps[order], np.ones(len(order))
    for _ in range(_BLOCKS):
        monitor.check()
        flipped = np.abs(gaps @ rng.choice([-1.0, 1.0], (gaps.shape[1], _BLOCK)))
        reached += (np.maximum.accumulate(flipped) >= seen[order, None] - _SAME).sum(axis=1)
    adjusted = np.maximum.accumulate(reached[::-1])[::-1] / (_BLOCKS * _BLOCK + 1)
    p_values[first[order], second[order]] = p_values[second[order], first[order]] = adjusted
    return p_values


def chosen_without(errors: Floats, rng: np.random.Generator, monitor: Monitor = UNWATCHED) -> Floats:
    """How often each method (m, n) wins on a resample that lacks each project; columns sum to 1.

    Weighting the errors by this scores the act of picking the best on projects that had no say in the pick:
    the bootstrap bias correction of Tsamardinos, Greasidou and Borboudakis (2018).
    """
    count = errors.shape[1]
    wins = np.full(errors.shape, _SAME)
    for _ in range(_BLOCKS):
        monitor.check()
        drawn = np.array([np.bincount(rng.integers(0, count, count), minlength=count) for _ in range(_BLOCK)])
        wins += np.eye(len(errors))[:, (errors @ drawn.T).argmin(axis=0)] @ (drawn == 0)
    return wins / wins.sum(axis=0)
