"""Numbers and lists as a manager reads them, the same in the window, the command line and the reports."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date


@dataclass
class Marks:
    """How numbers and dates are written. The window sets these from the user's locale."""

    decimal: str = "."
    group: str = ","
    day: Callable[[date], str] = date.isoformat


MARKS = Marks()


def fixed(value: float, decimals: int = 0) -> str:
    return f"{value:,.{decimals}f}".translate({ord("."): MARKS.decimal, ord(","): MARKS.group})


def rounded(value: float, digits: int = 2) -> str:
    """To `digits` significant figures: an estimate has no more digits than its range supports."""
    if value == 0 or not math.isfinite(value):
        return f"{value:g}"
    decimals = digits - 1 - math.floor(math.log10(abs(value)))
    text = fixed(round(value, decimals), max(decimals, 0))
    return text.rstrip("0").rstrip(MARKS.decimal) if decimals > 0 else text


def recorded(value: float) -> str:
    """A measured value: whole from 100 up, and otherwise to three figures."""
    return fixed(value) if abs(value) >= 100 else rounded(value, 3)


def typed(value: float) -> str:
    """A value in full, as its user would type it."""
    return f"{value:.12g}".replace(".", MARKS.decimal)


def with_unit(number: str, unit: str | None) -> str:
    """A currency's sign goes before the number, and any other unit after it."""
    return unit + number if unit and unit[-1] in "$€£¥₹" else f"{number} {unit or ''}".strip()


def amount(value: float, unit: str | None, digits: int = 2) -> str:
    """An estimated value with its unit: "2,900 hours"."""
    return with_unit(rounded(value, digits), unit)


def percent(share: float) -> str:
    return f"{fixed(100 * share)}%"


def change(ratio: float) -> str:
    """A ratio as a change: 1.18 is "+18%"."""
    size = percent(abs(ratio - 1))
    return size if size == "0%" else ("+" if ratio > 1 else "−") + size


def day(when: date) -> str:
    return MARKS.day(when)


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{fixed(count)} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Sequence[str], most: int = 5) -> str:
    """The items as "A, B and C", cut short after `most`."""
    if len(items) > most:
        items = [*items[:most], f"{len(items) - most} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
