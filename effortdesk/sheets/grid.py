"""Raw cells as a file holds them, and the limits on how many there may be."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from effortdesk.errors import EffortDeskError, Message
from effortdesk.history.columns import Column
from effortdesk.history.units import WorkTime
from effortdesk.wording import fixed

MOST_ROWS = 1_100_000
MOST_COLUMNS = 2_000
MOST_CELLS = 40_000_000
MOST_PROJECTS = 200_000
MOST_BYTES = 1_000_000_000

Place = tuple[int, int]


@dataclass(frozen=True, eq=False)
class Sheet:
    """A rectangle of raw `cells` from A1, with None where one is empty. Places are (row, column) from 0.

    `uncalculated` are formulas with no saved value. `lengths` is the number of fields in each row of a text
    file, and `lines` the line that it starts on. `decimal` is the mark that the format implies. `declared`
    has what the file itself says of its columns: all of it where EffortDesk wrote it (`exported`).
    """

    name: str
    cells: np.ndarray
    hidden: bool = False
    hidden_rows: frozenset[int] = frozenset()
    merged: tuple[tuple[Place, Place], ...] = ()
    uncalculated: tuple[Place, ...] = ()
    lengths: np.ndarray | None = None
    lines: np.ndarray | None = None
    decimal: str | None = None
    declared: Mapping[str, Column] = field(default_factory=dict)
    exported: bool = False
    work_time: WorkTime = field(default_factory=WorkTime)
    messages: tuple[Message, ...] = ()


@dataclass(frozen=True, eq=False)
class Source:
    """A file or pasted text, read once so that it can be interpreted many times. `name` is for messages."""

    name: str
    sheets: tuple[Sheet, ...]

    @property
    def sheet_names(self) -> list[str]:
        return [sheet.name for sheet in self.sheets]


def column_letters(column: int) -> str:
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def address(row: int, column: int) -> str:
    return f"{column_letters(column)}{row + 1}"


def place_of(cell: str) -> Place:
    """The row and column of an address such as "D7", or of a range's first cell."""
    cell = cell.rpartition("!")[2].partition(":")[0]
    letters, column = cell.rstrip("0123456789"), 0
    for letter in letters:
        column = 26 * column + ord(letter) - ord("A") + 1
    return int(cell[len(letters) :]) - 1, column - 1


def check_extent(name: str, rows: int, columns: int) -> None:
    limits = (
        (rows, MOST_ROWS, "rows"),
        (columns, MOST_COLUMNS, "columns"),
        (rows * columns, MOST_CELLS, "cells"),
    )
    for count, most, what in limits:
        if count > most:
            raise EffortDeskError(
                f"{name} has more than the {fixed(most)} {what} that EffortDesk reads: it reaches "
                f"{address(rows - 1, columns - 1)}. Delete what is not needed, and any stray cells far from "
                "the table."
            )


def check_bytes(name: str, size: int) -> None:
    if size > MOST_BYTES:
        raise EffortDeskError(
            f"{name} holds {fixed(size / 1e6)} MB of data, and EffortDesk reads up to "
            f"{fixed(MOST_BYTES / 1e6)} MB. Save a copy with only the rows and columns that are needed."
        )
