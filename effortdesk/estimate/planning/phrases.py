"""Durations, teams, sums and chances as a manager says them."""

from typing import NamedTuple

from effortdesk import wording
from effortdesk.estimate.display import Shown
from effortdesk.history.amounts import CURRENCIES
from effortdesk.history.units import MONTHS_IN


class Count(NamedTuple):
    number: float
    unit: str

    def __str__(self) -> str:
        return f"{wording.rounded(self.number, 3)} {self.unit}"


def _count(value: float, halves_below: float, noun: str, plural: str) -> Count:
    value = round(2 * value) / 2 if value < halves_below else round(value)
    return Count(value, noun if value == 1 else plural)


def _time_unit(months: float) -> str:
    return "days" if months < 2 * MONTHS_IN["weeks"] else "weeks" if months < 3 else "months"


def length(months: float, like: float | None = None) -> Count:
    """In days, weeks or months: whichever suits `like`, unless it is under one of those."""
    unit = _time_unit(like or months)
    if months < MONTHS_IN[unit]:
        unit = _time_unit(months)
    return _count(max(months / MONTHS_IN[unit], 1), 12 if unit == "months" else 0, unit[:-1], unit)


def duration(months: float, like: float | None = None) -> str:
    """Durations that are read together name the same one as `like`, so that they share a unit."""
    return str(length(months, like))


def given_duration(months: float) -> str:
    """A length that the user typed: in weeks if it was whole weeks, and otherwise in months."""
    weeks = round(months / MONTHS_IN["weeks"], 6)
    number, unit = (weeks, "week") if weeks % 1 == 0 and weeks else (months, "month")
    return str(Count(number, unit if number == 1 else f"{unit}s"))


def team(people: float) -> str:
    """A number of full-time people."""
    return "1 person part-time" if people < 0.75 else str(_count(people, 5, "person", "people"))


def money(value: float, currency: str, *, exact: bool = False) -> str:
    """An estimated sum to three figures, or an `exact` one in full: "$304,000", "304,000 CHF"."""
    size = abs(value)
    if exact or size < 100:
        number = wording.fixed(size, 0 if round(size, 2) % 1 == 0 else 2)
    else:
        number = wording.rounded(size, 3)
    return ("−" if value < 0 else "") + wording.with_unit(number, currency)


def measure(shown: Shown) -> str:
    """What the history records."""
    return "Cost" if shown.unit in CURRENCIES else "Effort"


def first_of_two(shown: Shown, effort: float) -> str:
    """The first effort in "1,900 to 4,400 hours". A sum of money keeps its currency."""
    return shown.amount(effort) if shown.unit in CURRENCIES else shown.number(effort)


def given_effort(shown: Shown, effort: float) -> str:
    """An effort that was typed or recorded, and so is not rounded as an estimate is."""
    return "−" * (effort < 0) + wording.with_unit(shown.recorded(abs(effort)), shown.unit)


def chance(share: float) -> str:
    """A range cannot tell the last centile from certainty, so neither does this."""
    return "under 1%" if share < 0.01 else "over 99%" if share > 0.99 else wording.percent(share)


def level(confidence: float) -> str:
    """What follows "at": "even odds" or "80% confidence"."""
    return "even odds" if confidence == 0.5 else f"{wording.rounded(100 * confidence, 3)}% confidence"


def at(confidence: float) -> str:
    """For a column's heading: "at 80%"."""
    return f"at {wording.rounded(100 * confidence, 3)}%"
