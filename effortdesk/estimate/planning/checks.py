"""Checks on the fields of a frozen plan, which also turn each into a value that can be saved as it is."""

import math
from collections.abc import Mapping
from dataclasses import fields
from datetime import date
from numbers import Real
from typing import Any

from effortdesk.errors import EffortDeskError

_LARGEST = 1e15
_MOST_MONTHS = 1200
_YEARS = range(1900, 2201)
MONTHS = f"of months, above 0 and up to {_MOST_MONTHS}"
_RULES = {
    "": lambda value: True,
    "above 0": lambda value: value > 0,
    "0 or more": lambda value: value >= 0,
    "from 0% to 100%": lambda value: 0 <= value <= 1,
    "from 0% to 99%": lambda value: 0 <= value <= 0.99,
    "from 1% to 99%": lambda value: 0.01 <= value <= 0.99,
    MONTHS: lambda value: 0 < value <= _MOST_MONTHS,
}


def check_number(owner: object, name: str, what: str, rule: str = "", *, required: bool = False) -> None:
    """Check a field against one of `_RULES`, and make it a plain float."""
    value = getattr(owner, name)
    if value is None and not required:
        return
    number = float(value) if isinstance(value, Real) and not isinstance(value, bool) else math.nan
    if abs(number) > _LARGEST:
        raise EffortDeskError(f"{what} is too large at {number:g}. Check the figure.")
    if math.isnan(number) or not _RULES[rule](number):
        given = "empty" if value is None else f'"{value}"' if math.isnan(number) else f"{number:g}"
        if "%" in rule and not math.isnan(number):
            given = f"{100 * number:g}%"
        raise EffortDeskError(f"{what} must be {f'a number {rule}'.strip()}, not {given}.")
    object.__setattr__(owner, name, number)


def check_day(owner: object, name: str, what: str) -> None:
    """Check a date, and make it ISO text."""
    value = getattr(owner, name)
    if value is None:
        return
    try:
        day = date.fromisoformat(value.isoformat()[:10] if isinstance(value, date) else str(value))
    except ValueError:
        raise EffortDeskError(f'{what} must be a date such as 2030-03-31, not "{value}".') from None
    if day.year not in _YEARS:
        raise EffortDeskError(f"{what} is in the year {day.year}. Check the date.")
    object.__setattr__(owner, name, day.isoformat())


def check_items(owner: object, name: str, kind: type) -> None:
    """Make a tuple of `kind` from such values, tuples or dicts of their fields, or {name: value}."""
    given = getattr(owner, name)

    def item(value: Any) -> Any:
        if isinstance(value, kind):
            return value
        if isinstance(value, str):
            raise TypeError(value)
        return kind(**value) if isinstance(value, Mapping) else kind(*value)

    try:
        items = tuple(map(item, given.items() if isinstance(given, Mapping) else given))
    except TypeError:
        shape = ", ".join(part.name for part in fields(kind))
        raise EffortDeskError(f"Give {name} as a list of ({shape}).") from None
    object.__setattr__(owner, name, items)
