"""Parses a whole column of raw cells, each distinct value once."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from effortdesk.arrays import Indices
from effortdesk.errors import EffortDeskError
from effortdesk.history.amounts import Amount
from effortdesk.history.columns import Column, Kind
from effortdesk.history.dates import read_date
from effortdesk.history.parsing import (
    NEVER_NEGATIVE,
    Notation,
    category_key,
    decoded,
    parse_cell,
    typed_array,
)
from effortdesk.progress import UNWATCHED, Monitor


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
            places, distinct = pd.factorize(np.array(list(map(decoded, distinct)), dtype=object))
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
        odd = np.isinf(values) | (values < 0 if column.role in NEVER_NEGATIVE else False)
        for code in column.missing_codes:
            odd |= values == code
        places = np.flatnonzero(odd).tolist()
        values[odd] = np.nan
    for place in places:
        if place % 2048 == 2047:
            monitor.check()
        try:
            values[place] = parse_cell(cells.distinct[place], column, notation)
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
