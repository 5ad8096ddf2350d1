import numpy as np
import pytest

from effortdesk.charts import planning
from effortdesk.charts.chart import Line, Notes, Points, Rule
from effortdesk.cli.planning_json import decision_json
from effortdesk.cli.planning_output import decision_lines
from effortdesk.estimate.plan import Plan
from effortdesk.estimate.planning.decision import decide
from tests.planned import usual_estimate


def _marks(chart, kind):
    return [mark for mark in chart.marks if isinstance(mark, kind)]


def test_the_budget_curve_reaches_the_budget_at_its_chance():
    decision = usual_estimate().plan(rate=80, budget=1.1 * 80 * usual_estimate().quantile(0.98))
    chart = planning.budget_curve(decision)
    ((curve,), (limit,)) = _marks(chart, Line), _marks(chart, Rule)
    assert (curve.x[-1], curve.y[-1]) == pytest.approx((limit.at, decision.budget.chance), rel=1e-3)
    assert limit.at == pytest.approx(decision.plan.budget)


def test_the_staffing_curve_names_its_phases_in_place_and_holds_all_the_effort():
    decision = usual_estimate().plan()
    chart = planning.staffing_curve(decision.schedule)
    ((steps,), (names,)) = _marks(chart, Line), _marks(chart, Notes)
    assert [" ".join(text.split()) for text in names.texts] == [p.name for p in decision.plan.phases]
    planned = decision.schedule.planned
    area = np.sum(np.diff(steps.x) * steps.y[:-1])
    assert area == pytest.approx(planned.average * planned.months)


@pytest.mark.parametrize("seed", range(20))
def test_any_plan_is_drawn_with_its_points_on_the_curve_and_written_without_nan(seed):
    rng = np.random.default_rng(seed)

    def figure():
        return float(10 ** rng.uniform(-1, 7)) if rng.random() < 0.7 else None

    plan = Plan(
        confidence=rng.uniform(0.05, 0.95),
        rate=figure() or 80,
        start="2030-01-01",
        deadline=rng.uniform(0.01, 30),
        adjustments={"Either way": rng.normal(0, 1500)},
        risks=[("Either way", rng.random(), rng.normal(0, 1500))] * rng.integers(3),
        **{name: figure() for name in ("price", "budget", "effort_budget", "committed", "selling_rate")},
    )
    decision = decide(usual_estimate(), plan)
    charts = [
        draw(decision) for draw in (planning.budget_curve, planning.judgement_curves, planning.loss_curve)
    ]
    for chart in (*charts, planning.duration_curve(decision.schedule)):
        curve = _marks(chart, Line)[-1]
        for point in _marks(chart, Points):
            assert np.interp(point.x[0], curve.x, curve.y) == pytest.approx(point.y[0], abs=0.03)
    written = " ".join([*decision_lines(decision), str(decision_json(decision))])
    assert not {"nan", "inf"} & set(written.replace(",", " ").split())
