from datetime import date

import numpy as np
import pytest
from pydantic import TypeAdapter

from effortdesk.errors import EffortDeskError
from effortdesk.estimate.plan import USUAL_PHASES, Adjustment, Plan, Risk
from effortdesk.estimate.planning import entry
from effortdesk.history.units import WorkTime


def test_a_plan_takes_plain_python_and_survives_saving():
    plan = Plan(
        rate=np.int64(80),
        fixed_costs=5000,
        start=date(2030, 1, 7),
        deadline=7,
        adjustments={"Migration": 300},
        risks=[("Late API", 0.3, 400)],
        roles=[{"name": "Developer", "rate": 90}],
        scenarios={"Small": {"Size": (100.0, 150.0, 200.0), "Office": True, "Type": None}},
    )
    assert (plan.adjustments, plan.risks) == ((Adjustment("Migration", 300),), (Risk("Late API", 0.3, 400),))
    assert (plan.start, plan.fixed_costs[0].amount) == ("2030-01-07", 5000)
    adapter = TypeAdapter(Plan)
    assert adapter.validate_json(adapter.dump_json(plan)) == plan


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"confidence": 80}, "confidence"),
        ({"confidence": None}, "confidence"),
        ({"rate": -1}, "cost rate"),
        ({"rate": "eighty"}, "cost rate"),
        ({"price": float("nan")}, "price"),
        ({"budget": float("inf")}, "too large"),
        ({"margin": 1}, "margin"),
        ({"start": "soon"}, "start"),
        ({"start": "2030-05-01", "deadline": "2030-04-01"}, "after the start"),
        ({"deadline": 0}, "deadline"),
        ({"risks": [("Flood", 30, 100)]}, "chance of Flood"),
        ({"risks": ["Flood"]}, "name, probability, impact"),
        ({"phases": []}, "phases"),
        ({"phases": [("All", 1, 0)]}, "time in All"),
        ({"effort_unit": "hour"}, 'Did you mean "hours"'),
        ({"scenarios": {"Small": 200}}, "by heading"),
        ({"prize": 10}, 'Did you mean "price"'),
    ],
)
def test_a_bad_value_is_named(fields, named):
    with pytest.raises(EffortDeskError, match=named):
        Plan().changed(**fields)


def test_the_usual_phases_are_the_whole_project():
    assert np.sum([(phase.effort, phase.time) for phase in USUAL_PHASES], axis=0) == pytest.approx([1, 1])


def test_values_are_read_as_people_type_them():
    sums = ("250000", "250,000", "$250k", "0.25m", "250 000 USD")
    assert {entry.read_money(text, "Budget", "$") for text in sums} == {250_000}
    assert {entry.read_share(text, "Chance") for text in ("30", "30%", "30 %", "0.3")} == {0.3}
    assert entry.read_share("0.5%", "Chance") == 0.005
    assert entry.read_number("10 days", "Effort", "hours", WorkTime(7.5)) == 75
    assert [entry.read_deadline(text, "") for text in ("7", "1 year", "30 Sep 2030", "")] == [
        7,
        12,
        "2030-09-30",
        None,
    ]


@pytest.mark.parametrize(
    ("text", "named"), [("€80", r"not in \$"), ("80 hours", "not a sum"), ("lots", "not a sum")]
)
def test_another_currency_or_unit_is_not_taken_for_money(text, named):
    with pytest.raises(EffortDeskError, match=named):
        entry.read_money(text, "Rate", "$")
