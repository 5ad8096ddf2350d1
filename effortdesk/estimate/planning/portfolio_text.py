"""A portfolio in words, the same in the window, the command line and the workbook."""

from effortdesk import wording
from effortdesk.estimate.display import Shown
from effortdesk.estimate.plan import Plan
from effortdesk.estimate.planning import phrases
from effortdesk.estimate.planning.costing import Costing, currency_of
from effortdesk.estimate.planning.portfolio import Portfolio
from effortdesk.estimate.planning.tables import TextTable


def portfolio_table(portfolio: Portfolio, plan: Plan) -> TextTable:
    shown = Shown.of(portfolio.model.history, plan.effort_unit)
    table = portfolio.table(plan.confidence)[["name", "effort", "p10", "p90", "budget", "note"]]
    rows = [
        [
            name,
            shown.number(effort),
            f"{shown.number(low)} to {shown.number(high)}",
            shown.number(budget),
            note,
        ]
        for name, effort, low, high, budget, note in table.to_numpy().tolist()
    ]
    headings = [shown.heading("Even odds"), "10% to 90%", phrases.at(plan.confidence).capitalize()]
    return TextTable(["Project", *headings, "Note"], rows, range(1, 4))


def portfolio_costing(portfolio: Portfolio, plan: Plan) -> Costing | None:
    """The plan's rates alone. Its fixed costs, like its judgement, belong to one project."""
    costing = Costing.of(portfolio.model.history, plan.changed(fixed_costs=()))
    return costing if costing and costing.rate else None


def portfolio_total(portfolio: Portfolio, plan: Plan, confidence: float) -> str:
    """The total effort, with its cost where the plan has a rate."""
    history, costing, effort = (
        portfolio.model.history,
        portfolio_costing(portfolio, plan),
        portfolio.quantile(confidence),
    )
    cost = f", {phrases.money(costing.cost(effort), currency_of(history, plan))}" if costing else ""
    return Shown.of(history, plan.effort_unit).amount(effort) + cost


def portfolio_sentences(portfolio: Portfolio, plan: Plan) -> list[str]:
    """The total at the plan's confidence, then its range, then how it was found."""
    shown = Shown.of(portfolio.model.history, plan.effort_unit)
    low, high = phrases.first_of_two(shown, portfolio.quantile(0.1)), shown.amount(portfolio.quantile(0.9))
    total, even = (portfolio_total(portfolio, plan, level) for level in (plan.confidence, 0.5))
    projects = wording.counted(len(portfolio), "project")
    return [
        f"Total of {projects} at {phrases.level(plan.confidence)}: {total}.",
        f"At even odds: {even}. Rarely under {low} or over {high} (1 in 10 each).",
        f"The total is simulated, because percentiles do not add up. {portfolio.shared}",
    ]
