"""An estimate and a plan together: all that a manager decides on."""

from dataclasses import dataclass, replace
from functools import cached_property

from effortdesk.errors import EffortDeskError
from effortdesk.estimate.display import Shown
from effortdesk.estimate.plan import Plan
from effortdesk.estimate.planning import phrases, what_if
from effortdesk.estimate.planning.costing import Costing, Price, currency_of, is_money
from effortdesk.estimate.planning.durations import duration_model, no_duration_reason
from effortdesk.estimate.planning.judgement import Judgement
from effortdesk.estimate.planning.schedule import Schedule
from effortdesk.estimate.project import value_text
from effortdesk.estimate.result import Estimate
from effortdesk.progress import UNWATCHED, Monitor


@dataclass(frozen=True)
class Budget:
    """`effort` and `cost` hold with chance `confidence`, judgement included. A reserve is over the median.

    `chance` is that of staying within the plan's `budget`, and `effort_chance` within its `effort_budget`.
    """

    confidence: float
    effort: float
    median: float
    cost: float | None
    median_cost: float | None
    chance: float | None
    effort_chance: float | None

    @property
    def reserve(self) -> float:
        return self.effort - self.median

    @property
    def cost_reserve(self) -> float | None:
        return None if self.cost is None or self.median_cost is None else self.cost - self.median_cost


@dataclass(frozen=True, eq=False)
class Outcome:
    """A scenario's decision. `changes` says in words what differs, with the columns that moved along."""

    name: str
    changes: tuple[str, ...]
    decision: "Decision"


@dataclass(frozen=True, eq=False, repr=False)
class Decision:
    """Each part is worked out on first use. Efforts are in the history's unit; `shown` converts them.

    A part that cannot be had is None, and `no_cost` or `no_schedule` says why in a sentence.
    """

    estimate: Estimate
    plan: Plan

    def __repr__(self) -> str:
        return f"<Decision at {self.plan.confidence:.0%} confidence on {self.estimate!r}>"

    @cached_property
    def shown(self) -> Shown:
        return Shown.of(self.estimate.model.history, self.plan.effort_unit)

    @property
    def currency(self) -> str:
        return currency_of(self.estimate.model.history, self.plan)

    @property
    def in_money(self) -> bool:
        """Whether the history records cost in place of effort."""
        return is_money(self.estimate.model.history)

    def whole(self, effort: float) -> float:
        """An effort as the project's total, which in money has the fixed costs in it."""
        return self.costing.cost(effort) if self.in_money and self.costing else effort

    def money(self, value: float, *, exact: bool = False) -> str:
        return phrases.money(value, self.currency, exact=exact)

    @cached_property
    def judgement(self) -> Judgement:
        """The whole effort, on which every other part rests. The model's own stays in `estimate`."""
        return Judgement(self.estimate, self.plan)

    @cached_property
    def costing(self) -> Costing | None:
        return Costing.of(self.estimate.model.history, self.plan)

    @property
    def no_cost(self) -> str | None:
        return Costing.obstacle(self.estimate.model.history, self.plan)

    def cost(self, confidence: float) -> float | None:
        """The cost that holds with this chance, which is also the price that avoids a loss with it."""
        return self.costing.cost(self.judgement.quantile(confidence)) if self.costing else None

    @cached_property
    def budget(self) -> Budget:
        plan, effort, costing = self.plan, self.judgement, self.costing
        return Budget(
            plan.confidence,
            effort.quantile(plan.confidence),
            effort.median,
            self.cost(plan.confidence),
            costing.cost(effort.median) if costing else None,
            effort.chance_within(costing.effort_for(plan.budget)) if costing and plan.budget else None,
            effort.chance_within(plan.effort_budget) if plan.effort_budget else None,
        )

    @cached_property
    def price(self) -> Price | None:
        return Price.of(self.costing, self.judgement, self.plan) if self.costing else None

    @cached_property
    def schedule(self) -> Schedule | None:
        rule = duration_model(self.estimate.model)
        return Schedule(rule, self.judgement, self.plan) if rule else None

    @property
    def no_schedule(self) -> str | None:
        return None if self.schedule else no_duration_reason(self.estimate.model)

    @property
    def schedule_sentence(self) -> str | None:
        """The duration and team at even odds, in a few words. It never waits for the backtest."""
        if self.schedule is None or (self.judgement.simulated and not self.estimate.model.range_ready):
            return None
        likely = self.schedule.likely
        team = "" if likely.average is None else f", {phrases.team(likely.average)}"
        notes = ["with your judgement"] * self.judgement.applies + ["COCOMO's rule"] * (
            not self.schedule.rule.learnt
        )
        note = f" ({', '.join(notes)})" if notes else ""
        return f"About {phrases.duration(likely.months)}{team}{note}."

    @cached_property
    def tornado(self) -> what_if.Tornado:
        return what_if.tornado(self.estimate)

    @cached_property
    def scenarios(self) -> tuple[Outcome, ...]:
        """The plan's scenarios that apply to this history, each with a decision."""
        return tuple(outcome for outcome in self._outcomes if isinstance(outcome, Outcome))

    @property
    def scenario_problems(self) -> tuple[str, ...]:
        """A sentence for each scenario that is left out."""
        return tuple(outcome for outcome in self._outcomes if isinstance(outcome, str))

    @cached_property
    def _outcomes(self) -> tuple[Outcome | str, ...]:
        outcomes: list[Outcome | str] = []
        before = self.estimate.project.values
        for scenario in self.plan.scenarios:
            try:
                project = what_if.varied(self.estimate, scenario.changes)
            except EffortDeskError as error:
                outcomes.append(f'The scenario "{scenario.name}" cannot be used. {error}')
                continue
            after = project.values
            differing = [name for name in {**before, **after} if before.get(name) != after.get(name)]
            changes = tuple(f"{name} {value_text(after.get(name))}" for name in differing)
            decision = Decision(self.estimate.changed(project), replace(self.plan, scenarios=()))
            outcomes.append(Outcome(scenario.name, changes, decision))
        return tuple(outcomes)

    @property
    def effort_allowed(self) -> float | None:
        """The effort that the tighter of the plan's two budgets allows."""
        limits = [self.plan.effort_budget] if self.plan.effort_budget else []
        if self.costing and self.plan.budget:
            limits.append(self.costing.effort_for(self.plan.budget))
        return min(limits, default=None)

    @cached_property
    def scope(self) -> what_if.Scope | None:
        """The size that fits the plan's budget at its confidence. None without a budget or a size."""
        return self.find_scope()

    def find_scope(self, monitor: Monitor = UNWATCHED) -> what_if.Scope | None:
        """`scope`, as work that can be stopped."""
        allowed = self.effort_allowed
        if allowed is None:
            return None

        def fits(estimate: Estimate) -> bool:
            monitor.check()
            return Judgement(estimate, self.plan).quantile(self.plan.confidence) <= allowed

        return what_if.scope_that_fits(self.estimate, fits)


def decide(estimate: Estimate, plan: Plan) -> Decision:
    return Decision(estimate, plan)
