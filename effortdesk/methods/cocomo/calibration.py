"""Fits COCOMO's two coefficients to a history: a factor on the constant, and a shift of the exponent."""

import numpy as np

from effortdesk.arrays import Floats
from effortdesk.methods.contract import Run
from effortdesk.methods.size_exponent import size_exponent
from effortdesk.parameters import Settings
from effortdesk.scoring.scores import LOSSES
from effortdesk.search.driver import Problem, minimise

# The published exponents run from 0.91 to 1.23. A few scattered projects should not move one much further.
_EXPONENT_SPREAD = 0.15
_MOST_SHIFT = 0.5
_CANDIDATES_AT_ONCE = 50


def regress(kloc: Floats, published: Floats, actual: Floats) -> tuple[float, float]:
    """Least squares on logs. `published` and `actual` are efforts in one unit."""
    log_size, excess = np.log(kloc), np.log(actual / published)
    shift = size_exponent(log_size, excess + log_size, _EXPONENT_SPREAD) - 1
    return float(np.exp(np.mean(excess - shift * log_size))), shift


def tune(
    kloc: Floats, published: Floats, actual: Floats, settings: Settings, run: Run
) -> tuple[float, float]:
    """Search with any optimizer, for any score."""
    score, excess = LOSSES[settings["score"]], np.log(actual / published)
    # Measured at the middle size, the factor and the shift hardly depend on each other.
    middle = np.log(kloc).mean()
    basis = np.array([np.ones(len(kloc)), np.log(kloc) - middle])

    def fitness(points: Floats) -> Floats:
        scores = []
        for start in range(0, len(points), _CANDIDATES_AT_ONCE):
            run.monitor.check()
            scores.append(
                score.compute(actual, published * np.exp(points[start : start + _CANDIDATES_AT_ONCE] @ basis))
            )
        return np.concatenate(scores)

    low, high = np.array([[excess.min(), -_MOST_SHIFT], [excess.max(), _MOST_SHIFT]])
    problem = Problem(fitness, low, high, "Tuning the coefficients", f"{score.technical} on training rows")
    level, shift = minimise(problem, settings, run.rng, run.monitor).point
    return float(np.exp(level - shift * middle)), float(shift)
