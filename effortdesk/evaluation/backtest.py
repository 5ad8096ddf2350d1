"""The default held-out test of one method: the source of its range and of its track record."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from effortdesk.arrays import Floats, Indices
from effortdesk.evaluation.workers import run_jobs
from effortdesk.methods.contract import Fitted, Method
from effortdesk.methods.training import Projects, Training
from effortdesk.parameters import Settings
from effortdesk.progress import UNWATCHED, Monitor, Step
from effortdesk.scoring.distribution import Distribution
from effortdesk.scoring.ranges import error_shape
from effortdesk.scoring.scores import log_errors, mdmre
from effortdesk.scoring.splits import Split, bounded_folds
from effortdesk.wording import counted, percent

STAGE = "Testing on past projects"
ENOUGH_TO_TELL = 8
# A method that removes less than this share of a guess's log error is "little better".
_WORTHWHILE_GAIN = 0.1
_AT_A_TIME = 64


@dataclass(frozen=True, eq=False)
class Backtest:
    """Estimates of the projects at `rows` of the Training, each made without that project.

    `guessed` is what ignoring the inputs gives: the median effort of the projects learnt from. `unaided`
    is `estimated` again with the team's own estimate blank.
    """

    rows: Indices
    actual: Floats
    estimated: Floats
    guessed: Floats
    unaided: Floats | None = None

    @cached_property
    def without_own_estimate(self) -> "Backtest":
        return self if self.unaided is None else replace(self, estimated=self.unaided, unaided=None)

    @cached_property
    def _shape(self) -> Floats:
        return error_shape(np.log(self.actual / self.estimated))

    def distribution(self, median: Floats) -> Distribution:
        """The efforts that new projects may take, given the method's estimates of them."""
        return Distribution(median, np.ones(len(median)), self._shape)

    @property
    def typical_error(self) -> float:
        """MdMRE: half the estimates missed by less than this share of the actual effort."""
        return float(mdmre(self.actual, self.estimated))

    @property
    def beats_guessing(self) -> bool:
        return beats_guessing(log_errors(self.actual, self.estimated), log_errors(self.actual, self.guessed))

    @property
    def track_record(self) -> str:
        return self.in_words()

    def in_words(self, proviso: str = "") -> str:
        if len(self.rows) < ENOUGH_TO_TELL:
            return f"{counted(len(self.rows), 'project')} are too few to tell how accurate it is."
        error = stated_error(self.typical_error)
        record = f"On your own projects, half its estimates were within {error}{proviso}"
        if self.beats_guessing:
            return f"{record}."
        ahead = log_errors(self.actual, self.estimated).sum() < log_errors(self.actual, self.guessed).sum()
        return f"{record}: {'little' if ahead else 'no'} better than guessing."


def stated_error(share: float) -> str:
    """An error as a percentage. Rounding it to nothing would promise exact estimates."""
    return percent(max(share, 0.01))


def beats_guessing(errors: Floats, guessing: Floats) -> bool:
    """Whether the gain over a guess, in each project's log error, is worth having and more than its noise."""
    gains = guessing - errors
    noise = gains.std() / np.sqrt(max(len(gains) - 1, 1))
    return bool(gains.mean() > max(_WORTHWHILE_GAIN * guessing.mean(), noise))


def backtest(
    training: Training,
    method: Method,
    settings: Settings,
    seed: int = 0,
    monitor: Monitor = UNWATCHED,
    *,
    folds: int | None = None,
) -> Backtest:
    """Fit again, searches included, without each fold of the projects, and estimate that fold."""
    splits = bounded_folds(len(training), np.random.default_rng(seed), folds)
    jobs = [
        partial(_estimate_fold, training, method, dict(settings), split, seed_of(seed, place))
        for place, split in enumerate(splits)
    ]
    estimated, unaided, guessed = np.full((3, len(training)), np.nan)
    monitor.step(Step(STAGE, 0, len(jobs)))
    for done, (place, efforts) in enumerate(run_jobs(jobs, monitor), 1):
        split = splits[place]
        estimated[split.test], unaided[split.test] = efforts
        guessed[split.test] = np.median(training.effort[split.learning(len(training))])
        monitor.step(Step(STAGE, done, len(jobs)))
    rows = np.flatnonzero(~np.isnan(guessed))
    return Backtest(rows, training.effort[rows], estimated[rows], guessed[rows], unaided[rows])


def seed_of(*key: int) -> int:
    """A seed for one fit among many, which does not depend on where or when that fit runs."""
    return int(np.random.SeedSequence(key).generate_state(1)[0])


def fit_split(
    training: Training, method: Method, settings: Settings, split: Split, seed: int, monitor: Monitor
) -> Fitted:
    """Fit on a split's learning rows alone."""
    if split.tuning is not None:
        training = replace(training, tuning=np.isin(np.arange(len(training)), split.tuning))
    return method.fit(training.take(split.learning(len(training))), settings, seed, monitor)


def estimates_of(fitted: Fitted, projects: Projects, monitor: Monitor) -> Floats:
    """A few projects at a time, so that Stop answers while a large history is searched for analogues."""
    parts = []
    for start in range(0, len(projects), _AT_A_TIME):
        monitor.check()
        parts.append(fitted.predict(projects.take(slice(start, start + _AT_A_TIME))))
    return np.concatenate(parts)


def _estimate_fold(
    training: Training, method: Method, settings: Settings, split: Split, seed: int, monitor: Monitor
) -> tuple[Floats, Floats]:
    """The fold's estimates with and without the team's own."""
    fitted = fit_split(training, method, settings, split, seed, monitor)
    projects = training.projects.take(split.test)
    estimated = estimates_of(fitted, projects, monitor)
    if training.own_estimate is None:
        return estimated, estimated
    blanked = projects.values.copy()
    blanked[:, training.own_estimate] = np.nan
    return estimated, estimates_of(fitted, replace(projects, values=blanked), monitor)
