"""A budget and a price in sentences, the same in the window, the command line and the reports."""

import math

from effortdesk import wording
from effortdesk.estimate.plan import RATE_UNITS
from effortdesk.estimate.planning import phrases
from effortdesk.estimate.planning.decision import Decision
from effortdesk.estimate.planning.judgement import LEAST_LEFT
from effortdesk.estimate.planning.what_if import Scope


def effort_and_cost(decision: Decision, effort: float) -> str:
    """Both where there are both: "3,800 hours, $304,000"."""
    if decision.costing is None:
        return decision.shown.amount(effort)
    cost = decision.money(decision.costing.cost(effort))
    return cost if decision.in_money else f"{decision.shown.amount(effort)}, {cost}"


def budget_sentence(decision: Decision) -> str:
    budget = decision.budget
    return f"Budget at {phrases.level(budget.confidence)}: {effort_and_cost(decision, budget.effort)}."


def reserve_sentence(decision: Decision) -> str:
    budget, shown = decision.budget, decision.shown
    even = f"At even odds: {effort_and_cost(decision, budget.median)}."
    if budget.confidence <= 0.5:
        return f"{even} The budget holds no reserve."
    # Differences of the figures as they are shown, so that the reader's own subtraction agrees.
    parts = []
    if not decision.in_money:
        parts.append(
            wording.amount(_gap(budget.effort * shown.factor, budget.median * shown.factor, 2), shown.unit)
        )
    if budget.cost is not None and budget.median_cost is not None:
        parts.append(decision.money(_gap(budget.cost, budget.median_cost, 3)))
    return f"{even} The reserve over that is {', '.join(parts)}."


def _gap(high: float, low: float, digits: int) -> float:
    return float(f"{high:.{digits}g}") - float(f"{low:.{digits}g}") or high - low


def included_sentence(decision: Decision) -> str | None:
    """What the budget holds beyond the model's effort."""
    plan, parts = decision.plan, []
    if decision.judgement.applies:
        counts = {"adjustment": len(plan.adjustments), "risk": len(plan.risks)}
        parts = [wording.counted(count, noun) for noun, count in counts.items() if count]
    if decision.costing and decision.costing.fixed:
        parts.append(f"{decision.money(decision.costing.fixed, exact=True)} of fixed costs")
    return f"The figures include {wording.listed(parts)}." if parts else None


def chance_sentences(decision: Decision) -> list[str]:
    """The chance of meeting each budget that the plan has."""
    plan, budget, sentences = decision.plan, decision.budget, []
    if plan.effort_budget and budget.effort_chance is not None:
        limit = phrases.given_effort(decision.shown, plan.effort_budget)
        sentences.append(f"The chance of staying within {limit} is {phrases.chance(budget.effort_chance)}.")
    if plan.budget:
        limit = decision.money(plan.budget, exact=True)
        if budget.chance is None:
            sentences.append(f"The budget of {limit} cannot be checked. {decision.no_cost}")
        else:
            sentences.append(f"The chance of staying within {limit} is {phrases.chance(budget.chance)}.")
    return sentences


def mix_sentence(decision: Decision) -> str | None:
    """The rates that a mix of roles comes to."""
    costing, plan = decision.costing, decision.plan
    if not (plan.roles and costing and costing.rate):
        return None
    text = f"The mix of roles costs {decision.money(costing.rate, exact=True)} {RATE_UNITS[plan.rate_unit]}"
    if costing.selling_rate:
        text += f" and sells for {decision.money(costing.selling_rate, exact=True)}"
    elif any(role.selling_rate for role in plan.roles):
        text += ", and has no selling rate until every role has one"
    total = sum(role.share for role in plan.roles)
    scaled = f" Its shares add up to {wording.percent(total)}, so they are scaled to 100%."
    return f"{text}.{scaled if abs(total - 1) > 0.005 else ''}"


def price_basis(decision: Decision) -> str:
    """What follows the price: where it comes from."""
    assert decision.price
    level = phrases.level(decision.plan.confidence)
    return {
        "given": "is your price",
        "margin": f"keeps a margin of {wording.rounded(100 * (decision.plan.margin or 0), 3)}% at {level}",
        "selling rates": f"sells the effort at {level} at your selling rate",
        "break-even": f"covers the cost at {level}",
    }[decision.price.basis]


def price_sentences(decision: Decision) -> list[str]:
    """What the price earns and risks. They reveal cost and margin."""
    price = decision.price
    if price is None:
        return [decision.no_cost or ""]
    profit, share = decision.money(abs(price.expected_profit)), wording.percent(abs(price.expected_margin))
    expected = "margin" if price.expected_profit >= 0 else "loss"
    sentences = [
        f"The chance of a loss is {phrases.chance(price.chance_of_loss)}.",
        f"The expected {expected} is {profit}, or {share} of the price, averaged over good and bad outcomes.",
    ]
    if price.basis != "break-even":
        level = phrases.level(decision.plan.confidence)
        sentences.append(f"The cost at {level} is {decision.money(price.break_even)}.")
    return sentences


def judgement_sentences(decision: Decision) -> list[str]:
    """What judgement adds to the model's figure, and how the committed figure stands."""
    judgement, plan, shown, sentences = decision.judgement, decision.plan, decision.shown, []
    if judgement.applies:
        level, alone = phrases.level(plan.confidence), decision.estimate.quantile(plan.confidence)
        change = wording.change(decision.budget.effort / alone)
        before = ", before fixed costs" if decision.in_money and plan.fixed_costs else ""
        sentences.append(
            f"At {level} the model alone says {phrases.first_of_two(shown, alone)}; with judgement added, "
            f"{shown.amount(decision.budget.effort)} ({change}){before}."
        )
    if judgement.adjustment < (LEAST_LEFT - 1) * decision.estimate.quantile(0.1):
        least = wording.percent(LEAST_LEFT)
        sentences.append(
            f"Your savings would remove nearly all the work, so {least} of it is kept. Check them."
        )
    if plan.committed and judgement.committed_chance is not None:
        committed, chance = (
            phrases.given_effort(decision.shown, plan.committed),
            phrases.chance(judgement.committed_chance),
        )
        sentences.append(f"The commitment is {committed}. The chance of staying within it is {chance}.")
    return sentences


def scope_sentence(decision: Decision, scope: Scope | None) -> str | None:
    """`scope` is the decision's own."""
    if decision.effort_allowed is None:
        return None
    if scope is None:
        column = decision.estimate.model.history.size
        remedy = f"enter {column}" if column else "give the history a size column"
        return f"To see how much scope fits, {remedy}."
    level = phrases.level(decision.plan.confidence)
    if scope.size is None:
        return f"At {level}, no size fits the budget. Raise the budget or lower the confidence."
    step = 10.0 ** (math.floor(math.log10(scope.size)) - 1)
    size = math.floor(scope.size / step) * step  # Down, so that the size as shown fits too.
    entered = scope.size / scope.share if scope.share else None
    if entered and entered <= scope.size:
        size = max(size, entered)
    text = f"At {level}, the budget fits {scope.column} of {'at least' if scope.at_least else 'up to'} "
    text += wording.recorded(size)
    if entered:
        text += f", {wording.percent(size / entered)} of the scope entered"
    return f"{text}." + " That is outside your history, so it is less sure." * scope.outside_history
