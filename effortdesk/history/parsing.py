"""The one parser for typing, pasting and importing."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from effortdesk.errors import EffortDeskError
from effortdesk.history import words
from effortdesk.history.amounts import COUNT_WORD, CURRENCIES, TIME_UNITS, Amount, conversion, read_amounts
from effortdesk.history.columns import Column, Kind, Role
from effortdesk.history.dates import EARLIEST_YEAR, LATEST_YEAR, numbered_date, read_date
from effortdesk.history.ratings import level_for
from effortdesk.history.units import DURATION_UNITS, EFFORT_UNITS, SIZE_UNITS, WorkTime
from effortdesk.wording import MARKS, listed

Value = float | str | bool | pd.Timestamp | None

MISSING_CODES: tuple[float, ...] = (-1.0, -9.0, -99.0, -999.0, -9999.0)
NEVER_NEGATIVE = frozenset({Role.EFFORT, Role.SIZE, Role.OWN_ESTIMATE, Role.DURATION})
_WHOLE_CODE = re.compile(r"(-?\d+)\.0+")
_STANDARD_TIME = WorkTime()


@dataclass(frozen=True)
class Notation:
    """What a cell cannot say for itself: whether "1,500" has decimals, and the order of 01/02/2024."""

    decimal: str = field(default_factory=lambda: MARKS.decimal)
    day_first: bool | None = None
    work_time: WorkTime = _STANDARD_TIME


def parse_value(
    raw: Any,
    column: Column,
    work_time: WorkTime = _STANDARD_TIME,
    *,
    levels: Iterable[str] = (),
    day_first: bool | None = None,
) -> Value:
    """One typed or pasted value as its column holds it, or None for unknown.

    A category takes the spelling of the one among `levels` that it matches, ignoring case and spaces.
    """
    value = parse_cell(raw, column, Notation(MARKS.decimal, day_first, work_time))
    if column.kind is Kind.CATEGORY and value is not None:
        key = category_key(value)
        return next((level for level in (*levels, *column.levels) if category_key(level) == key), value)
    return pd.Timestamp(value) if isinstance(value, date) else value


def is_number(raw: Any) -> bool:
    return type(raw) is float or (isinstance(raw, Real | Decimal) and not isinstance(raw, bool))


def decoded(raw: Any) -> Any:
    """SciPy's ARFF reader, and pandas' for SAS, give text as bytes."""
    return raw.decode(errors="replace") if isinstance(raw, bytes) else raw


def label(raw: Any) -> str:
    """A cell as text. The code 1.0 is "1"."""
    if isinstance(raw, str | bytes):
        return words.tidy(decoded(raw))
    if is_number(raw):
        return str(raw) if isinstance(raw, int | np.integer) else f"{float(raw):.15g}"
    return str(raw).removesuffix(" 00:00:00")


def category_key(text: str) -> str:
    """What two spellings of one category have in common."""
    key = "".join(unicodedata.normalize("NFKC", text).casefold().split()).rstrip(".")
    return key.lstrip("0") or "0" if key.isdigit() else key


def is_unknown(raw: Any, kind: Kind) -> bool:
    if not isinstance(raw, str):
        return raw is None or raw is pd.NA or bool(raw != raw)
    if kind is Kind.TEXT:
        return not raw.strip()
    marks = words.UNKNOWN_MARKS if kind is Kind.CATEGORY else words.NOT_A_VALUE
    return words.folded(raw) in marks or words.is_error(raw.strip())


def amounts_in(raw: Any) -> tuple[Amount, ...]:
    """The number in a cell of any type, or () if it holds none."""
    if isinstance(raw, str):
        return read_amounts(raw.strip())
    if is_number(raw):
        return (Amount(float(raw), float(raw)),) if math.isfinite(raw) else ()
    if isinstance(raw, time):
        raw = timedelta(hours=raw.hour, minutes=raw.minute, seconds=raw.second)
    if isinstance(raw, timedelta):
        return (Amount(raw.total_seconds() / 3600, raw.total_seconds() / 3600, "hours"),)
    return ()


def _refusal(raw: Any, column: Column, fault: str, remedy: str) -> EffortDeskError:
    return EffortDeskError(f"{column.name}: {words.quoted([label(raw)])[0]} {fault}. {remedy}.")


def parse_cell(raw: Any, column: Column, notation: Notation) -> Any:
    raw = decoded(raw)
    if isinstance(raw, np.datetime64 | np.timedelta64):
        raw = pd.Timestamp(raw) if isinstance(raw, np.datetime64) else pd.Timedelta(raw)
    elif not isinstance(raw, str | float) and not pd.api.types.is_scalar(raw):
        raise _refusal(raw, column, "is not a single value", "Give one value, or leave it empty")
    if column.kind is Kind.RATING and isinstance(raw, str) and raw in column.levels:
        return raw
    if is_unknown(raw, column.kind):
        return None
    if column.kind is Kind.NUMBER:
        return _number(raw, column, notation)
    if column.kind is Kind.DATE:
        return _date(raw, column, notation)
    if column.kind is Kind.TEXT:
        return raw.strip() if isinstance(raw, str) and column.role is not Role.NAME else label(raw)
    text = label(raw)
    if code := _WHOLE_CODE.fullmatch(text):
        text = code[1]
    if column.missing_codes and text in map(label, column.missing_codes):
        return None
    if column.kind is Kind.CATEGORY:
        return text
    if column.kind is Kind.YES_NO:
        if (answer := words.YES_NO.get(words.plain(text))) is None:
            raise _refusal(raw, column, "is neither yes nor no", "Enter yes or no, or leave it empty")
        return answer
    if (level := level_for(text, column.levels)) is None:
        raise _refusal(raw, column, "is not on its scale", f"Choose from {listed(column.levels, 12)}")
    return level


def _number(raw: Any, column: Column, notation: Notation) -> float | None:
    parts = amounts_in(raw)
    if not parts:
        raise _refusal(raw, column, "is not a number", "Enter a number such as 120, or leave it empty")
    counts = (
        isinstance(raw, str) and column.unit in (*EFFORT_UNITS, *DURATION_UNITS) and COUNT_WORD.search(raw)
    )
    total = 0.0
    for part in parts:
        factor = conversion(part.unit, column.unit, notation.work_time)
        if counts or (factor is None and not _is_own_unit(part.unit, column, len(parts))):
            unit = column.unit or "this column's unit"
            raise _refusal(raw, column, f"is not a number in {unit}", "Enter the number alone, in that unit")
        value = part.value(notation.decimal)
        total += value / 100 if factor == 0.01 else value * (factor or 1.0)
    if total in column.missing_codes:
        return None
    if total < 0 and column.role in NEVER_NEGATIVE:
        raise _refusal(raw, column, "is negative", "Enter a positive number, or leave it empty")
    return total


def _is_own_unit(unit: str, column: Column, parts: int) -> bool:
    """Whether a word after a number only repeats what the column counts, as in "12 screens"."""
    if column.unit is None and unit in (*SIZE_UNITS[:3], "hours" if column.role is Role.EFFORT else ""):
        return parts == 1
    if column.unit is None and unit in CURRENCIES:
        return column.role not in (Role.SIZE, Role.DURATION)
    named = words.plain(f"{column.name} {column.unit or ''}")
    return unit not in TIME_UNITS and len(unit) > 2 and unit.removesuffix("s") in named


def _date(raw: Any, column: Column, notation: Notation) -> date:
    day: date | None = None
    if isinstance(raw, date):
        day = raw.date() if isinstance(raw, datetime) else raw
    elif isinstance(raw, str) and (written := read_date(raw.strip())):
        if written.ambiguous and notation.day_first is None:
            remedy = f"Write it as {written.day_first} or {written.month_first}"
            raise _refusal(raw, column, "could have the day or the month first", remedy)
        first, second = written[::-1] if notation.day_first is False else written
        day = first or second
    elif (parts := amounts_in(raw)) and not parts[0].unit:
        day = numbered_date(parts[0].value(notation.decimal))
    if day is None or not EARLIEST_YEAR <= day.year <= LATEST_YEAR:
        raise _refusal(raw, column, "is not a date", "Write it like 2024-03-31, or leave it empty")
    return day


def typed_array(values: Sequence[Any], kind: Kind) -> Any:
    """Parsed values as an array of the type that a History holds for their kind."""
    if kind is Kind.NUMBER:
        return np.array(values, dtype=float)
    if kind is Kind.DATE:
        return np.array(values, dtype="datetime64[us]")
    return pd.array(list(values), dtype="boolean" if kind is Kind.YES_NO else "str")
