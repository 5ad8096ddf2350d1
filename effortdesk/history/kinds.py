"""Finds what kind of values a column of raw cells holds."""

import re
from collections import Counter
from dataclasses import replace
from datetime import date
from typing import Any

import numpy as np

from effortdesk.history import words
from effortdesk.history.amounts import CURRENCIES, TIME_UNITS, Amount
from effortdesk.history.cells import Cells
from effortdesk.history.columns import Column, Kind
from effortdesk.history.dates import LATEST_YEAR, numbered_date, read_date
from effortdesk.history.headings import Heading, read_heading
from effortdesk.history.parsing import MISSING_CODES, amounts_in, is_unknown, label
from effortdesk.history.ratings import rating_scale
from effortdesk.history.units import SIZE_UNITS

_THOUSANDS = re.compile(r"\b(k|t|1?000s?|thousands?|tsd)\b")
_SAMPLE = 400
_MOST_CODES = 30


def _sample(cells: Cells) -> list[tuple[Any, int]]:
    """Distinct cells from all over the column, each with its count, without the marks for unknown."""
    step = len(cells.distinct) // _SAMPLE + 1
    pairs = zip(cells.distinct[::step].tolist(), cells.counts[::step].tolist(), strict=True)
    return [(cell, count) for cell, count in pairs if not is_unknown(cell, Kind.CATEGORY)]


def is_date(cell: Any) -> bool:
    return isinstance(cell, date) or (isinstance(cell, str) and read_date(cell.strip()) is not None)


def detect_kind(name: str, cells: Cells, *, codes: bool = True) -> Kind:
    """The kind that most cells agree on. With `codes`, numbers under a heading like Type are categories."""
    heading = read_heading(name)
    if cells.numeric:
        return _kind_of_numbers(heading, cells.distinct.astype(float), len(cells.codes), codes)
    sample = _sample(cells)
    values = [(cell, count) for cell, count in sample if not is_unknown(cell, Kind.NUMBER)]
    if not values:
        return Kind.CATEGORY if sample else Kind.NUMBER
    total = sum(count for _, count in values)
    numbers = [(parts, count) for cell, count in values if (parts := amounts_in(cell))]
    if sum(count for cell, count in values if is_date(cell)) > 0.5 * total and (
        len(numbers) < len(values) or heading.says("date", "start", "end")
    ):
        return Kind.DATE
    labels = _labels(cells)
    if rating_scale(labels) and set(map(str.casefold, labels)) != {"n"}:
        return Kind.RATING
    units = {parts[0].unit for parts, _ in numbers if parts[0].unit.isalpha()} - {*TIME_UNITS, *SIZE_UNITS}
    needed = 0.3 if heading.says("effort", "size") or heading.unit else 0.6
    if heading.names_a_category and not heading.unit and not heading.says("effort", "size", "quantity"):
        needed = 1  # Codes such as 1, 2 and 3a.
    if sum(count for _, count in numbers) >= needed * total and len(units) <= 3:
        if any(part.unit for parts, _ in numbers for part in parts):
            return Kind.NUMBER
        plain = np.array([parts[0].value(".") for parts, _ in numbers])
        return _kind_of_numbers(heading, plain, len(cells.codes), codes)
    if words.are_yes_or_no({words.plain(label(cell)) for cell, _ in values}):
        return Kind.YES_NO
    return Kind.TEXT if _is_free_text(heading, cells, [label(cell) for cell, _ in values]) else Kind.CATEGORY


def _kind_of_numbers(heading: Heading, distinct: np.ndarray, rows: int, codes: bool) -> Kind:
    if not len(distinct) or not np.isfinite(distinct).all():
        return Kind.NUMBER
    dated = heading.says("date", "start", "end", "created") and not heading.unit
    if dated and distinct.min() > LATEST_YEAR and all(map(numbered_date, distinct[:_SAMPLE].tolist())):
        return Kind.DATE
    is_state = heading.says("progress") and not heading.others("progress", "project", "question")
    if is_state and heading.words != "progress" and set(distinct.tolist()) <= {0, 1}:
        return Kind.YES_NO
    if not codes or (distinct % 1).any() or heading.unit:
        return Kind.NUMBER
    if heading.says("question") and set(distinct.tolist()) <= {0, 1}:
        return Kind.YES_NO
    if heading.says("quantity", "count", "effort", "size", "cost", "planned", "outcome", "duration"):
        return Kind.NUMBER
    few = len(distinct) <= max(min(_MOST_CODES, 0.6 * rows), 5)
    named = heading.names_a_category
    repeated_id = heading.says("code", "id") and len(distinct) <= 0.5 * rows
    return Kind.CATEGORY if (named and few) or repeated_id else Kind.NUMBER


