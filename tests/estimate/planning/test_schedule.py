import re
from dataclasses import replace
from datetime import date

import numpy as np
import pytest

from effortdesk.estimate.model import fit
from effortdesk.estimate.planning import phrases, schedule_text
from effortdesk.estimate.planning.durations import backtest_durations, duration_model
from effortdesk.estimate.planning.entry import read_deadline
from effortdesk.history.units import WorkTime
from effortdesk.methods.cocomo.tables import schedule_months
from tests.made_up import made_up_history
from tests.planned import PROJECT, estimate_from, timed_history, usual_estimate, with_unit


def _with_months(history, rows, months):
    frame = history.frame.copy()
    frame.loc[rows, "Months"] = months
    return replace(history, frame=frame)


def test_the_true_rule_is_found_despite_a_mistyped_duration():
    rule = duration_model(fit(_with_months(timed_history(200), [0, 1], [900, 0]), "atlm"))
    assert rule.exponent == pytest.approx(0.4, abs=0.03)
    assert rule.usual_months(np.array(2000)) == pytest.approx(0.25 * 2000**0.4, rel=0.04)


def test_the_range_holds_on_new_projects():
    history = timed_history(400, seed=3)
    model = fit(replace(history, frame=history.frame[:150]), "atlm")
    held = [
        0.1 < model.estimate(project[history.features]).plan().schedule.chance_within(project["Months"]) < 0.9
        for _, project in history.frame[150:].iterrows()
    ]
    assert np.mean(held) == pytest.approx(0.8, abs=0.07)


def test_a_project_left_out_teaches_no_duration():
    history = replace(timed_history(), left_out=frozenset(range(10)))
    rules = [duration_model(fit(h, "atlm")) for h in (history, _with_months(history, range(10), 99))]
    assert rules[0].factor == rules[1].factor


def test_the_backtest_sees_neither_a_projects_duration_nor_its_effort():
    history = timed_history()
    changed = _with_months(history, [7], 40)
    changed.frame.loc[7, "Effort"] *= 5
    before, after = (backtest_durations(fit(h, "atlm")) for h in (history, changed))
    assert (after.learnt[7], after.cocomo[7], after.actual[7]) == (before.learnt[7], before.cocomo[7], 40)
    assert before.typical_error < before.cocomo_error


def test_durations_in_weeks_give_the_same_schedule():
    history = timed_history()
    weeks = with_unit(
        _with_months(history, history.frame.index, history.frame["Months"] * 4.348), "Months", "weeks"
    )
    assert estimate_from(weeks).plan().schedule.months == pytest.approx(
        usual_estimate().plan().schedule.months, rel=1e-3
    )


@pytest.mark.parametrize(
    ("history", "why"),
    [
        (replace(made_up_history(), work_time=WorkTime(8, 120)), "no durations"),
        (with_unit(timed_history(), "Months", None), "Months has no unit"),
        (_with_months(timed_history(), range(4, 40), np.nan), "Fewer than 5"),
    ],
)
def test_without_usable_durations_it_is_cocomos_equation_and_says_so(history, why):
    decision = estimate_from(history).plan()
    assert decision.schedule.months == pytest.approx(schedule_months(decision.estimate.effort / 152))
    assert why in schedule_text.schedule_record(decision)
    assert "COCOMO" in decision.schedule_sentence


def test_with_neither_durations_nor_a_unit_there_is_a_reason():
    decision = estimate_from(with_unit(made_up_history(), "Effort", None)).plan(deadline=6)
    assert decision.schedule_sentence is None
    assert "unit" in schedule_text.deadline_sentence(decision)


def test_the_headline_does_not_wait_for_the_backtest():
    model = fit(timed_history(), "abe")
    assert model.estimate(PROJECT).plan(adjustments={"More": 10}).schedule_sentence.startswith("About")
    assert model.estimate(PROJECT).plan(risks=[("Late", 0.5, 10)]).schedule_sentence is None
    assert model.tested is None


def test_phases_share_out_the_effort_and_the_calendar():
    decision = usual_estimate().plan(start="2030-01-01", phases=[("Design", 1, 2), ("Build", 3, 2)])
    planned = decision.schedule.planned
    assert [phase.effort for phase in planned.phases] == pytest.approx(
        decision.budget.effort * np.array([0.25, 0.75])
    )
    assert planned.average * planned.months * 152 == pytest.approx(decision.budget.effort)
    assert planned.peak == pytest.approx(1.5 * planned.average)
    assert (planned.end - date(2030, 1, 1)).days == pytest.approx(planned.months * 30.44, abs=1)
    by_then = usual_estimate().plan(start="2030-01-01", deadline=planned.end).schedule.deadline
    assert by_then.chance == pytest.approx(0.8, abs=0.01)


@pytest.mark.parametrize(
    ("share", "factor", "said"),
    [(1.1, 1, None), (0.85, 1.14, "adds 14%"), (0.5, 1.43, "none of your 40 projects")],
)
def test_a_short_deadline_is_flagged_with_what_it_costs(share, factor, said):
    decision = usual_estimate().plan(deadline=share * usual_estimate().plan().schedule.months, rate=80)
    assert decision.schedule.deadline.effort_factor == pytest.approx(factor)
    warning = schedule_text.compression_warning(decision)
    assert said in warning if said else warning is None


def test_a_date_without_a_start_is_not_guessed_at():
    assert "needs a start" in schedule_text.deadline_sentence(usual_estimate().plan(deadline="2031-01-01"))


def test_lengths_and_teams_read_naturally():
    assert [*map(phrases.duration, (0.01, 1.0, 6.4, 20.3))] == ["1 day", "4 weeks", "6.5 months", "20 months"]
    assert [*map(phrases.team, (0.2, 1.1, 1.6, 7.4))] == [
        "1 person part-time",
        "1 person",
        "1.5 people",
        "7 people",
    ]


@pytest.mark.parametrize("size", [30, 60, 100, 150, 300])
def test_a_schedules_sentences_keep_to_one_unit(size):
    said = " ".join(schedule_text.schedule_sentences(estimate_from(timed_history(), Size=size).plan()))
    assert len(set(re.findall("day|week|month", said))) == 1


def test_a_length_keeps_its_own_unit_where_the_shared_one_would_round_it_away():
    assert [phrases.duration(months, like=9) for months in (2.4, 0.5, 0.1)] == [
        "2.5 months",
        "2 weeks",
        "3 days",
    ]


@pytest.mark.parametrize("typed", ["10 weeks", "7 months", "4.5 months", "1 month"])
def test_a_deadline_is_said_as_it_was_typed(typed):
    decision = usual_estimate().plan(deadline=read_deadline(typed, "Deadline"))
    assert f"within {typed} is" in schedule_text.deadline_sentence(decision)
