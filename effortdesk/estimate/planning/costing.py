"""Effort to money: the cost, and the price."""

import math
from dataclasses import dataclass
from typing import Literal

from effortdesk import wording
from effortdesk.estimate.plan import Plan
from effortdesk.estimate.planning.judgement import Judgement
from effortdesk.history.amounts import CURRENCIES
from effortdesk.history.table import History

NEEDS_UNIT = "Give the effort column a unit of time, such as hours, in the history."


def is_money(history: History) -> bool:
    """Whether the history records cost in place of effort."""
    return history.effort_unit in CURRENCIES


def currency_of(history: History, plan: Plan) -> str:
    return history.effort_unit or "" if is_money(history) else plan.currency.strip()


def _mixed_rate(plan: Plan, name: str) -> float | None:
    """The roles' rates weighted by their shares, or None if one is missing."""
    single: float | None = getattr(plan, name)
    if not plan.roles:
        return single
    rates = [single if getattr(role, name) is None else getattr(role, name) for role in plan.roles]
    if None in rates:
        return None
    total = sum(role.share for role in plan.roles)
    return sum(role.share / total * (rate or 0) for role, rate in zip(plan.roles, rates, strict=True)) or None


@dataclass(frozen=True)
class Costing:
    """cost = `per_effort` x effort + `fixed`. `rate` and `selling_rate` are for one of the plan's rate unit.

    Both rates are None where the history's effort is money already.
    """

    per_effort: float
    fixed: float
    rate: float | None = None
    selling_rate: float | None = None

    @staticmethod
    def obstacle(history: History, plan: Plan) -> str | None:
        """Why there is no cost, or None if there is one."""
        if is_money(history):
            return None
        if history.work_time.hours_in(history.effort_unit) is None:
            return f"A cost needs the effort's unit. {NEEDS_UNIT}"
        if _mixed_rate(plan, "rate") is not None:
            return None
        unpriced = [role.name for role in plan.roles if not role.rate]
        whose = f" for {wording.listed(unpriced)}" if unpriced else ", such as 80 an hour"
        return f"Give a cost rate{whose}, to get a cost and a price."

    @classmethod
    def of(cls, history: History, plan: Plan) -> "Costing | None":
        fixed = sum(cost.amount for cost in plan.fixed_costs)
        if is_money(history):
            return cls(1.0, fixed)
        have, per = (history.work_time.hours_in(unit) for unit in (history.effort_unit, plan.rate_unit))
        rate = _mixed_rate(plan, "rate")
        if not (have and per and rate):
            return None
        return cls(rate * have / per, fixed, rate, _mixed_rate(plan, "selling_rate"))

    def cost(self, effort: float) -> float:
        return self.per_effort * effort + self.fixed

    def effort_for(self, cost: float) -> float:
        """The effort that this sum pays for. It is negative if the fixed costs alone are more."""
        return (cost - self.fixed) / self.per_effort

    def sold_for(self, effort: float) -> float | None:
        """At the selling rates, with the fixed costs passed on."""
        if not (self.rate and self.selling_rate):
            return None
        return self.per_effort * effort * self.selling_rate / self.rate + self.fixed


@dataclass(frozen=True)
class Price:
    """A fixed price and what it risks. `basis` says where `amount` comes from.

    "given" is the plan's price. "margin" keeps the plan's margin at its confidence. "selling rates" sells the
    effort at that confidence. "break-even" only covers the cost at that confidence, so it reveals that cost.
    `expected_margin` is the share of the price left after the mean cost.
    """

    amount: float
    basis: Literal["given", "margin", "selling rates", "break-even"]
    break_even: float
    expected_profit: float
    expected_margin: float
    chance_of_loss: float

    @classmethod
    def of(cls, costing: Costing, effort: Judgement, plan: Plan) -> "Price":
        planned = effort.quantile(plan.confidence)
        break_even = costing.cost(planned)
        basis: Literal["given", "margin", "selling rates", "break-even"]
        if plan.price is not None:
            amount, basis = plan.price, "given"
        elif plan.margin is not None:
            amount, basis = _rounded_up(break_even / (1 - plan.margin)), "margin"
        elif sold := costing.sold_for(planned):
            amount, basis = _rounded_up(sold), "selling rates"
        else:
            amount, basis = _rounded_up(break_even), "break-even"
        profit = amount - costing.cost(effort.mean)
        loss = 1 - effort.chance_within(costing.effort_for(amount))
        return cls(amount, basis, break_even, profit, profit / amount, loss)


def _rounded_up(price: float) -> float:
    """To three figures, and up, so that the price as quoted still holds at its confidence."""
    decimals = 2 - math.floor(math.log10(price))
    return round(math.ceil(round(price * 10.0**decimals, 9)) / 10.0**decimals, decimals)
