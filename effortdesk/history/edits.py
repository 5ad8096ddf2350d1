"""Changes to a history. Each returns a new one, or raises and changes nothing.

`rows` are places in the frame, not ids. Unchanged columns are shared, so an undo step costs little memory.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from effortdesk.arrays import Indices
from effortdesk.errors import EffortDeskError
from effortdesk.history import words
from effortdesk.history.amounts import conversion
from effortdesk.history.cell_text import texts_of
from effortdesk.history.cells import Cells, marks_shown, orders_shown, parse_cells
from effortdesk.history.columns import KINDS_OF_ROLE, SINGLE_ROLES, Column, Kind, Role
from effortdesk.history.headings import standard_effort_unit, standard_unit
from effortdesk.history.kinds import describe
from effortdesk.history.parsing import Notation, amounts_in, typed_array
from effortdesk.history.table import History
from effortdesk.progress import UNWATCHED, Monitor
from effortdesk.wording import counted, listed

_FIRST_SCALE = ("Low", "Medium", "High")
_MOST_LEVELS = 60
_GIVES_WAY_TO = {
    Role.SIZE: Role.INPUT,
    Role.OWN_ESTIMATE: Role.INPUT,
    Role.EFFORT: Role.AFTERWARDS,
    Role.DURATION: Role.AFTERWARDS,
}


class Unreadable(EffortDeskError):
    """The cell of `column` for the project with id `row` cannot be read."""

    def __init__(self, text: str, column: str, row: int) -> None:
        super().__init__(text)
        self.column, self.row = column, row


class AmbiguousDates(Unreadable):
    """It can be read once `day_first` is given."""


def next_id(*in_use: Sequence[int] | pd.Index) -> int:
    """An id above all of these."""
    return 1 + max((int(np.max(ids)) for ids in in_use if len(ids)), default=-1)


def add_projects(history: History, count: int, first_id: int = 0) -> History:
    """Blank projects at the end, with new ids of `first_id` or more."""
    first = max(first_id, next_id(history.frame.index))
    ids = history.frame.index.append(pd.RangeIndex(first, first + count))
    return replace(history, frame=history.frame.reindex(ids))


def remove_projects(history: History, rows: Indices) -> History:
    gone = set(history.frame.index[rows].tolist())
    return replace(
        history,
        frame=history.frame.drop(history.frame.index[rows]),
        left_out=history.left_out - gone,
        messages=tuple(message for message in history.messages if message.row not in gone),
    )


def leave_out(history: History, rows: Indices, out: bool = True) -> History:
    """Keep projects from being learnt from, or take them back."""
    ids = frozenset(history.frame.index[rows].tolist())
    return replace(history, left_out=history.left_out | ids if out else history.left_out - ids)


def set_cells(
    history: History,
    rows: Indices,
    name: str,
    texts: Sequence[str],
    day_first: bool | None = None,
    monitor: Monitor = UNWATCHED,
) -> History:
    """Enter a text for each of `rows`, or one text for them all."""
    column, values, ids = history.column(name), history.frame[name].array.copy(), history.frame.index[rows]
    spellings = history.frame[name].dropna().unique() if column.kind is Kind.CATEGORY else ()
    cells = Cells.of(np.array(texts, dtype=object))
    entered = _read(history, column, cells, ids, spellings, day_first, monitor)
    values[rows] = entered if len(texts) == len(rows) else entered[np.zeros(len(rows), dtype=int)]
    mended = tuple(m for m in history.messages if m.column != name or m.row is None or m.row not in ids)
    return replace(_with_column(history, column, values), messages=mended)


def _read(
    history: History,
    column: Column,
    cells: Cells,
    ids: pd.Index,
    spellings: Iterable[str],
    day_first: bool | None,
    monitor: Monitor,
) -> Any:
    """Every cell's value. As in an import, one that can be read in only one way settles the others."""
    notation = Notation(day_first=day_first, work_time=history.work_time)
    if column.kind is Kind.NUMBER and (numbers := _plain_numbers(cells, notation.decimal)):
        cells = numbers
    elif column.kind is Kind.NUMBER:
        marked = (cell for cell in cells.distinct if "," in cell or notation.decimal != ".")
        if len(marks := marks_shown(part for cell in marked for part in amounts_in(cell))) == 1:
            notation = replace(notation, decimal=marks.pop())
    elif column.kind is Kind.DATE and len(orders := orders_shown(cells.distinct)) == 1:
        notation = replace(notation, day_first=orders.pop())
    parsed = parse_cells(cells, column, notation, spellings, monitor)
    if not parsed.faults:
        return parsed.values
    rows = cells.rows_of(parsed.faults)
    text = parsed.faults[int(cells.codes[rows[0]])]
    if len(rows) > 1:
        text += f" {counted(len(rows) - 1, 'more cell')} of this column cannot be read either."
    only_order = (
        column.kind is Kind.DATE
        and notation.day_first is None
        and not parse_cells(cells, column, replace(notation, day_first=True), (), monitor).faults
    )
    raise (AmbiguousDates if only_order else Unreadable)(text, column.name, int(ids[rows[0]]))


def _plain_numbers(cells: Cells, mark: str) -> Cells | None:
    """The cells as numbers if all are bare digits or empty: the parser takes those a column at a time."""
    texts = cells.distinct.tolist()
    if not all(map(re.compile(rf"([0-9]{{1,15}}([{mark}][0-9]+)?)?").fullmatch, texts)):
        return None
    return Cells(cells.codes, np.array([float(text.replace(mark, ".") or "nan") for text in texts]))


