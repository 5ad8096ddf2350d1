"""The bat algorithm (Yang, 2010), with the equations as Ritu and Jolly (2025) print them."""

import math

import numpy as np

from effortdesk.arrays import Floats
from effortdesk.parameters import Real
from effortdesk.search.optimizer import Optimizer, Search, Steps

_PARAMETERS = (
    Real("top_frequency", "Highest frequency", "Each call's frequency is drawn from 0 to this.", 2.0, 0, 10),
    Real("loudness_decay", "Loudness kept", "The share of loudness kept on each gain (alpha).", 0.9, 0.01, 1),
    Real("pulse_growth", "Pulse growth", "How fast local walks give way to flight (gamma).", 0.9, 0, 10),
    Real("walk_width", "Local walk", "The longest walk, as a share of each range searched.", 0.4, 0.0001, 1),
)
_FINAL_PULSE_RATE = 0.5


class Bats:
    """Each bat's position, velocity, loudness and pulse rate."""

    def __init__(self, search: Search, points: Floats, scores: Floats) -> None:
        self._search = search
        self._frequency, self._decay, self._growth, width = (search.settings[p.name] for p in _PARAMETERS)
        self._walk = width * search.span
        self._points, self._scores = points.copy(), scores.copy()
        self._velocity = np.zeros_like(points)
        self._loudness, self._pulse_rate = np.ones(len(points)), np.zeros(len(points))
        self._calls = 0

    def fly(self, best: Floats, centres: Floats) -> Floats:
        """Each bat's next point: a flight, or a local walk from `centres`, which is (d,) or one row a bat."""
        search, count = self._search, len(self._points)
        beta, pulse, length = search.rng.random((3, count))
        velocity = self._velocity + (self._points - best) * (self._frequency * beta)[:, None]
        self._velocity = np.minimum(np.maximum(velocity, -search.span), search.span)
        # Short walks stay in the first hollow and long ones never settle, so lengths are mixed.
        reach = self._walk * (length**2 * (self._loudness.sum() / count))[:, None]
        walks = centres + (2 * search.rng.random(velocity.shape) - 1) * reach
        return search.clip(
            np.where((pulse > self._pulse_rate)[:, None], walks, self._points + self._velocity)
        )

    def land(self, points: Floats, scores: Floats) -> None:
        """A bat takes a point that is no worse, with its loudness as the chance, and then grows quieter."""
        self._calls += 1
        taken = (scores <= self._scores) & (self._search.rng.random(len(scores)) < self._loudness)
        for bat in taken.nonzero()[0]:
            self._points[bat], self._scores[bat] = points[bat], scores[bat]
            self._loudness[bat] *= self._decay
            self._pulse_rate[bat] = _FINAL_PULSE_RATE * (1 - math.exp(-self._growth * self._calls))


def _hunt(search: Search, points: Floats, scores: Floats) -> Steps:
    bats = Bats(search, points, scores)
    best, best_score = points[0], np.inf
    while True:
        winner = scores.argmin()
        if scores[winner] <= best_score:
            best, best_score = points[winner], scores[winner]
        points = bats.fly(best, best)
        scores = yield points
        bats.land(points, scores)


BAT = Optimizer("bat", "Bat", _hunt, _PARAMETERS)
