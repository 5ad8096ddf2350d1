"""A schedule in sentences, the same in the window, the command line and the reports."""

from collections.abc import Callable
from datetime import date

from effortdesk import wording
from effortdesk.estimate.planning import phrases
from effortdesk.estimate.planning.decision import Decision
from effortdesk.estimate.planning.schedule import SHORTEST_SHARE, Staffing
from effortdesk.evaluation.backtest import ENOUGH_TO_TELL, stated_error

Day = Callable[[date], str]


def _staffing_sentence(staffing: Staffing, like: float, day: Day) -> str:
    text = f"At {phrases.level(staffing.confidence)}: {phrases.duration(staffing.months, like)}"
    if staffing.end:
        text += f", ending {day(staffing.end)}"
    if staffing.average is not None and staffing.peak is not None:
        average, peak = phrases.team(staffing.average), phrases.team(staffing.peak)
        text += f", with {average}" + (f" ({peak.split()[0]} at the peak)" if peak != average else "")
    return f"{text}."


def schedule_sentences(decision: Decision, day: Day = wording.day) -> list[str]:
    """At the plan's confidence, at even odds, and the range."""
    schedule = decision.schedule
    if schedule is None:
        return [decision.no_schedule or ""]
    like = schedule.planned.months
    low, high = (phrases.duration(schedule.quantile(level), like) for level in (0.1, 0.9))
    said = (_staffing_sentence(staffing, like, day) for staffing in (schedule.planned, schedule.likely))
    return [*dict.fromkeys(said), f"Rarely under {low} or over {high} (1 in 10 each)."]


def no_team_reason(decision: Decision) -> str | None:
    if decision.schedule is None or decision.schedule.likely.average is not None:
        return None
    return "A team size needs effort in a unit of time, such as hours."


def schedule_record(decision: Decision) -> str | None:
    """Where the duration comes from, and how it did on past projects. It needs the model's backtest."""
    if decision.schedule is None:
        return None
    source, tested = decision.schedule.rule.source, decision.schedule.backtest
    if tested is None:
        return source
    if len(tested.actual) < ENOUGH_TO_TELL:
        return f"{source} They are too few to tell how accurate it is."
    record = f"{source} Estimated as if new, half of them were within {stated_error(tested.typical_error)}"
    if tested.cocomo_error is None:
        return f"{record}."
    return f"{record}; by COCOMO II's schedule equation, within {stated_error(tested.cocomo_error)}."


def deadline_sentence(decision: Decision, day: Day = wording.day) -> str | None:
    given, schedule = decision.plan.deadline, decision.schedule
    if given is None:
        return None
    if schedule is None:
        return f"The deadline cannot be checked. {decision.no_schedule}"
    if schedule.deadline is None:
        return "A deadline that is a date needs a start date. Give one, or give the deadline in months."
    if isinstance(given, str):
        when = f"by {day(date.fromisoformat(given))}"
    else:
        when = f"within {phrases.given_duration(given)}"
    return f"The chance of finishing {when} is {phrases.chance(schedule.deadline.chance)}."


def compression_warning(decision: Decision) -> str | None:
    """What it would cost to meet a deadline shorter than the duration at even odds."""
    deadline = decision.schedule.deadline if decision.schedule else None
    if deadline is None or not deadline.short:
        return None
    text = f"The deadline is {wording.percent(1 - deadline.share)} shorter than usual for this much work"
    if deadline.timed:
        past = wording.counted(deadline.timed, "project")
        text += f"; {deadline.as_fast or 'none'} of your {past} went that fast"
    extra = (deadline.effort_factor - 1) * decision.judgement.median
    amounts = [] if decision.in_money else [decision.shown.amount(extra)]
    if decision.costing:
        amounts.append(decision.money(decision.costing.per_effort * extra))
    added = f"{wording.percent(deadline.effort_factor - 1)} ({', '.join(amounts)} at even odds)"
    if deadline.beyond_table:
        most = f"COCOMO II allows a squeeze of {wording.percent(1 - SHORTEST_SHARE)} at most"
        return f"{text}. {most}, which adds {added}. Cut the scope or move the date."
    return f"{text}. By COCOMO II, that squeeze adds {added}, which is not in the budget."
