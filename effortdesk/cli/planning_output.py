"""A decision or a portfolio as lines of text, and as JSON. JSON efforts are in the history's unit."""

import json
from dataclasses import asdict
from typing import Any

from effortdesk.cli.printing import aligned
from effortdesk.errors import EffortDeskError
from effortdesk.estimate.plan import USUAL_PHASES, Plan
from effortdesk.estimate.planning import portfolio_text, schedule_text, sentences, tables
from effortdesk.estimate.planning.decision import Decision
from effortdesk.estimate.planning.portfolio import Portfolio
from effortdesk.estimate.planning.schedule import Schedule


def _aligned(table: tables.TextTable) -> list[str]:
    return ["", aligned([table.headings, *table.rows], table.numbers)]


def _check_scenarios(decision: Decision) -> None:
    if decision.scenario_problems:
        raise EffortDeskError(decision.scenario_problems[0])


def decision_lines(decision: Decision, *, tornado: bool = False) -> list[str]:
    """The budget and schedule, and whatever else the plan asks about. Blank lines part the topics."""
    _check_scenarios(decision)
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


def decision_json(decision: Decision) -> dict[str, Any]:
    _check_scenarios(decision)
    judgement = decision.judgement
    content = {
        "plan": asdict(decision.plan),
        "currency": decision.currency,
        **_figures(decision),
        "no_cost": decision.no_cost,
        "no_schedule": decision.no_schedule,
        "judgement": {
            "model_effort": decision.estimate.effort,
            "adjustment": judgement.adjustment,
            "expected_risk": judgement.expected_risk,
            "p10": judgement.quantile(0.1),
            "p90": judgement.quantile(0.9),
            "mean": judgement.mean,
            "committed_chance": judgement.committed_chance,
        },
        "scope": decision.scope and asdict(decision.scope),
        "tornado": [asdict(swing) for swing in decision.tornado.swings],
        "scenarios": [
            {
                "name": outcome.name,
                "inputs": outcome.decision.estimate.project.values,
                **_figures(outcome.decision),
            }
            for outcome in decision.scenarios
        ],
    }
    return dict(json.loads(json.dumps(content, default=str)))  # Dates become ISO text.


def _figures(decision: Decision) -> dict[str, Any]:
    budget = decision.budget
    return {
        "budget": asdict(budget) | {"reserve": budget.reserve, "cost_reserve": budget.cost_reserve},
        "price": decision.price and asdict(decision.price),
        "schedule": decision.schedule and _schedule(decision.schedule),
    }


def _schedule(schedule: Schedule) -> dict[str, Any]:
    tested = schedule.backtest
    return {
        "months": schedule.months,
        "p10": schedule.quantile(0.1),
        "p90": schedule.quantile(0.9),
        "learnt": schedule.rule.learnt,
        "source": schedule.rule.source,
        "typical_error": tested and tested.typical_error,
        "cocomo_typical_error": tested and tested.cocomo_error,
        "likely": asdict(schedule.likely),
        "planned": asdict(schedule.planned),
        "deadline": schedule.deadline and asdict(schedule.deadline) | {"short": schedule.deadline.short},
    }


def portfolio_lines(portfolio: Portfolio, plan: Plan | None = None) -> list[str]:
    plan = plan or Plan()
    return [
        *_aligned(portfolio_text.portfolio_table(portfolio, plan))[1:],
        "",
        *portfolio_text.portfolio_sentences(portfolio, plan),
    ]


def portfolio_json(portfolio: Portfolio, plan: Plan | None = None) -> dict[str, Any]:
    plan = plan or Plan()
    budget, costing = portfolio.quantile(plan.confidence), portfolio_text.portfolio_costing(portfolio, plan)
    return {
        "unit": portfolio.model.training.effort_unit,
        "confidence": plan.confidence,
        "projects": portfolio.table(plan.confidence).to_dict("records"),
        "total": {
            "effort": portfolio.effort,
            "p10": portfolio.quantile(0.1),
            "p90": portfolio.quantile(0.9),
            "budget": budget,
            "cost": costing and costing.cost(budget),
            "mean": portfolio.mean,
            "shared_error": asdict(portfolio.shared),
        },
    }
