"""How much of their error new projects have in common, measured on a model's held-out errors."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from effortdesk import wording
from effortdesk.arrays import Floats
from effortdesk.progress import UNWATCHED, Monitor

if TYPE_CHECKING:
    from effortdesk.estimate.model import Model

# What projects of one period share, before the history says. It counts as this many years of evidence.
_USUAL_DRIFT = 0.1
_USUAL_YEARS = 4
_UNTESTED = 0.5
_MOST = 0.9


@dataclass(frozen=True)
class SharedError:
    """`correlation` is between the errors of any two new projects, and `basis` says where it comes from."""

    correlation: float
    basis: str

    def __str__(self) -> str:
        share = wording.percent(self.correlation)
        return f"The projects are taken to share {share} of their error. {self.basis}"


def measure_shared_error(model: "Model", monitor: Monitor = UNWATCHED) -> SharedError:
    """The sum of two shares of the error's variance.

    The level: a method's bias, and the doubt about a level learnt from n projects, move every estimate alike.
    The drift: projects of one period meet the same people and conditions, so their errors agree.
    """
    if not model.can_backtest:
        return SharedError(_UNTESTED, "That is assumed, as there are too few past projects to measure it.")
    tested = model.backtest(monitor)
    errors = np.log(tested.actual / tested.estimated)
    errors = np.clip(errors, *np.quantile(errors, [0.02, 0.98]))
    level = 1 / len(model.training) + errors.mean() ** 2 / max(np.mean(errors**2), 1e-12)
    measured, years = _within_years(errors, model.training.projects.when[tested.rows])
    weight = max(years - 1, 0)
    drift = (weight * measured + _USUAL_YEARS * _USUAL_DRIFT) / (weight + _USUAL_YEARS)
    past = f"the method's errors on {wording.counted(len(errors), 'past project')}"
    usual = wording.percent(_USUAL_DRIFT)
    if weight:
        basis = f"That is measured on {past} over {years} years, weighed with a usual {usual}."
    else:
        basis = (
            f"Of that, {usual} is assumed for want of dates over several years; the rest comes from {past}."
        )
    return SharedError(float(min(level + drift, _MOST)), basis)


def _within_years(errors: Floats, when: Floats) -> tuple[float, int]:
    """The intraclass correlation of errors by calendar year, and the years that hold two projects or more."""
    dated = ~np.isnan(when)
    # A year is 365.25 days here, so 1 January can fall a few hours short of its year.
    _, year, counts = np.unique(np.floor(when[dated] + 0.003), return_inverse=True, return_counts=True)
    years = int(np.sum(counts > 1))
    if years < 2 or np.ptp(errors[dated]) == 0:
        return 0.0, 0
    errors, count, groups = errors[dated], counts.sum(), len(counts)
    means = np.bincount(year, errors) / counts
    between = counts @ (means - errors.mean()) ** 2 / (groups - 1)
    within = np.sum((errors - means[year]) ** 2) / (count - groups)
    typical = (count - counts @ counts / count) / (groups - 1)
    return float(max((between - within) / (between + (typical - 1) * within), 0)), years
