"""Error scores. `actual` has shape (n,); `estimated` is (n,) or (..., n), to score a population at once."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from effortdesk.arrays import Floats


def log_errors(actual: Floats, estimated: Floats) -> Floats:
    return np.abs(np.log(estimated / actual))


def relative_errors(actual: Floats, estimated: Floats) -> Floats:
    """Each project's MRE."""
    return np.abs(estimated - actual) / actual


def log_error(actual: Floats, estimated: Floats) -> Floats:
    return log_errors(actual, estimated).mean(axis=-1)


def mae(actual: Floats, estimated: Floats) -> Floats:
    return np.abs(estimated - actual).mean(axis=-1)


def mmre(actual: Floats, estimated: Floats) -> Floats:
    return relative_errors(actual, estimated).mean(axis=-1)


def mdmre(actual: Floats, estimated: Floats) -> Floats:
    return np.median(relative_errors(actual, estimated), axis=-1)


def mbre(actual: Floats, estimated: Floats) -> Floats:
    return (np.abs(estimated - actual) / np.minimum(actual, estimated)).mean(axis=-1)


def pred(actual: Floats, estimated: Floats, q: float = 0.25) -> Floats:
    return (relative_errors(actual, estimated) <= q).mean(axis=-1)


def guessing_mae(actual: Floats) -> float:
    """The mean of abs(y_i - y_j) over all pairs of different projects, in O(n log n)."""
    n = len(actual)
    return float(2 * np.sort(actual) @ (2 * np.arange(n) - n + 1) / (n * (n - 1)))


def sa(actual: Floats, estimated: Floats, guessing: float | None = None) -> float:
    """Standardised accuracy: the gain over `guessing`, by default the `guessing_mae` of these projects."""
    guessing = guessing_mae(actual) if guessing is None else guessing
    return 1 - float(mae(actual, estimated)) / guessing if guessing > 0 else np.nan


def correlation(actual: Floats, estimated: Floats) -> float:
    """Pearson's r of one set of estimates; NaN where either side never varies."""
    varies = np.ptp(actual) > 0 and np.ptp(estimated) > 0
    return float(np.corrcoef(actual, estimated)[0, 1]) if varies else np.nan


def nrmse(actual: Floats, estimated: Floats) -> float:
    """The root mean square error over the actual efforts' standard deviation: 1 is as good as their mean."""
    return float(np.sqrt(np.mean((estimated - actual) ** 2) / actual.var())) if np.ptp(actual) > 0 else np.nan


def bias(actual: Floats, estimated: Floats) -> float:
    """The geometric mean of estimate / actual, less 1: above 0, the estimates run high."""
    return float(np.expm1(np.log(estimated / actual).mean()))


@dataclass(frozen=True)
class Score:
    """`label` is the plain name and `technical` the one in the literature."""

    label: str
    technical: str
    compute: Callable[[Floats, Floats], Floats]


# The scores that a search can minimise.
LOSSES = {
    "log_error": Score("Log error", "mean absolute log error", log_error),
    "mmre": Score("Average error", "MMRE", mmre),
    "mdmre": Score("Typical error", "MdMRE", mdmre),
    "mae": Score("Average miss", "MAE", mae),
    "mbre": Score("Balanced error", "MBRE", mbre),
}
