"""How long an effort takes: learnt from a history's durations, or else COCOMO II's schedule equation."""

from dataclasses import dataclass
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import numpy as np

from effortdesk import wording
from effortdesk.arrays import Floats
from effortdesk.estimate.planning.costing import NEEDS_UNIT
from effortdesk.history.columns import Role
from effortdesk.history.units import MONTHS_IN, WorkTime
from effortdesk.methods.cocomo.tables import schedule_exponent, schedule_months
from effortdesk.scoring.distribution import NORMAL_SCORES
from effortdesk.scoring.ranges import error_shape
from effortdesk.scoring.scores import mdmre
from effortdesk.scoring.splits import k_fold

if TYPE_CHECKING:
    from effortdesk.estimate.model import Model

LEAST_DURATIONS = 5
# The spread of log duration about the equation, where the history cannot say. See docs/planning.md.
_ASSUMED_SPREAD = 0.55
# Before any evidence the exponent is COCOMO's, give or take this much.
_EXPONENT_DOUBT = 0.15
_HUBER = 1.345
_FOLDS = 10


@dataclass(frozen=True, eq=False)
class DurationModel:
    """months = factor x effort^exponent x exp(error), with effort in the history's unit.

    `shape` holds the error's quantiles at `LEVELS`. `months` has each training project's duration or NaN, and
    `held_out` the log factor and exponent learnt without it. Both are None for COCOMO's equation.
    """

    factor: float
    exponent: float
    shape: Floats
    source: str
    months: Floats | None = None
    held_out: Floats | None = None

    @property
    def learnt(self) -> bool:
        return self.months is not None

    def usual_months(self, effort: Floats) -> Floats:
        return self.factor * effort**self.exponent


@dataclass(frozen=True, eq=False)
class DurationBacktest:
    """Past projects' months, and what each rule gave from the effort estimated without that project."""

    names: list[str]
    actual: Floats
    learnt: Floats
    cocomo: Floats | None

    @property
    def typical_error(self) -> float:
        return float(mdmre(self.actual, self.learnt))

    @property
    def cocomo_error(self) -> float | None:
        return None if self.cocomo is None else float(mdmre(self.actual, self.cocomo))


_LEARNT: "WeakKeyDictionary[Model, DurationModel | None]" = WeakKeyDictionary()


def duration_model(model: "Model") -> DurationModel | None:
    """Learnt once for each model. None if there are neither durations nor a unit for the equation."""
    if model not in _LEARNT:
        _LEARNT[model] = _learn(model)
    return _LEARNT[model]


def no_duration_reason(model: "Model") -> str:
    return f"{_why_not_learnt(model)}, and COCOMO's schedule equation needs the effort's unit. {NEEDS_UNIT}"


def person_months_in(model: "Model") -> float | None:
    """Working months in one unit of the history's effort."""
    hours = model.training.work_time.hours_in(model.training.effort_unit)
    return hours / model.training.work_time.hours_per_month if hours else None


def backtest_durations(model: "Model") -> DurationBacktest | None:
    """Runs the model's own backtest if it has not run. None unless the durations were learnt."""
    learnt = duration_model(model)
    if learnt is None or learnt.months is None or learnt.held_out is None:
        return None
    tested = model.backtest()
    timed = ~np.isnan(learnt.months[tested.rows])
    if not timed.any():
        return None
    rows, effort = tested.rows[timed], tested.estimated[timed]
    level, exponent = learnt.held_out[rows].T
    cocomo = _cocomo(model, "")
    names = model.history.names[model.training.ids[rows]].tolist()
    published = cocomo.usual_months(effort) if cocomo else None
    return DurationBacktest(names, learnt.months[rows], np.exp(level) * effort**exponent, published)


def _learn(model: "Model") -> DurationModel | None:
    months = _recorded_months(model)
    timed = np.flatnonzero(~np.isnan(months))
    if len(timed) < LEAST_DURATIONS:
        return _cocomo(model, _why_not_learnt(model))
    x, y = np.log(model.training.effort[timed]), np.log(months[timed])
    held_out = np.full((len(months), 2), np.nan)
    for split in k_fold(len(timed), _FOLDS, np.random.default_rng(model.seed)):
        learning = split.learning(len(timed))
        held_out[timed[split.test]] = _line(x[learning], y[learning])
    # These errors are given the actual effort. The doubt about a new project's effort is added to them.
    errors = y - held_out[timed, 0] - held_out[timed, 1] * x
    level, exponent = _line(x, y)
    source = f"Learnt from the durations of {wording.counted(len(timed), 'past project')}."
    return DurationModel(float(np.exp(level)), exponent, error_shape(errors), source, months, held_out)


def _recorded_months(model: "Model") -> Floats:
    column = model.history.with_role(Role.DURATION)
    if column is None or column.unit not in MONTHS_IN:
        return np.full(len(model.training), np.nan)
    recorded = model.history.frame[column.name].reindex(model.training.ids).to_numpy(float)
    return np.where(recorded > 0, recorded * MONTHS_IN[column.unit], np.nan)


def _why_not_learnt(model: "Model") -> str:
    column = model.history.with_role(Role.DURATION)
    if column is None:
        return "Your history has no durations"
    if column.unit not in MONTHS_IN:
        return f"{column.name} has no unit (days, weeks, months or years) in your history"
    return f"Fewer than {LEAST_DURATIONS} of your projects have a duration"


def _cocomo(model: "Model", why: str) -> DurationModel | None:
    # The equation counts months of 152 hours, whatever the length of the user's own.
    hours = model.training.work_time.hours_in(model.training.effort_unit)
    if hours is None:
        return None
    factor = schedule_months(hours / WorkTime().hours_per_month)
    source = (
        f"{why}, so this is COCOMO II's schedule equation with an assumed range, untested on your projects."
    )
    return DurationModel(factor, float(schedule_exponent()), _ASSUMED_SPREAD * NORMAL_SCORES, source)


def _line(x: Floats, y: Floats) -> tuple[float, float]:
    """Huber's regression of log months on log effort, with the slope drawn toward COCOMO's."""
    usual = slope = float(schedule_exponent())
    for _ in range(6):
        misses = np.abs(y - slope * x - np.median(y - slope * x))
        spread = max(1.4826 * float(np.median(misses)), 0.05)
        weights = _HUBER * spread / np.maximum(misses, _HUBER * spread)
        across, up = x - np.average(x, weights=weights), y - np.average(y, weights=weights)
        pull = (spread / _EXPONENT_DOUBT) ** 2
        slope = float(np.clip((weights @ (across * up) + pull * usual) / (weights @ across**2 + pull), 0, 1))
    return float(np.median(y - slope * x)), slope
