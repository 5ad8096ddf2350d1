"""The artificial bee colony (Karaboga, 2005). Each member of the population is a food source."""

import numpy as np

from effortdesk.arrays import Floats, Indices
from effortdesk.parameters import Real
from effortdesk.search.optimizer import Optimizer, Search, Steps

_LIMIT = Real(
    "scout_limit",
    "Patience of the bees",
    "A source is given up after this x sources x dimensions visits without gain.",
    1.0,
    0.01,
    100,
)


def _forage(search: Search, sources: Floats, scores: Floats) -> Steps:
    count, dimensions = sources.shape
    limit = search.settings[_LIMIT.name] * count * dimensions
    sources, failures = sources.copy(), np.zeros(count)

    def visit(visited: Indices) -> Steps:
        """Move one coordinate of each visited source toward or away from another source."""
        points = sources[visited]
        partners = sources[(visited + 1 + search.pick(count - 1, count)) % count]
        stride = search.one_dimension(count) * (2 * search.rng.random((count, 1)) - 1)
        trials = search.clip(points + stride * (points - partners))
        trial_scores = yield trials
        failures[:] += np.bincount(visited, minlength=count)
        for bee in (trial_scores < scores[visited]).nonzero()[0]:
            source = visited[bee]
            # Several onlookers may have chosen one source.
            if trial_scores[bee] < scores[source]:
                sources[source], scores[source], failures[source] = trials[bee], trial_scores[bee], 0

    employed = np.arange(count)
    while True:
        yield from visit(employed)
        nectar = (1 - np.minimum(scores, 0)) / (1 + np.maximum(scores, 0))
        yield from visit(search.roulette(nectar, count))
        stale = failures.argmax()
        if failures[stale] > limit:
            scout = search.scatter(1)
            (scores[stale],) = yield scout
            sources[stale], failures[stale] = scout[0], 0


BEE_COLONY = Optimizer("bee-colony", "Artificial bee colony", _forage, (_LIMIT,))
