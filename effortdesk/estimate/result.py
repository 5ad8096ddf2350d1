"""The estimate of one project."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from effortdesk.errors import EffortDeskError, Message
from effortdesk.estimate import analogues, cautions, drivers, uncertainty
from effortdesk.estimate.plan import Plan
from effortdesk.estimate.project import NewProject
from effortdesk.evaluation.backtest import Backtest
from effortdesk.methods.contract import Neighbours
from effortdesk.methods.training import Projects
from effortdesk.scoring.distribution import Distribution

if TYPE_CHECKING:
    from effortdesk.estimate.model import Model
    from effortdesk.estimate.planning.decision import Decision


@dataclass(frozen=True, eq=False, repr=False)
class Estimate:
    """Efforts are in `unit`, the history's. Each part is worked out on first use.

    Whatever needs the range runs the model's backtest first, unless `model.range_ready`.
    """

    model: "Model"
    project: NewProject

    def __repr__(self) -> str:
        return f"<Estimate {self.effort:.4g} {self.unit or 'in the unit of the history'}>"

    @property
    def unit(self) -> str | None:
        return self.model.training.effort_unit

    @cached_property
    def likely(self) -> Projects:
        """The project as the method sees it, with each uncertain number at its likely value."""
        return self.model.training.encode({name: [value] for name, value in self.project.likely.items()}, 1)

    @cached_property
    def _drawn(self) -> Projects:
        if not self.project.spans and self.project.stage is None:
            return self.likely
        return uncertainty.draw_inputs(self.project, self.likely, self.model.training, self.model.variants)

    @cached_property
    def effort(self) -> float:
        """The median: the project is as likely to take more as less."""
        # An early stage is as likely to shrink the scope as to grow it, so only spans move the median.
        if self.project.spans:
            return float(np.exp(np.log(self.model.fitted.predict(self._drawn)).mean()))
        return float(self.model.fitted.predict(self.likely)[0])

    @cached_property
    def distribution(self) -> Distribution:
        mixed = uncertainty.mixture(self.model.distribution(self._drawn), self.effort)
        if self.project.stage and not uncertainty.sized_stage(self.project, self.likely, self.model.training):
            return uncertainty.spread_by(mixed, uncertainty.stage_spread(self.project))
        return mixed

    def quantile(self, level: float) -> float:
        """The effort that the project stays within, with this chance."""
        return float(self.distribution.quantiles([level])[0, 0])

    def chance_within(self, effort: float) -> float:
        return float(self.distribution.chance_within(np.array([effort]))[0])

    @property
    def mean(self) -> float:
        """The figure to use when adding projects up. Overruns are longer than underruns, so it is higher."""
        return float(self.distribution.mean[0])

    @cached_property
    def _nearest(self) -> Neighbours:
        return analogues.nearest(self.model, self.likely)

    @cached_property
    def analogues(self) -> pd.DataFrame:
        """Similar past projects, best first, by id: name, similarity, match, effort, adjusted, used."""
        return analogues.ranked(self.model, self.likely, self._nearest)

    def beside(self, analogue: int) -> pd.DataFrame:
        """This project and the past one with that id, field by field: field, yours, theirs, difference."""
        return analogues.side_by_side(self.model, self.project, analogue)

    @cached_property
    def drivers(self) -> drivers.Drivers:
        return drivers.explain(self.model, self.project, self.likely)

    @cached_property
    def cautions(self) -> tuple[Message, ...]:
        """The fields that widen the range: unknown, or unlike any in the history."""
        return cautions.about(self.model, self.project, self.likely, self._nearest.rows)

    @cached_property
    def without_own_estimate(self) -> "Estimate | None":
        """What the other inputs say alone, where the team's own estimate was one of them."""
        own = self.model.history.own_estimate
        if own is None or own not in self.project.values:
            return None
        return self.changed(self.project.with_value(own, None))

    def backtest(self) -> Backtest:
        """The model's backtest, without the team's own estimates unless this project has one too."""
        tested = self.model.backtest()
        return (
            tested if self.model.history.own_estimate in self.project.values else tested.without_own_estimate
        )

    @property
    def track_record(self) -> str:
        if not self.model.can_backtest:
            return self.model.track_record
        return self.backtest().in_words(", with more fields known" if self._less_known else "")

    @property
    def _less_known(self) -> bool:
        """Whether it has fewer fields filled in than most past projects, whose record would flatter it."""
        training = self.model.training
        others = np.arange(len(training.columns)) != training.own_estimate
        past, here = (
            np.isfinite(values[:, others]).sum(axis=1) for values in (training.values, self.likely.values)
        )
        return bool(here[0] < np.median(past))

    def plan(self, **settings: Any) -> "Decision":
        """The budget, price, schedule and scenarios. The keywords are the fields of `Plan`."""
        from effortdesk.estimate.planning.decision import decide  # which imports this module

        decision = decide(self, Plan().changed(**settings))
        if decision.scenario_problems:
            raise EffortDeskError(decision.scenario_problems[0])
        return decision

    def changed(self, project: NewProject) -> "Estimate":
        return replace(self, project=project)
