"""One contender's held-out estimates in a comparison, and their scores."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from effortdesk.arrays import Floats, Indices
from effortdesk.methods.training import Training
from effortdesk.parameters import Settings
from effortdesk.scoring import scores
from effortdesk.scoring.ranges import coverage
from effortdesk.scoring.splits import Split

GUESSING, MEDIAN, OWN_ESTIMATE = "guessing", "median", "own-estimate"
BASELINES = {GUESSING: "Guessing", MEDIAN: "The median project", OWN_ESTIMATE: "The team's own estimates"}
# Guessing is scored over evenly spaced efforts rather than one draw, so that its luck is averaged out.
# Each project's guesses start at another offset, so that between them they reach the extremes too.
_GUESSES = 25
_GOLDEN = (5**0.5 - 1) / 2


@dataclass(frozen=True, eq=False)
class Trial:
    """An entry for each estimate made, so a project appears once a run. `rows` are places in the Training.

    `low` and `high` bound the 80% range, and are NaN where there is none.
    """

    name: str
    label: str
    rows: Indices
    runs: Indices
    actual: Floats
    estimated: Floats
    low: Floats
    high: Floats
    settings: Settings = field(default_factory=dict)

    @property
    def is_baseline(self) -> bool:
        return self.name in BASELINES

    @cached_property
    def tested(self) -> Indices:
        return np.unique(self.rows)

    def by_project(self, values: Floats) -> Floats:
        """The mean of `values`, one an entry, for each project in `tested`."""
        return np.bincount(self.rows, values)[self.tested] / np.bincount(self.rows)[self.tested]

    @cached_property
    def project_estimates(self) -> Floats:
        """Each tested project's geometric mean estimate over the runs."""
        return np.exp(self.by_project(np.log(self.estimated)))

    @cached_property
    def ratio_quantiles(self) -> Floats:
        """Estimate over actual at 10%, the quartiles and 90%."""
        return np.quantile(self.estimated / self.actual, [0.1, 0.25, 0.5, 0.75, 0.9])

    def scores(self, within: float, guessing_mae: float) -> dict[str, float]:
        pair = self.actual, self.estimated
        errors = scores.log_errors(*pair)
        by_run = np.bincount(self.runs, errors) / np.maximum(np.bincount(self.runs), 1)
        ranged = ~np.isnan(self.low)
        low, high = self.low[ranged], self.high[ranged]
        return {name: float(score.compute(*pair)) for name, score in scores.LOSSES.items()} | {
            "pred": float(scores.pred(*pair, within)),
            "sa": scores.sa(*pair, guessing_mae),
            "correlation": np.nan if self.name in (GUESSING, MEDIAN) else scores.correlation(*pair),
            "nrmse": scores.nrmse(*pair),
            "bias": scores.bias(*pair),
            "coverage": coverage(self.actual[ranged], low, high) if ranged.any() else np.nan,
            "range_width": float(np.median(high / low)) if ranged.any() else np.nan,
            "run_spread": float(by_run.std(ddof=1)) if len(by_run) > 1 else np.nan,
            "projects": len(self.tested),
        }


def trial_of(
    name: str, label: str, training: Training, plan: Sequence[tuple[int, Split]], parts: Sequence[Floats]
) -> Trial:
    """Join the parts (3, m) of estimate, low and high, one for each run's split in `plan`.

    A part may go over its split's projects several times, and has NaN where it gives no estimate.
    """
    rows = np.concatenate(
        [np.resize(split.test, part.shape[1]) for (_, split), part in zip(plan, parts, strict=True)]
    )
    runs = np.repeat([run for run, _ in plan], [part.shape[1] for part in parts])
    values = np.concatenate(parts, axis=1)
    made = values[0] > 0
    estimated, low, high = values[:, made]
    return Trial(name, label, rows[made], runs[made], training.effort[rows[made]], estimated, low, high)


def without_range(estimated: Floats) -> Floats:
    return np.vstack([estimated, np.full((2, len(estimated)), np.nan)])


def baseline_part(name: str, training: Training, split: Split) -> Floats:
    """What needs no method: another project's effort, the median of them, or the team's own figure."""
    if name == OWN_ESTIMATE:
        return without_range(_own_estimates(training, split.test))
    efforts = training.effort[split.learning(len(training))]
    if name == MEDIAN:
        return without_range(np.full(len(split.test), np.median(efforts)))
    levels = (np.arange(_GUESSES)[:, None] + split.test * _GOLDEN % 1) / _GUESSES
    return without_range(np.sort(efforts)[(levels.ravel() * len(efforts)).astype(int)])


def _own_estimates(training: Training, rows: Indices) -> Floats:
    place = training.own_estimate
    if place is None:
        return np.full(len(rows), np.nan)
    theirs, ours = map(training.work_time.hours_in, (training.columns[place].unit, training.effort_unit))
    return training.values[rows, place] * (theirs / ours if theirs and ours else 1.0)