def _with_column(history: History, column: Column, values: Any = None) -> History:
    frame = history.frame.copy(deep=False)
    if values is not None:
        frame[column.name] = values
    columns = tuple(column if old.name == column.name else old for old in history.columns)
    return replace(history, frame=frame, columns=columns)


def checked_heading(history: History, name: str, instead_of: str | None = None) -> str:
    if not (name := words.tidy(name)):
        raise EffortDeskError("A column needs a name. Type one.")
    if any(c.name.casefold() == name.casefold() and c.name != instead_of for c in history.columns):
        raise EffortDeskError(f'There is a column "{name}" already. Choose another name.')
    return name


def add_column(history: History, name: str, kind: Kind, place: int) -> History:
    column = Column(
        checked_heading(history, name),
        kind,
        Role.IGNORED if kind in (Kind.TEXT, Kind.DATE) else Role.INPUT,
        levels=_FIRST_SCALE if kind is Kind.RATING else (),
        reason="You added it.",
    )
    frame = history.frame.copy(deep=False)
    frame.insert(place, column.name, typed_array([None] * len(history), kind))
    return replace(history, frame=frame, columns=(*history.columns[:place], column, *history.columns[place:]))


def remove_columns(history: History, names: Collection[str]) -> History:
    columns = tuple(column for column in history.columns if column.name not in names)
    if not columns:
        raise EffortDeskError("A history needs at least one column. Add another before you remove these.")
    messages = tuple(message for message in history.messages if message.column not in names)
    return replace(history, frame=history.frame.drop(columns=list(names)), columns=columns, messages=messages)


def rename_column(history: History, old: str, new: str) -> History:
    new = checked_heading(history, new, old)
    return replace(
        history,
        frame=history.frame.rename(columns={old: new}),
        columns=tuple(replace(c, name=new) if c.name == old else c for c in history.columns),
        messages=tuple(replace(m, column=new) if m.column == old else m for m in history.messages),
    )


def change_kind(
    history: History, name: str, kind: Kind, day_first: bool | None = None, monitor: Monitor = UNWATCHED
) -> History:
    """Read the column's values again as another kind. Refused if any of them cannot be."""
    old, values = history.column(name), history.frame[name]
    role, reason = old.role, old.reason
    if role is Role.INPUT and kind is Kind.TEXT:
        role, reason = Role.IGNORED, "It is free text."
    if kind not in KINDS_OF_ROLE[role]:
        raise EffortDeskError(
            f'"{name}" is the {role} column, which must hold {old.kind}s. Give it another role first.'
        )
    if old.kind is Kind.YES_NO and kind is Kind.NUMBER:
        values = values.astype(float)
    cells = Cells.of(texts_of(values))
    if kind is Kind.RATING and len(cells.distinct) > _MOST_LEVELS:
        raise EffortDeskError(f'"{name}" has too many different values for a rating. Choose another kind.')
    found = describe(name, cells, kind)
    levels = found.levels or (_FIRST_SCALE if kind is Kind.RATING else ())
    unit = old.unit or found.unit if kind is Kind.NUMBER else None
    column = replace(old, kind=kind, role=role, reason=reason, unit=unit, levels=levels)
    values = _read(history, column, cells, history.frame.index, (), day_first, monitor)
    return _with_column(history, column, values)


def change_role(
    history: History, name: str, role: Role, day_first: bool | None = None, monitor: Monitor = UNWATCHED
) -> History:
    """A column that had the role gives way, and this one takes the kind that the role needs."""
    if role in SINGLE_ROLES and (holder := history.with_role(role)):
        reason = f'You made "{name}" the {role} instead.'
        history = _with_column(
            history, replace(holder, role=_GIVES_WAY_TO.get(role, Role.IGNORED), reason=reason)
        )
    column = replace(history.column(name), role=role, reason="You chose it.")
    history = _with_column(history, column)
    if column.kind not in KINDS_OF_ROLE[role]:
        kind = Kind.CATEGORY if role is Role.INPUT else next(iter(KINDS_OF_ROLE[role]))
        history = change_kind(history, name, kind, day_first, monitor)
    messages = tuple(m for m in history.messages if m.column != name or m.row is not None)
    return replace(change_unit(history, name, history.column(name).unit), messages=messages)


def unit_for(column: Column, unit: str | None) -> str | None:
    """A typed unit in its standard spelling."""
    return (standard_effort_unit if column.role in (Role.EFFORT, Role.OWN_ESTIMATE) else standard_unit)(unit)


def unit_factor(history: History, name: str, unit: str | None) -> float | None:
    """What converts the column's values to `unit`, if anything does."""
    column = history.column(name)
    if not column.unit or not (wanted := unit_for(column, unit)):
        return None
    return conversion(column.unit, wanted, history.work_time)


def change_unit(history: History, name: str, unit: str | None, factor: float = 1.0) -> History:
    """Multiply the values by `factor`. With 1, only the label is corrected."""
    column = history.column(name)
    values = None if factor == 1 else history.frame[name] * factor
    return _with_column(history, replace(column, unit=unit_for(column, unit)), values)


def change_scale(history: History, name: str, levels: Iterable[str]) -> History:
    """Give a rating its levels, from lowest to highest. They must include all that are in use."""
    used = {level.casefold(): level for level in history.frame[name].dropna().unique()}
    scale = {key: used.get(key, level) for level in map(words.tidy, levels) if (key := level.casefold())}
    if missing := [level for key, level in used.items() if key not in scale]:
        raise EffortDeskError(f"Some projects have {listed(words.quoted(missing))}. Keep that on the scale.")
    if len(scale) < 2:
        raise EffortDeskError("A scale needs at least two levels. Put a semicolon between them.")
    return _with_column(history, replace(history.column(name), levels=tuple(scale.values())))
