"""The one parser for typing, pasting and importing."""

import math
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from effortdesk.arrays import Indices
from effortdesk.errors import EffortDeskError
from effortdesk.history import words
from effortdesk.history.amounts import COUNT_WORD, CURRENCIES, TIME_UNITS, Amount, conversion, read_amounts
from effortdesk.history.columns import FEATURE_ROLES, Column, Kind, Role
from effortdesk.history.dates import EARLIEST_YEAR, LATEST_YEAR, numbered_date, read_date
from effortdesk.history.table import History
from effortdesk.history.units import DURATION_UNITS, EFFORT_UNITS, SIZE_UNITS, WorkTime
from effortdesk.progress import UNWATCHED, Monitor
from effortdesk.wording import MARKS, listed

Value = float | str | bool | pd.Timestamp | None

MISSING_CODES: tuple[float, ...] = (-1.0, -9.0, -99.0, -999.0, -9999.0)
_NEVER_NEGATIVE = frozenset({Role.EFFORT, Role.SIZE, Role.OWN_ESTIMATE, Role.DURATION})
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
    value = _parse(raw, column, Notation(MARKS.decimal, day_first, work_time))
    if column.kind is Kind.CATEGORY and value is not None:
        key = category_key(value)
        return next((level for level in (*levels, *column.levels) if category_key(level) == key), value)
    return pd.Timestamp(value) if isinstance(value, date) else value


def is_number(raw: Any) -> bool:
    return type(raw) is float or (isinstance(raw, Real | Decimal) and not isinstance(raw, bool))


def _decoded(raw: Any) -> Any:
    """SciPy's ARFF reader, and pandas' for SAS, give text as bytes."""
    return raw.decode(errors="replace") if isinstance(raw, bytes) else raw


def label(raw: Any) -> str:
    """A cell as text. The code 1.0 is "1"."""
    if isinstance(raw, str | bytes):
        return words.tidy(_decoded(raw))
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


def _parse(raw: Any, column: Column, notation: Notation) -> Any:
    raw = _decoded(raw)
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
    if (level := words.level_for(text, column.levels)) is None:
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
    if total < 0 and column.role in _NEVER_NEGATIVE:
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
        first, second = written if notation.day_first else written[::-1]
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


@dataclass(frozen=True, eq=False)
class Cells:
    """A column of raw cells, held as its distinct values so that each is parsed once. Empty has code -1."""

    codes: Indices
    distinct: np.ndarray

    @classmethod
    def of(cls, values: Any) -> "Cells":
        if isinstance(values, pd.Series):
            values = values.to_numpy() if values.dtype in (float, int) else values.to_numpy(object)
        try:
            codes, distinct = pd.factorize(values)
        except TypeError:  # Lists and the like cannot be hashed.
            codes, distinct = pd.factorize(np.array([str(value) for value in values], dtype=object))
        if distinct.dtype == object and pd.api.types.infer_dtype(distinct) in (
            "floating",
            "mixed-integer-float",
        ):
            distinct = distinct.astype(float)
        elif distinct.dtype == object and bytes in map(type, distinct[:100]):
            places, distinct = pd.factorize(np.array(list(map(_decoded, distinct)), dtype=object))
            codes = np.append(places, -1)[codes]
        return cls(codes, distinct)

    @property
    def numeric(self) -> bool:
        return self.distinct.dtype != object

    @property
    def counts(self) -> Indices:
        return np.bincount(self.codes + 1, minlength=len(self.distinct) + 1)[1:]

    def rows_of(self, places: Iterable[int]) -> Indices:
        return np.flatnonzero(np.isin(self.codes, list(places)))


@dataclass(frozen=True, eq=False)
class Parsed:
    """A column's values. `faults` and `respelt` are keyed by the place among the distinct cells."""

    values: Any
    faults: Mapping[int, str]
    respelt: Mapping[int, str]


def parse_cells(
    cells: Cells, column: Column, notation: Notation, levels: Iterable[str] = (), monitor: Monitor = UNWATCHED
) -> Parsed:
    """A whole column. A cell that cannot be read becomes unknown, and its refusal is among the faults."""
    faults: dict[int, str] = {}
    values: Any = [None] * (len(cells.distinct) + 1)
    places: Iterable[int] = range(len(cells.distinct))
    if cells.numeric and column.kind is Kind.NUMBER:
        values = np.append(cells.distinct.astype(float), np.nan)
        odd = np.isinf(values) | (values < 0 if column.role in _NEVER_NEGATIVE else False)
        for code in column.missing_codes:
            odd |= values == code
        places = np.flatnonzero(odd).tolist()
        values[odd] = np.nan
    for place in places:
        if place % 2048 == 2047:
            monitor.check()
        try:
            values[place] = _parse(cells.distinct[place], column, notation)
        except EffortDeskError as error:
            faults[place] = str(error)
    respelt = _unify(values, cells.counts, levels) if column.kind is Kind.CATEGORY else {}
    return Parsed(typed_array(values, column.kind)[cells.codes], faults, respelt)


