"""The learnable evolution model (Michalski, 2000), with boxes as its rules."""

from collections.abc import Generator
from itertools import cycle

import numpy as np

from effortdesk.arrays import Floats
from effortdesk.parameters import Integer, Real
from effortdesk.search.genetic import GENETIC, generation
from effortdesk.search.optimizer import Optimizer, Search, Steps, fittest

_SHARE = Real(
    "group_share", "Group size", "The share of the population taken as best, and as worst.", 0.3, 0.05, 0.5
)
_PATIENCE = Integer(
    "mode_patience",
    "Patience of each mode",
    "Generations without gain before it changes between learning and genetic steps.",
    3,
    1,
    100,
)
# A rule reaches past the good points by their own spread, so that the search can travel.
_REACH = 1.0


def learn_boxes(good: Floats, bad: Floats) -> tuple[Floats, Floats]:
    """The low and high corners, shaped like `good`, of a box round each good point that holds no bad one."""
    least, most = good.min(axis=0), good.max(axis=0)
    margin = _REACH * (most - least)
    least, most = least - margin, most + margin
    low, high = np.empty((2, *good.shape))
    low[:], high[:] = least, most
    if not good.size:
        return low, high
    boxes = np.arange(len(good))
    for point in bad[((least <= bad) & (bad <= most)).all(axis=1)]:
        # Each box is cut halfway to the bad point, across the dimension that parts the two most clearly.
        across = (np.abs(point - good) / np.where(margin > 0, margin, 1)).argmax(axis=1)
        at = boxes, across
        cut = (good[at] + point[across]) / 2
        low[at] = np.where(cut < good[at], np.maximum(low[at], cut), low[at])
        high[at] = np.where(cut > good[at], np.minimum(high[at], cut), high[at])
    return low, high


def _learning_step(
    search: Search, points: Floats, scores: Floats
) -> Generator[Floats, Floats, tuple[Floats, Floats]]:
    count = len(points)
    group = max(2, round(search.settings[_SHARE.name] * count))
    ranked = points[scores.argsort(kind="stable")]
    low, high = learn_boxes(ranked[:group], ranked[-group:])
    box = search.pick(group, count)
    children = search.clip(low[box] + search.rng.random(points.shape) * (high - low)[box])
    child_scores = yield children
    return fittest(count, (children, child_scores), (points, scores))


def _evolve(search: Search, points: Floats, scores: Floats) -> Steps:
    best = scores.min()
    for step in cycle((_learning_step, generation)):
        idle = 0
        while idle < search.settings[_PATIENCE.name]:
            points, scores = yield from step(search, points, scores)
            best, idle = (least, 0) if (least := scores.min()) < best else (best, idle + 1)


LEARNABLE_EVOLUTION = Optimizer(
    "learnable-evolution", "Learnable evolution", _evolve, (_SHARE, _PATIENCE, *GENETIC.parameters)
)
