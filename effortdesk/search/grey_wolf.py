"""The grey wolf optimizer (Mirjalili, Mirjalili and Lewis, 2014)."""

import numpy as np

from effortdesk.arrays import Floats
from effortdesk.search.optimizer import Optimizer, Search, Steps, fittest


def _hunt(search: Search, wolves: Floats, scores: Floats) -> Steps:
    leaders, leader_scores = wolves[:0], scores[:0]
    while True:
        leaders, leader_scores = fittest(3, (leaders, leader_scores), (wolves, scores))
        a = 2 * (1 - search.spent)
        r1, r2 = search.rng.random((2, len(leaders), *wolves.shape))
        prey = leaders[:, None, :]
        moves = prey - a * (2 * r1 - 1) * np.abs(2 * r2 * prey - wolves)
        wolves = search.clip(moves.sum(axis=0) / len(leaders))
        scores = yield wolves


GREY_WOLF = Optimizer("grey-wolf", "Grey wolf", _hunt)
