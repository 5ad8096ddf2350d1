"""Durations, teams and chances as a manager says them."""

from effortdesk import wording
from effortdesk.history.units import DAYS_PER_MONTH


def _count(value: float, halves_below: float, noun: str, plural: str) -> str:
    value = round(2 * value) / 2 if value < halves_below else round(value)
    return f"{wording.rounded(value, 3)} {noun if value == 1 else plural}"


def duration(months: float) -> str:
    """In days, weeks or months, whichever suits its length."""
    days = months * DAYS_PER_MONTH
    if days < 14:
        return _count(max(days, 1), 0, "day", "days")
    return _count(days / 7, 0, "week", "weeks") if months < 3 else _count(months, 12, "month", "months")


def team(people: float) -> str:
    """A number of full-time people."""
    return "1 person part-time" if people < 0.75 else _count(people, 5, "person", "people")


def chance(share: float) -> str:
    """A range cannot tell the last centile from certainty, so neither does this."""
    return "under 1%" if share < 0.01 else "over 99%" if share > 0.99 else wording.percent(share)


def level(confidence: float) -> str:
    """What follows "at": "even odds" or "80% confidence"."""
    return "even odds" if confidence == 0.5 else f"{wording.rounded(100 * confidence, 3)}% confidence"
