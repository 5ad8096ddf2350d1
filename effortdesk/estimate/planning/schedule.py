"""Duration, dates, team and phases, and what a short deadline would cost."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

import numpy as np

from effortdesk.estimate.plan import Plan
from effortdesk.estimate.planning.draws import Uncertain, even_scores
from effortdesk.estimate.planning.durations import (
    DurationBacktest,
    DurationModel,
    backtest_durations,
    person_months_in,
)
from effortdesk.estimate.planning.judgement import Judgement
from effortdesk.estimate.uncertainty import mixture
from effortdesk.history.units import DAYS_PER_MONTH
from effortdesk.methods.cocomo.tables import POST_ARCHITECTURE, SCHEDULE_PERCENT
from effortdesk.scoring.distribution import Distribution

_EFFORT_DRAWS = 64
SHORTEST_SHARE = float(SCHEDULE_PERCENT.values.min()) / 100


@dataclass(frozen=True)
class PlannedPhase:
    """`begins` and `ends` are months from the start, and `end` the date. `people` are full-time."""

    name: str
    effort: float
    begins: float
    ends: float
    people: float | None
    end: date | None

    @property
    def months(self) -> float:
        return self.ends - self.begins


@dataclass(frozen=True)
class Staffing:
    """The effort and the months that each hold with chance `confidence`, and the team that they imply.

    The team is None where the effort is not in a unit of time, and `end` where the plan has no start.
    """

    confidence: float
    effort: float
    months: float
    end: date | None
    average: float | None
    peak: float | None
    phases: tuple[PlannedPhase, ...]

    @property
    def longest_phase(self) -> float:
        return max(phase.months for phase in self.phases)


@dataclass(frozen=True)
class Deadline:
    """`share` is the deadline over the duration at even odds, and `chance` is at the usual pace.

    `effort_factor` is COCOMO II's multiplier for squeezing to `share`; its table ends at `SHORTEST_SHARE`.
    `as_fast` counts the past projects that ran at least that far ahead of the usual pace, out of `timed`.
    """

    months: float
    chance: float
    share: float
    effort_factor: float
    as_fast: int
    timed: int

    @property
    def short(self) -> bool:
        return self.share < 0.995

    @property
    def beyond_table(self) -> bool:
        return self.share < SHORTEST_SHARE


@dataclass(frozen=True, eq=False)
class Schedule(Uncertain):
    """Calendar months. The range holds the doubt about the effort, and about the pace for a given effort."""

    rule: DurationModel
    effort: Judgement
    plan: Plan

    @cached_property
    def months(self) -> float:
        """At even odds."""
        return float(self.rule.usual_months(np.array(self.effort.median)))

    @cached_property
    def distribution(self) -> Distribution:
        usual = self.rule.usual_months(self.effort.distribution.at_scores(even_scores(_EFFORT_DRAWS))[0])
        return mixture(Distribution(usual, np.ones(len(usual)), self.rule.shape), self.months)

    @cached_property
    def likely(self) -> Staffing:
        """At even odds."""
        return self._staffing(0.5, self.effort.median, self.months)

    @cached_property
    def planned(self) -> Staffing:
        """At the plan's confidence."""
        level = self.plan.confidence
        return self._staffing(level, self.effort.quantile(level), self.quantile(level))

    @cached_property
    def backtest(self) -> DurationBacktest | None:
        return backtest_durations(self.effort.estimate.model)

    @cached_property
    def deadline(self) -> Deadline | None:
        """None without a deadline, or where it is a date and the plan has no start."""
        months = self.plan.deadline
        if isinstance(months, str) and self.plan.start:
            months = (date.fromisoformat(months) - date.fromisoformat(self.plan.start)).days / DAYS_PER_MONTH
        if not isinstance(months, float):
            return None
        share = months / self.months
        multipliers = POST_ARCHITECTURE["SCED"].at(SCHEDULE_PERCENT.steps)
        factor = float(np.interp(100 * share, SCHEDULE_PERCENT.values, multipliers))
        paces = np.empty(0)
        if self.rule.months is not None:
            paces = self.rule.months / self.rule.usual_months(self.effort.estimate.model.training.effort)
        counts = int(np.sum(paces <= share)), int(np.sum(paces > 0))
        return Deadline(months, self.chance_within(months), share, factor, *counts)

    def date_after(self, months: float) -> date | None:
        if self.plan.start is None:
            return None
        start = date.fromisoformat(self.plan.start)
        return start + timedelta(days=min(round(months * DAYS_PER_MONTH), (date.max - start).days))

    def _staffing(self, confidence: float, effort: float, months: float) -> Staffing:
        per_effort = person_months_in(self.effort.estimate.model)
        shares = np.array([(phase.effort, phase.time) for phase in self.plan.phases])
        efforts, lengths = (shares / shares.sum(axis=0) * (effort, months)).T.tolist()
        phases, begins = [], 0.0
        for phase, work, length in zip(self.plan.phases, efforts, lengths, strict=True):
            people, ends = work * per_effort / length if per_effort else None, begins + length
            phases.append(PlannedPhase(phase.name, work, begins, ends, people, self.date_after(ends)))
            begins = ends
        average = effort * per_effort / months if per_effort else None
        peak = max(phase.people or 0 for phase in phases) if per_effort else None
        return Staffing(confidence, effort, months, phases[-1].end, average, peak, tuple(phases))
