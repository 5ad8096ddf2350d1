"""Differential evolution, rand/1/bin (Storn and Price, 1997)."""

import numpy as np

from effortdesk.arrays import Floats
from effortdesk.parameters import Real
from effortdesk.search.optimizer import Optimizer, Search, Steps

_PARAMETERS = (
    Real(
        "difference_scale", "Step size", "The share of two members' difference that is added (F).", 0.5, 0, 2
    ),
    Real("trial_crossover", "Crossover rate", "The share of a trial taken from the mutant (CR).", 0.9, 0, 1),
)


def _evolve(search: Search, members: Floats, scores: Floats) -> Steps:
    scale, crossover = (search.settings[each.name] for each in _PARAMETERS)
    count = len(members)
    places = np.arange(count)
    while True:
        # Three different offsets from 1 up give each member three partners, unlike itself and each other.
        offsets = 1 + search.rng.random((count - 1, count)).argpartition(2, axis=0)[:3]
        base, plus, minus = members[(places + offsets) % count]
        taken = (search.rng.random(members.shape) < crossover) | search.one_dimension(count)
        trials = search.clip(np.where(taken, base + scale * (plus - minus), members))
        trial_scores = yield trials
        members = np.where((trial_scores <= scores)[:, None], trials, members)
        scores = np.minimum(trial_scores, scores)


DIFFERENTIAL_EVOLUTION = Optimizer("differential-evolution", "Differential evolution", _evolve, _PARAMETERS)
