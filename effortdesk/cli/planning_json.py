"""A decision or a portfolio as JSON, with efforts in the history's unit."""

import json
from dataclasses import asdict
from typing import Any

from effortdesk.estimate.plan import Plan
from effortdesk.estimate.planning import portfolio_text
from effortdesk.estimate.planning.decision import Decision
from effortdesk.estimate.planning.portfolio import Portfolio
from effortdesk.estimate.planning.schedule import Schedule


def decision_json(decision: Decision) -> dict[str, Any]:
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
