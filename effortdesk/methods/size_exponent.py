"""The slope of log effort against log size."""

import math

import numpy as np

from effortdesk.arrays import Floats

_STEEPEST = 2.5


def size_exponent(log_size: Floats, log_effort: Floats, spread: float = math.inf) -> float:
    """The least-squares slope, drawn toward 1 as far as it is uncertain against a prior of that `spread`."""
    if len(log_size) < 3 or np.ptp(log_size) == 0:
        return 1.0
    x, y = log_size - log_size.mean(), log_effort - log_effort.mean()
    noise = np.sum((y - x * (x @ y) / (x @ x)) ** 2) / (len(x) - 2)
    pull = noise / spread**2
    return float(np.clip((x @ y + pull) / (x @ x + pull), 0.0, _STEEPEST))
