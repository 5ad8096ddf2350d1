"""Figures for a report's tables: rounded for the page, and whole for the workbook."""

from datetime import date
from typing import Any

import pandas as pd

from effortdesk import wording
from effortdesk.estimate.display import Shown
from effortdesk.estimate.planning import phrases
from effortdesk.estimate.planning.decision import Decision
from effortdesk.estimate.project import value_text
from effortdesk.report.blocks import Cell, Number
from effortdesk.report.direction import isolated

_LONGEST_UNIT, _LONGEST_NAME = 20, 48
# A report is in English, and strftime would name the month in the system's language.
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_SIGNED = "+0%;-0%;0%"


def _digits(value: float) -> str:
    size = abs(value)
    return (
        "#,##0"
        if size >= 100 or size % 1 == 0
        else "0.0"
        if size >= 10
        else "0.00"
        if size >= 0.1
        else "0.0000"
    )


def effort(shown: Shown, value: float) -> Number:
    """An estimated effort, without its unit."""
    return Number(value * shown.factor, shown.number(value), _digits(value * shown.factor))


def recorded_effort(shown: Shown, value: float) -> Number:
    return number(value * shown.factor)


def number(value: float) -> Number:
    return Number(value, wording.recorded(value).replace("-", "−"), _digits(value))


def tenths(value: float) -> Number:
    return Number(value, wording.fixed(value, 1), "0.0")


def money(decision: Decision, value: float, *, exact: bool = False) -> Number:
    text, currency = decision.money(value, exact=exact), decision.currency
    sign = "".join(c for c in currency[:_LONGEST_UNIT] if c.isprintable() and c not in '"\\')
    digits = "#,##0.00" if exact and round(value, 2) % 1 else "#,##0"
    leads = text.lstrip("−").startswith(currency)
    return Number(
        value, text, f'"{sign}"{digits}' if sign and leads else f'{digits} "{sign}"' if sign else digits
    )


def percent(share: float) -> Number:
    return Number(share, wording.percent(share), "0%")


def change(ratio: float) -> Number:
    return Number(ratio - 1, wording.change(ratio), _SIGNED)


def difference(shown: Shown, value: float, base: float) -> Number:
    """The change between two efforts as they are printed, so that the reader's own division agrees."""
    printed, other = (float(f"{one * shown.factor:.2g}") for one in (value, base))
    return Number(value / base - 1, wording.change(printed / other), _SIGNED)


def length(count: phrases.Count) -> Number:
    """Rounded in the workbook too: a number format can round neither to halves nor to weeks."""
    return Number(count.number, str(count), f'{"0.0" if count.number % 1 else "0"} "{count.unit}"')


def duration(months: float, like: float | None = None) -> Number:
    return length(phrases.length(months, like))


def day_text(when: date) -> str:
    """With the month in letters, as the reader's country may order a date's numbers in another way."""
    return f"{when.day} {_MONTHS[when.month - 1]} {when.year}"


def day(when: date) -> Number:
    return Number(when, day_text(when), "d mmm yyyy")


def shortened(name: str) -> str:
    """Cut in the middle, since long names often differ only at their end."""
    name = " ".join(name.split())
    tail = _LONGEST_NAME // 3
    return isolated(name if len(name) <= _LONGEST_NAME else f"{name[: 2 * tail - 1]}…{name[-tail:]}")


def field(value: Any) -> Cell:
    """A field of the new project, or a cell of the history."""
    if isinstance(value, pd.Timestamp):
        return day(value.date())
    return number(float(value)) if isinstance(value, float) and pd.notna(value) else value_text(value)
