"""A decision or a portfolio as lines of text."""

from effortdesk.cli.printing import aligned
from effortdesk.estimate.plan import USUAL_PHASES, Plan
from effortdesk.estimate.planning import portfolio_text, schedule_text, sentences, tables
from effortdesk.estimate.planning.decision import Decision
from effortdesk.estimate.planning.portfolio import Portfolio


def _aligned(table: tables.TextTable) -> list[str]:
    return ["", aligned([table.headings, *table.rows], table.numbers)]


def decision_lines(decision: Decision, *, tornado: bool = False) -> list[str]:
    """The budget and schedule, and whatever else the plan asks about. Blank lines part the topics."""
    plan, price = decision.plan, decision.price
    lines = [sentences.budget_sentence(decision), sentences.reserve_sentence(decision)]
    lines += filter(None, [sentences.included_sentence(decision)])
    lines += sentences.judgement_sentences(decision) + sentences.chance_sentences(decision)
    lines += filter(None, [sentences.scope_sentence(decision, decision.scope)])
    if price and (price.basis != "break-even" or (decision.costing and decision.costing.rate)):
        amount = decision.money(price.amount, exact=True)
        lines += ["", f"{amount} {sentences.price_basis(decision)}.", *sentences.price_sentences(decision)]
        lines += filter(None, [sentences.mix_sentence(decision)])
    elif not price and (
        plan.price or plan.rate or plan.selling_rate or plan.margin or plan.roles or plan.fixed_costs
    ):
        lines += sentences.price_sentences(decision)

    notes = (
        schedule_text.no_team_reason(decision),
        schedule_text.schedule_record(decision),
        schedule_text.deadline_sentence(decision),
        schedule_text.compression_warning(decision),
    )
    lines += ["", *schedule_text.schedule_sentences(decision), *filter(None, notes)]
    if decision.schedule and (plan.start or plan.phases != USUAL_PHASES):
        lines += _aligned(tables.phase_table(decision))
    if tornado and decision.tornado.swings:
        lines += _aligned(tables.tornado_table(decision))
    if decision.scenarios:
        lines += _aligned(tables.scenario_table(decision))
    return lines


def portfolio_lines(portfolio: Portfolio, plan: Plan | None = None) -> list[str]:
    plan = plan or Plan()
    return [
        *_aligned(portfolio_text.portfolio_table(portfolio, plan))[1:],
        "",
        *portfolio_text.portfolio_sentences(portfolio, plan),
    ]
