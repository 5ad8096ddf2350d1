"""The manager's adjustments and risks, added to the model's effort and kept apart from it."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from effortdesk.arrays import Floats
from effortdesk.estimate.plan import Plan, Risk
from effortdesk.estimate.planning.draws import Uncertain, even_scores, from_outcomes, from_quantiles
from effortdesk.estimate.result import Estimate
from effortdesk.scoring.distribution import NORMAL_SCORES, Distribution

_DRAWS = 20_000
# Savings leave at least this share of the model's effort, so that no outcome is free.
LEAST_LEFT = 0.1


@dataclass(frozen=True, eq=False)
class Judgement(Uncertain):
    """The whole effort: the model's, plus the adjustments, plus the risks that happen.

    Risks happen independently of each other and of the model's error. With nothing added, every figure is
    exactly the estimate's.
    """

    estimate: Estimate
    plan: Plan

    @property
    def adjustment(self) -> float:
        return sum(adjustment.effort for adjustment in self.plan.adjustments)

    @property
    def expected_risk(self) -> float:
        """What the risks add on average."""
        return sum(risk.probability * risk.impact for risk in self.plan.risks)

    @property
    def _risks(self) -> tuple[Risk, ...]:
        return tuple(risk for risk in self.plan.risks if risk.probability and risk.impact)

    @property
    def applies(self) -> bool:
        """Whether anything is added to the model's figure."""
        return bool(self.adjustment or self._risks)

    @property
    def simulated(self) -> bool:
        return bool(self._risks)

    @cached_property
    def distribution(self) -> Distribution:
        model = self.estimate.distribution
        if self._risks:
            added = _risk_draws(self._risks, self.estimate.model.seed)
            return from_outcomes(self._adjusted(model.at_scores(even_scores(_DRAWS))[0], added))
        return from_quantiles(self._adjusted(model.at_scores(NORMAL_SCORES)[0])) if self.applies else model

    @property
    def median(self) -> float:
        """The effort at even odds. It needs the range only if there are risks."""
        return self.quantile(0.5) if self._risks else float(self._adjusted(np.array(self.estimate.effort)))

    @property
    def mean(self) -> float:
        # Added apart, because a distribution's mean leaves out its last centile, where a rare risk lies.
        return float(self._adjusted(np.array(self.estimate.mean), self.expected_risk))

    @property
    def committed_chance(self) -> float | None:
        """The chance of staying within the figure that the manager commits to."""
        return None if self.plan.committed is None else self.chance_within(self.plan.committed)

    def _adjusted(self, efforts: Floats, added: Floats | float = 0.0) -> Floats:
        return np.maximum(efforts + self.adjustment + added, LEAST_LEFT * efforts)


@lru_cache(maxsize=4)
def _risk_draws(risks: tuple[Risk, ...], seed: int) -> Floats:
    """What the risks add in each draw. Each happens in exactly its share of them."""
    rng, added = np.random.default_rng(seed), np.zeros(_DRAWS)
    for risk in risks:
        added += risk.impact * (rng.permutation(_DRAWS) < round(risk.probability * _DRAWS))
    return added
