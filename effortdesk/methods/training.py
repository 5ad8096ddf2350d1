"""What a method is given: numbers for what is known before a project starts, and nothing else."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from effortdesk.arrays import Floats, Indices, Mask
from effortdesk.errors import EffortDeskError
from effortdesk.history.columns import Column, Kind, Role
from effortdesk.history.table import History
from effortdesk.history.units import WorkTime

UNSEEN = -1.0


@dataclass(frozen=True, eq=False)
class Projects:
    """n projects: `values` (n, d) has a column for each input, and `when` (n,) is the date in years.

    NaN is unknown. A rating is its place on the scale from 0, and yes is 1. A category is its place in the
    column's `levels`, or `UNSEEN`: a label, whose order means nothing.
    """

    values: Floats
    when: Floats

    def __len__(self) -> int:
        return len(self.values)

    def take(self, rows: Indices | Mask | slice) -> "Projects":
        return Projects(self.values[rows], self.when[rows])


@dataclass(frozen=True, eq=False)
class Training:
    """Finished projects with their positive efforts. `ids` are their ids in the history.

    Where `tuning` is set, a weight search scores those rows against the others, as the papers' protocols do.
    """

    columns: tuple[Column, ...]
    projects: Projects
    effort: Floats
    ids: Indices
    effort_unit: str | None = None
    date: Column | None = None
    work_time: WorkTime = field(default_factory=WorkTime)
    tuning: Mask | None = None

    @classmethod
    def of(cls, history: History) -> "Training":
        if history.effort is None:
            raise EffortDeskError("The history has no effort column. Give one column the role Effort.")
        frame = history.frame[history.learnable]
        columns = tuple(_with_levels(history.column(name), frame[name]) for name in history.features)
        date = history.with_role(Role.DATE)
        projects = _encode({str(name): frame[name] for name in frame}, len(frame), columns, date)
        effort, ids = frame[history.effort].to_numpy(float), frame.index.to_numpy(np.intp)
        return cls(columns, projects, effort, ids, history.effort_unit, date, history.work_time)

    def __len__(self) -> int:
        return len(self.effort)

    @property
    def values(self) -> Floats:
        return self.projects.values

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def size(self) -> int | None:
        """The size column's place in `values`."""
        return self._place(Role.SIZE)

    @property
    def own_estimate(self) -> int | None:
        return self._place(Role.OWN_ESTIMATE)

    @property
    def categorical(self) -> Mask:
        return np.array([column.kind is Kind.CATEGORY for column in self.columns], dtype=bool)

    def _place(self, role: Role) -> int | None:
        return next((j for j, column in enumerate(self.columns) if column.role is role), None)

    def take(self, rows: Indices | Mask) -> "Training":
        tuning = None if self.tuning is None else self.tuning[rows]
        projects = self.projects.take(rows)
        return replace(self, projects=projects, effort=self.effort[rows], ids=self.ids[rows], tuning=tuning)

    def encode(self, parsed: Mapping[str, Any], count: int) -> Projects:
        """`count` new projects, from a sequence of parsed values a column. An absent column is unknown."""
        return _encode(parsed, count, self.columns, self.date)


def _with_levels(column: Column, values: pd.Series) -> Column:
    if column.kind is not Kind.CATEGORY:
        return column
    return replace(column, levels=tuple(sorted(values.dropna().unique())))


def _encode(
    parsed: Mapping[str, Any], count: int, columns: Sequence[Column], date: Column | None
) -> Projects:
    def numbers(column: Column | None) -> Floats:
        if column is None or column.name not in parsed:
            return np.full(count, np.nan)
        return _as_numbers(parsed[column.name], column)

    values = np.array([numbers(column) for column in columns]).reshape(len(columns), count)
    return Projects(np.ascontiguousarray(values.T), numbers(date))


def _as_numbers(values: Any, column: Column) -> Floats:
    if column.kind is Kind.DATE:
        days = (pd.DatetimeIndex(values) - pd.Timestamp(1970, 1, 1)) / pd.Timedelta(days=1)
        return 1970 + np.asarray(days, dtype=float) / 365.25
    cells = np.asarray(values, dtype=object)
    known = ~pd.isna(cells)
    numbers = np.full(len(cells), np.nan)
    if column.kind in (Kind.CATEGORY, Kind.RATING):
        places = {level: place for place, level in enumerate(column.levels)}
        other = UNSEEN if column.kind is Kind.CATEGORY else np.nan
        numbers[known] = [places.get(cell, other) for cell in cells[known]]
    else:
        numbers[known] = cells[known]
    return numbers
