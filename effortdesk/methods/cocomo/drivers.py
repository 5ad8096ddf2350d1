"""Finds COCOMO's drivers and its mode among a history's columns."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from effortdesk.arrays import Floats
from effortdesk.history.columns import Column, Kind, Role
from effortdesk.methods.cocomo import tables
from effortdesk.methods.cocomo.glossary import DRIVERS, MODE_HELP
from effortdesk.methods.cocomo.tables import Scale
from effortdesk.methods.encoding import known_values


def _plain(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())


_CODES = {code.lower(): code for code in DRIVERS} | {
    old.lower(): code for old, code in (tables.RENAMED | {"PEXP": "PLEX"}).items()
}
_NAMES = {
    _plain(name): driver.code
    for driver in DRIVERS.values()
    for name in (driver.name, *driver.also.split(","))
    if name
}
# Everyday words, which are drivers only in a history that has other COCOMO abbreviations.
_EVERYDAY = frozenset({"data", "time", "team", "tool", "site", "turn", "flex", "apex", "pers"})
_ONLY_81 = frozenset({"virt", "turn", "modp", "vexp", "lexp"})
_STEP_WORDS = {
    word: step
    for step, words in enumerate(
        (
            "xl el extralow",
            "vl vlow verylow",
            "l lo low",
            "n nom nominal m med medium moderate average normal",
            "h hi high",
            "vh vhigh veryhigh",
            "xh eh xhigh extrahigh",
        ),
        -3,
    )
    for word in words.split()
}
_NOMINAL_CODE = 3  # of ratings numbered from 1, very low, to 6, extra high
# A number counts as a multiplier this far beyond the ends of the published scale.
_SLACK = 1.25


@dataclass(frozen=True, eq=False)
class Reading:
    """How to read one driver from column `place`.

    A column of ratings has the step of each level in `levels`. A column of multipliers has their `scale`.
    With neither, it holds ratings numbered from 1 to 6.
    """

    place: int
    levels: Floats | None = None
    scale: Scale | None = None

    def steps(self, values: Floats) -> Floats:
        """Each project's rating as a step from nominal, or NaN, from all its inputs (n, d)."""
        cells = values[:, self.place]
        if self.levels is not None:
            return np.append(self.levels, np.nan)[np.where(cells >= 0, cells, -1).astype(np.intp)]
        return self.scale.nearest_steps(cells) if self.scale else cells - _NOMINAL_CODE

    def on(self, scale: Scale, values: Floats) -> Floats:
        """Each project's value on `scale`. A number of the other edition goes through its rating."""
        rated = scale.at(self.steps(values))
        if self.scale is None or not np.array_equal(self.scale.values, scale.values):
            return rated
        cells = values[:, self.place]
        return np.where(np.isnan(cells), rated, np.clip(cells, *_bounds(scale)))


@dataclass(frozen=True, eq=False)
class Recognised:
    """Drivers by their COCOMO II abbreviation. The `mode`'s steps are places in `tables.MODES`."""

    drivers: Mapping[str, Reading]
    mode: Reading | None = None


def recognise(columns: Sequence[Column], values: Floats | None = None) -> Recognised:
    """The drivers among `columns`. Their `values` (n, d) tell multipliers from ratings and counts."""
    headings = {j: _heading(column.name) for j, column in enumerate(columns) if column.role is Role.INPUT}
    abbreviations = {word for word in headings.values() if word in _CODES}
    meanings = _NAMES | (_CODES if abbreviations - _EVERYDAY else {})
    codes = {j: meanings[word] for j, word in headings.items() if word in meanings}
    known = known_values(np.empty((0, len(columns))) if values is None else values)
    numbers = [j for j in codes if columns[j].kind is Kind.NUMBER and columns[j].unit is None]
    # A column of nothing but 1 is read as its neighbours are.
    any_numbered = any(_numbered(known[j]) and (known[j] > 1).any() for j in numbers)

    drivers: dict[str, Reading] = {}
    for j, code in codes.items():
        if j not in numbers:
            if (levels := _level_steps(columns[j])) is not None:
                drivers.setdefault(code, Reading(j, levels))
        elif any_numbered and _numbered(known[j]):
            drivers.setdefault(code, Reading(j))
        elif scale := _scale_of(code, known[j], bool(abbreviations & _ONLY_81)):
            drivers.setdefault(code, Reading(j, scale=scale))
    modes = (Reading(j, levels) for j in headings if (levels := _mode_places(columns[j])) is not None)
    return Recognised(drivers, next(modes, None))


def driver_help(column: Column, columns: Sequence[Column] = ()) -> str:
    """What a column means to COCOMO, or nothing. The other `columns` settle headings such as Time."""
    found = recognise([column, *columns])
    for code, reading in found.drivers.items():
        if reading.place == 0:
            return f"{DRIVERS[code].name} ({code} in COCOMO). {DRIVERS[code].help}"
    return MODE_HELP if found.mode and found.mode.place == 0 else ""


def _heading(name: str) -> str:
    """The part that names a driver, in headings such as "Reliability (RELY)" or "CPLX rating"."""
    parts = [
        re.sub("(rating|multiplier)$", "", _plain(part)) for part in (name, *re.split(r"[()\[\]:]| - ", name))
    ]
    return next((part for known in (_NAMES, _CODES) for part in parts if part in known), "")


def _level_steps(column: Column) -> Floats | None:
    steps = np.array([_STEP_WORDS.get(_plain(level), np.nan) for level in column.levels])
    worded = len(steps) > 0 and not np.isnan(steps).any()
    if column.kind is not Kind.RATING:
        return steps if worded else None
    if worded and (np.diff(steps) >= 0).all():
        return steps
    # Any other scale is centred on nominal, and reaches no further than very low and very high.
    reach = min((len(steps) - 1) / 2, 2)
    return np.linspace(-reach, reach, len(steps))


def _numbered(known: Floats) -> bool:
    return bool(np.isin(known, np.arange(1, 7)).all())


def _bounds(scale: Scale) -> tuple[float, float]:
    return scale.values.min() / _SLACK, scale.values.max() * _SLACK


def _scale_of(code: str, known: Floats, is_81: bool) -> Scale | None:
    """The published scale that a column's numbers are on, if they could be on one."""
    first, second = tables.MULTIPLIERS_81.get(code), tables.SCALES_II.get(code)
    if first and second and not is_81:
        is_81 = bool(np.isin(known, first.values).sum() > np.isin(known, second.values).sum())
    scale = first if first and (is_81 or not second) else tables.SCALES_II[code]
    low, high = _bounds(scale)
    # A few slips of the keyboard do not stop a column from holding multipliers.
    return scale if ((low <= known) & (known <= high)).sum() >= 0.9 * len(known) else None


def _mode_places(column: Column) -> Floats | None:
    words = [_plain(level) for level in column.levels]
    places = np.array([tables.MODES.index(word) if word in tables.MODES else np.nan for word in words])
    # "Embedded" is also a kind of product, so one such word makes a mode only under that heading.
    return places if (~np.isnan(places)).sum() >= (1 if "mode" in column.name.casefold() else 2) else None
