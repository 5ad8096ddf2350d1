from dataclasses import replace

import numpy as np
import pytest

from effortdesk.estimate.planning import sentences
from effortdesk.history.units import WorkTime
from tests.planned import estimate_from, timed_history, usual_estimate, with_unit

LEVELS = (0.05, 0.5, 0.8, 0.95)


def test_without_judgement_the_budget_is_exactly_the_estimates():
    estimate = usual_estimate()
    for level in LEVELS:
        budget = estimate.plan(confidence=level, risks=[("Never", 0, 900)]).budget
        assert (budget.effort, budget.median) == (estimate.quantile(level), estimate.effort)
        assert budget.reserve == estimate.quantile(level) - estimate.effort


def test_a_budget_typed_back_has_the_chance_that_it_was_made_for():
    decision = usual_estimate().plan(rate=80, fixed_costs=5000, risks=[("Late", 0.3, 900)], confidence=0.7)
    assert decision.budget.cost == pytest.approx(80 * decision.budget.effort + 5000)
    again = replace(
        decision,
        plan=decision.plan.changed(budget=decision.budget.cost, effort_budget=decision.budget.effort),
    )
    assert (again.budget.chance, again.budget.effort_chance) == pytest.approx((0.7, 0.7), abs=1e-3)


def test_a_budget_below_the_fixed_costs_has_no_chance():
    assert usual_estimate().plan(rate=80, fixed_costs=5000, budget=4000).budget.chance == 0


def test_rates_follow_the_working_day():
    history = with_unit(replace(timed_history(), work_time=WorkTime(7.5, 150)), "Effort", "person-days")
    estimate = estimate_from(history)
    for rate, unit in ((80, "hours"), (600, "person-days"), (12_000, "person-months")):
        assert estimate.plan(rate=rate, rate_unit=unit).cost(0.5) == pytest.approx(600 * estimate.effort)


def test_roles_are_weighted_by_their_shares_and_sold_at_their_rates():
    estimate = usual_estimate()
    decision = estimate.plan(
        rate=100, roles=[("Developer", 3, 60, 100), ("Lead", 1, None, 180)], fixed_costs=1000
    )
    assert (decision.costing.rate, decision.costing.selling_rate) == pytest.approx((70, 120))
    assert decision.price.amount == pytest.approx(120 * estimate.quantile(0.8) + 1000, rel=0.01)


def test_a_role_without_a_rate_is_not_free():
    decision = usual_estimate().plan(roles=[("Developer", 0.5, 80), ("Tester", 0.5)])
    assert decision.budget.cost is None
    assert "Tester" in decision.no_cost


def test_a_suggested_price_holds_as_quoted():
    for level in LEVELS:
        even, kept = (usual_estimate().plan(rate=83, confidence=level, margin=m).price for m in (None, 0.2))
        assert 1 - level - 0.02 < even.chance_of_loss <= 1 - level
        assert 0.2 <= 1 - kept.break_even / kept.amount < 0.21


def test_margin_and_loss_agree_with_a_plain_simulation():
    estimate, rng = usual_estimate(), np.random.default_rng(1)
    risks = [("Late", 0.3, 800), ("Rare", 0.005, 20_000), ("Reuse", 0.5, -200)]
    decision = estimate.plan(
        rate=80, fixed_costs=9000, price=240_000, adjustments={"Migration": 300}, risks=risks
    )
    efforts = estimate.distribution.at_scores(rng.standard_normal(400_000))[0] + 300
    efforts += sum(impact * (rng.random(len(efforts)) < chance) for _, chance, impact in risks)
    costs = 80 * efforts + 9000
    assert decision.price.chance_of_loss == pytest.approx(np.mean(costs > 240_000), abs=0.01)
    assert decision.price.expected_margin == pytest.approx(1 - costs.mean() / 240_000, abs=0.005)
    assert [decision.cost(level) for level in LEVELS] == pytest.approx(np.quantile(costs, LEVELS), rel=0.015)


def test_an_adjustment_shifts_every_level_and_leaves_the_model_alone():
    estimate = usual_estimate()
    decision = estimate.plan(adjustments={"Migration": 300}, committed=estimate.quantile(0.8) + 300)
    shifted = [estimate.quantile(level) + 300 for level in LEVELS]
    assert [decision.judgement.quantile(level) for level in LEVELS] == pytest.approx(shifted, rel=1e-4)
    assert decision.judgement.committed_chance == pytest.approx(0.8, abs=1e-3)
    assert decision.estimate is estimate


def test_the_same_risks_give_the_same_figure():
    first, second = (estimate_from(timed_history()).plan(risks=[("Late", 0.3, 800)]) for _ in range(2))
    assert first.budget == second.budget


def test_savings_beyond_the_work_are_pointed_out():
    decision = usual_estimate().plan(adjustments={"Reuse": -1e6}, rate=80)
    assert decision.budget.effort > 0
    assert "Check them" in sentences.judgement_sentences(decision)[-1]


def test_money_for_effort_needs_no_rate_and_gives_no_team():
    estimate = estimate_from(with_unit(timed_history(), "Effort", "€"))
    decision = estimate.plan(rate=80, currency="$", fixed_costs=100)
    assert decision.budget.cost == estimate.quantile(0.8) + 100
    assert sentences.budget_sentence(decision).count("€") == 1
    assert decision.schedule.likely.average is None


def test_an_unknown_unit_stops_only_the_cost():
    estimate = estimate_from(with_unit(timed_history(), "Effort", None))
    decision = estimate.plan(rate=80, budget=1e5, effort_budget=estimate.effort)
    assert decision.price is None
    assert "unit" in sentences.chance_sentences(decision)[-1]
    assert decision.budget.effort_chance == pytest.approx(0.5)
    assert decision.schedule_sentence == "About 5 months."
