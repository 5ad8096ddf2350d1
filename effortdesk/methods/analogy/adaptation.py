"""Scales an analogue's effort to the size of the project being estimated."""

from dataclasses import dataclass

import numpy as np

from effortdesk.arrays import Floats, Indices
from effortdesk.methods.encoding import positive
from effortdesk.methods.size_exponent import size_exponent
from effortdesk.methods.training import Training

ADAPTATIONS = {
    "none": "None",
    "linear": "In proportion to size",
    "exponent": "By a fitted size exponent",
    "regression-to-mean": "Regression toward the mean",
}
# Published size exponents lie within about this of 1. It steadies the fit to a few scattered projects.
_EXPONENT_SPREAD = 0.3


@dataclass(frozen=True, eq=False)
class Adaptation:
    """adjusted = effort * (new size / its size)^exponent, or effort alone where either size is unknown.

    `trust` is the share of an analogue's own productivity that is kept; the rest comes from the mean.
    """

    effort: Floats
    log_size: Floats
    size_column: int | None = None
    exponent: float = 0.0
    trust: float = 1.0

    @classmethod
    def learn(cls, name: str, training: Training, closest: tuple[Indices, Indices] | None) -> "Adaptation":
        """`closest` pairs some rows with their closest other rows, for regression toward the mean."""
        log_size = np.log(positive(training.values, training.size))
        sized = ~np.isnan(log_size)
        if name == "none" or not sized.any():
            return cls(training.effort, log_size)
        log_effort = np.log(training.effort)
        if name == "exponent":
            return cls(
                training.effort,
                log_size,
                training.size,
                size_exponent(log_size[sized], log_effort[sized], _EXPONENT_SPREAD),
            )
        if closest is None:
            return cls(training.effort, log_size, training.size, 1.0)
        rate = log_effort - log_size
        excess = np.nan_to_num(rate - rate[sized].mean())
        trust = _correlation(excess[closest[0]], excess[closest[1]])
        return cls(training.effort * np.exp((trust - 1) * excess), log_size, training.size, 1.0, trust)

    def adjusted(self, targets: Floats, rows: Indices) -> Floats:
        """The efforts of the training `rows` (..., t), scaled to projects with values `targets` (t, d)."""
        if self.size_column is None:
            return self.effort.take(rows)
        growth = np.log(positive(targets, self.size_column)) - self.log_size[rows]
        return self.effort[rows] * np.exp(self.exponent * np.nan_to_num(growth))


def _correlation(a: Floats, b: Floats) -> float:
    """Pearson's r, held between 0 and 1."""
    return float(np.clip(np.corrcoef(a, b)[0, 1], 0, 1)) if np.ptp(a) > 0 and np.ptp(b) > 0 else 0.0
