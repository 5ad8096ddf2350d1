import pytest

from effortdesk.errors import Cancelled
from effortdesk.estimate.plan import Plan
from effortdesk.estimate.planning import sentences, tables
from effortdesk.estimate.planning.decision import decide
from effortdesk.estimate.planning.what_if import Scope, varied
from effortdesk.progress import Monitor
from tests.planned import estimate_from, timed_history, usual_estimate, with_screens, with_unit


def test_the_tornado_leads_with_size_and_each_end_is_a_real_estimate():
    estimate = usual_estimate()
    swings = {swing.column: swing for swing in estimate.plan().tornado.swings}
    assert next(iter(swings)) == "Size"
    assert (swings["Type"].low, swings["Type"].high) == ("Batch", "Mobile")
    for swing in swings.values():
        at_high = estimate.changed(varied(estimate, {swing.column: swing.high}))
        assert swing.high_effort == pytest.approx(at_high.effort)


def test_the_users_own_range_bounds_its_bar():
    swings = estimate_from(timed_history(), Size="250..300..400").plan().tornado.swings
    assert [(swing.low, swing.high) for swing in swings if swing.own] == [("250", "400")]


def test_measures_of_one_thing_share_a_bar_and_move_together():
    estimate = estimate_from(with_screens(timed_history()), Screens=30)
    swings = estimate.plan().tornado.swings
    assert (swings[0].column, swings[0].moved_along) == ("Size", ("Screens",))
    assert "Screens" not in [swing.column for swing in swings]
    assert varied(estimate, {"size": "150"}).values["Screens"] == pytest.approx(15, rel=0.05)
    assert varied(estimate, {"Size": 150, "Screens": 30}).values["Screens"] == 30


def test_a_scenario_is_the_changed_project_under_the_same_plan():
    plan = {"rate": 80, "adjustments": {"Migration": 300}}
    (small,) = usual_estimate().plan(scenarios={"Small": {"Size": 150, "Type": None}}, **plan).scenarios
    assert small.changes == ("Size 150", "Type unknown")
    assert small.decision.budget == estimate_from(timed_history(), Size=150, Type=None).plan(**plan).budget


def test_a_scenario_that_no_longer_applies_is_named_and_spoils_no_other():
    saved = Plan().changed(scenarios={"Old": {"Pages": 3}, "Big": {"Size": 600}})
    decision = decide(usual_estimate(), saved)
    assert [outcome.name for outcome in decision.scenarios] == ["Big"]
    assert '"Old"' in decision.scenario_problems[0]


@pytest.mark.parametrize("size", [300, "200..300..450", None])
@pytest.mark.parametrize("budget", [90_000, 400_000])
def test_the_scope_that_fits_just_meets_the_budget(size, budget):
    estimate = estimate_from(timed_history(), Size=size)
    plan = {"rate": 80, "fixed_costs": 5000, "budget": budget, "risks": [("Late", 0.3, 200)]}
    scope = estimate.plan(**plan).scope
    typed = tuple(scope.share * n for n in (200, 300, 450)) if isinstance(size, str) else scope.size
    assert estimate.changed(varied(estimate, {"Size": typed})).plan(**plan).budget.chance == pytest.approx(
        0.802, abs=0.004
    )


def test_a_budget_that_nothing_fits_says_so():
    decision = usual_estimate().plan(rate=80, fixed_costs=5000, budget=4000)
    assert "no size fits" in sentences.scope_sentence(decision, decision.scope)


def test_a_vast_budget_is_not_answered_with_false_precision():
    decision = usual_estimate().plan(effort_budget=1e12)
    assert "at least" in sentences.scope_sentence(decision, decision.scope)
    assert decision.scope.outside_history


def test_the_search_stops_on_request():
    with pytest.raises(Cancelled):
        usual_estimate().plan(effort_budget=1000).find_scope(Monitor(cancelled=lambda: True))


@pytest.mark.parametrize(("fits", "said"), [(329.9, "up to 320, 96% of"), (338, "up to 335, 100% of")])
def test_the_share_of_the_scope_is_that_of_the_size_as_shown(fits, said):
    decision = usual_estimate().plan(effort_budget=1000)
    assert said in sentences.scope_sentence(decision, Scope("Size", fits, fits / 335))


def test_scenarios_of_a_history_in_money_show_only_costs():
    estimate = estimate_from(with_unit(timed_history(), "Effort", "€"))
    decision = estimate.plan(fixed_costs=5000, scenarios={"Small": {"Size": 100}})
    table = tables.scenario_table(decision)
    assert table.headings == ["Scenario", "Cost at even odds", "Cost at 80%", "Time at 80%", "What differs"]
    assert table.rows[0][1:3] == [decision.money(estimate.quantile(level) + 5000) for level in (0.5, 0.8)]