def _unify(values: list[str | None], counts: Indices, levels: Iterable[str]) -> dict[int, str]:
    """Give each category its known or else its commonest spelling, and return the changes."""
    spellings, changes = {category_key(level): level for level in levels}, {}
    for place in np.argsort(-counts, kind="stable").tolist():
        if (value := values[place]) is not None:
            values[place] = spelling = spellings.setdefault(category_key(value), value)
            if spelling != value:
                changes[place] = spelling
    return changes


def marks_shown(amounts: Iterable[Amount]) -> set[str]:
    """The decimal marks that some of the numbers can only be read with."""
    return {"," if math.isnan(a.by_point) else "." for a in amounts if math.isnan(a.by_point + a.by_comma)}


def orders_shown(texts: Iterable[Any]) -> set[bool]:
    """True if some of the dates can only be day first, and False if some can only be month first."""
    dates = (read_date(text.strip()) for text in texts if isinstance(text, str))
    return {day.month_first is None for day in dates if day and None in day}


def new_project_columns(history: History) -> list[Column]:
    """What can be said of a project that has not started: its inputs, name and date."""
    return [c for c in history.columns if c.role in FEATURE_ROLES or c.role in (Role.NAME, Role.DATE)]


def for_new_projects(column: Column, history: History) -> tuple[Column, list[str]]:
    """The column as a table of new projects is parsed by, and the spellings of its categories.

    A mark such as -1 may be absent from the history by chance, so it is unknown unless it can be a value.
    """
    known, levels, codes = history.frame[column.name], [], MISSING_CODES
    if column.kind is Kind.CATEGORY:
        levels = [level for level in known.unique() if isinstance(level, str)]
        codes = () if "-1" in levels else MISSING_CODES
    elif column.kind is Kind.NUMBER and (known.to_numpy() < 0).any():
        codes = ()
    return replace(column, missing_codes=(*column.missing_codes, *codes)), levels


def parse_projects(frame: pd.DataFrame, history: History) -> pd.DataFrame:
    """New projects in the history's types, for those of its features, name and date that the frame has.

    Headings match ignoring case and spaces. The rows and the index stay as they are.
    """
    headings = [str(heading) for heading in frame.columns]
    loose = {words.folded(heading): place for place, heading in reversed(list(enumerate(headings)))}
    parsed = {}
    for column in new_project_columns(history):
        place = (
            headings.index(column.name) if column.name in headings else loose.get(words.folded(column.name))
        )
        if place is not None:
            parsed[column.name] = _new_values(Cells.of(frame.iloc[:, place]), column, history)
    return pd.DataFrame(parsed, index=frame.index)


def _new_values(cells: Cells, column: Column, history: History) -> Any:
    column, levels = for_new_projects(column, history)
    notation = Notation(work_time=history.work_time)
    if column.kind is Kind.NUMBER and not cells.numeric:
        marks = marks_shown(part for cell in cells.distinct for part in amounts_in(cell))
        notation = replace(notation, decimal=marks.pop()) if len(marks) == 1 else notation
    elif column.kind is Kind.DATE and len(orders := orders_shown(cells.distinct)) == 1:
        notation = replace(notation, day_first=orders.pop())
    elif column.kind is Kind.RATING:
        texts = ((cell, words.nearest_level(label(cell), column.levels)) for cell in cells.distinct)
        cells = Cells(cells.codes, np.array([level or cell for cell, level in texts], dtype=object))
    result = parse_cells(cells, column, notation, levels)
    # The kind of a column that never varied is a guess ("n" is no, or nominal), and it taught nothing.
    fewest = 1 if column.kind is Kind.NUMBER else 2
    if result.faults and column.role in FEATURE_ROLES and history.frame[column.name].nunique() >= fewest:
        place, fault = next(iter(result.faults.items()))
        raise EffortDeskError(f"New project {cells.rows_of([place])[0] + 1}, {fault}")
    return result.values