def _is_free_text(heading: Heading, cells: Cells, texts: list[str]) -> bool:
    filled = int((cells.codes >= 0).sum())
    if heading.says("note") or np.mean([len(text) for text in texts]) > 50:
        return True
    if heading.names_a_category and len(cells.distinct) <= _MOST_CODES:
        return False
    return filled >= 8 and len(cells.distinct) > 0.8 * filled


def _labels(cells: Cells) -> tuple[str, ...]:
    """The column's different labels, the commonest first; () where they are too many to be a scale."""
    if len(cells.distinct) > 2 * _MOST_CODES:
        return ()
    ranked = sorted(_sample(cells), key=lambda pair: -pair[1])
    texts = (label(cell) for cell, _ in ranked if words.folded(str(cell)) not in ("na", "-1"))
    spellings: dict[str, str] = {}
    for text in texts:
        spellings.setdefault(text.casefold(), text)
    return tuple(spellings.values())


def describe(name: str, cells: Cells, kind: Kind) -> Column:
    """A column of that kind, with the unit, scale and codes for unknown that its heading and cells show."""
    column = Column(name, kind)
    if kind is Kind.RATING:
        return replace(column, levels=_levels(name, cells), missing_codes=_missing_codes(_numbers(cells)[0]))
    if kind in (Kind.DATE, Kind.TEXT):
        return column
    numbers, written = _numbers(cells)
    column = replace(column, missing_codes=_missing_codes(numbers))
    return (
        replace(column, unit=_unit(read_heading(name), numbers, written)) if kind is Kind.NUMBER else column
    )


def _levels(name: str, cells: Cells) -> tuple[str, ...]:
    labels = _labels(cells)
    if {text.lower() for text in labels} in ({"l"}, {"l", "m"}) and read_heading(name).says("size"):
        labels += ("S" if labels[0].isupper() else "s",)  # So that L is large, and not low.
    if scale := rating_scale(labels):
        return scale
    known = {label(cell) for cell in cells.distinct if not is_unknown(cell, Kind.RATING)}
    amounts = {text: amounts_in(text) for text in known}
    return tuple(
        sorted(known, key=lambda text: (amounts[text][0].value(".") if amounts[text] else np.inf, text))
    )


def _numbers(cells: Cells) -> tuple[np.ndarray, list[tuple[Amount, ...]]]:
    """The distinct numbers without a unit, and the cells that have one."""
    if cells.numeric:
        return cells.distinct, []
    step = len(cells.distinct) // _SAMPLE + 1
    negative = [cell for cell in cells.distinct.tolist() if str(cell)[:1] == "-"] if step > 1 else []
    amounts = list(filter(None, map(amounts_in, [*cells.distinct[::step], *negative[:_SAMPLE]])))
    plain = np.array([parts[0].value(".") for parts in amounts if not parts[0].unit])
    return plain, [parts for parts in amounts if parts[0].unit]


def _missing_codes(numbers: np.ndarray) -> tuple[float, ...]:
    negative = set(numbers[numbers < 0].tolist())
    is_a_scale = set(numbers[:4].tolist()) == {-1, 0, 1} and len(numbers) == 3
    return tuple(map(float, sorted(negative))) if negative <= set(MISSING_CODES) and not is_a_scale else ()


def _unit(heading: Heading, plain: np.ndarray, written: list[tuple[Amount, ...]]) -> str | None:
    units = Counter(parts[0].unit for parts in written)
    if "%" in units or "percent" in heading.words:
        return "%" if len(plain) and plain.max() > 1.5 else None
    if heading.unit in CURRENCIES and _THOUSANDS.search(heading.words) and not heading.says("ratio"):
        return f"k{heading.unit}"
    if heading.unit and not heading.says("ratio"):
        return heading.unit
    if not units:
        return None
    commonest = units.most_common(1)[0][0]
    if commonest in (*TIME_UNITS, "m") and not heading.says("duration", "experience"):
        # Bare numbers beside "3 days" are in a unit that nothing names, unless they are the exception.
        mixed = len(units) > 1 or any(len(parts) > 1 for parts in written)
        if mixed or commonest in ("m", "minutes", "seconds"):
            return "hours"
    if len(written) < len(plain) and commonest not in ("hours", *CURRENCIES, *SIZE_UNITS):
        return None
    return "months" if commonest == "m" else commonest
