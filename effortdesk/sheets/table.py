"""Headed columns of raw cells that remember where each cell came from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from effortdesk.arrays import Indices
from effortdesk.errors import Message, unknown_name
from effortdesk.history.cells import Cells
from effortdesk.history.columns import Column, Kind, Role
from effortdesk.history.headings import Heading, read_heading
from effortdesk.history.parsing import label
from effortdesk.history.units import WorkTime
from effortdesk.history.words import folded
from effortdesk.sheets.grid import address

FINISHED = "Finished"
WORKED_OUT = "It is worked out from"


@dataclass(frozen=True, eq=False)
class RawColumn:
    """`rows` has each value's row in the sheet (-1 for none), and `place` is the column there.

    `declared` is what the source says of the column: its kind alone, unless it is `settled`.
    """

    name: str
    values: Any
    rows: Indices | None = None
    place: int = 0
    transposed: bool = False
    prefix: str = ""
    declared: Column | None = None
    settled: bool = False
    decimal: str | None = None

    @cached_property
    def cells(self) -> Cells:
        return Cells.of(self.values)

    @property
    def heading(self) -> Heading:
        return read_heading(self.name)

    def address(self, row: int) -> str | None:
        if self.rows is None or self.rows[row] < 0:
            return None
        across = (self.place, int(self.rows[row]))
        return self.prefix + address(*(across if self.transposed else across[::-1]))

    def take(self, rows: Indices) -> "RawColumn":
        """The cells in those rows, and an empty one for -1."""
        values = np.append(np.asarray(self.values, dtype=object), np.array([None]))[rows]
        return replace(
            self, values=values, rows=None if self.rows is None else np.append(self.rows, -1)[rows]
        )


@dataclass(frozen=True, eq=False)
class Table:
    """`name` is for messages. `header_row` counts from 1, and is 0 where there are no headings."""

    name: str
    columns: tuple[RawColumn, ...]
    length: int
    messages: tuple[Message, ...] = ()
    header_row: int = 0
    transposed: bool = False
    hidden_rows: int = 0
    work_time: WorkTime = field(default_factory=WorkTime)

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def find(self, name: object) -> RawColumn | None:
        """The column with that heading, or failing that the same but for case and spaces."""
        exact = next((column for column in self.columns if column.name == str(name)), None)
        return exact or next(
            (column for column in self.columns if folded(column.name) == folded(str(name))), None
        )

    def column(self, name: object) -> RawColumn:
        if column := self.find(name):
            return column
        raise unknown_name("column", name, self.names)


def worked_out(
    name: str, values: Any, kind: Kind, role: Role, reason: str, unit: str | None = None
) -> RawColumn:
    """A column that the source does not have, and whose role is known."""
    return RawColumn(name, values, declared=Column(name, kind, role, unit, reason=reason), settled=True)


def worked_out_status(statuses: np.ndarray, origin: str) -> tuple[RawColumn, ...]:
    """A column of these statuses, unless all say finished."""
    if (statuses == FINISHED).all():
        return ()
    return (worked_out("Status", statuses, Kind.CATEGORY, Role.STATUS, f"{WORKED_OUT} {origin}."),)


def distinct_names(names: Iterable[str], taken: Sequence[str] = ()) -> list[str]:
    """The names, with a number after each that came before: Sprint, Sprint (2)."""
    seen, result = set(taken), []
    for name in names:
        unique, copy = name, 1
        while unique in seen:
            copy += 1
            unique = f"{name} ({copy})"
        seen.add(unique)
        result.append(unique)
    return result


def frame_table(frame: pd.DataFrame) -> Table:
    """A DataFrame as it is: every row, in order."""
    columns, index = [], frame.index
    is_named = isinstance(index.name, str) and read_heading(index.name).says("project", "name")
    if is_named and index.name not in frame and index.is_unique and index.inferred_type == "string":
        frame = frame.reset_index()
    for name, (_, values) in zip(distinct_names(map(str, frame.columns)), frame.items(), strict=True):
        declared, dtype = None, values.dtype
        if isinstance(dtype, pd.CategoricalDtype):
            scale = tuple(map(label, dtype.categories)) if dtype.ordered else ()
            declared = Column(name, Kind.RATING if scale else Kind.CATEGORY, levels=scale)
        columns.append(RawColumn(name, values, declared=declared))
    return Table("the table", tuple(columns), len(frame))
