"""Brings a source's changes into a history that the user may have edited since it was imported."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from effortdesk.errors import Message
from effortdesk.history.amounts import conversion
from effortdesk.history.cells import Cells, parse_cells
from effortdesk.history.columns import SINGLE_ROLES, Column, Kind, Role
from effortdesk.history.edits import next_id
from effortdesk.history.parsing import Notation, typed_array
from effortdesk.history.table import History
from effortdesk.progress import UNWATCHED, Monitor
from effortdesk.sheets.matching import match_projects
from effortdesk.sheets.table import FINISHED, WORKED_OUT
from effortdesk.wording import counted, listed


@dataclass(frozen=True)
class Change:
    """A cell that changed in the source. With `kept`, the user had edited it too, and `old` stays."""

    row: int
    project: str
    column: str
    old: Any
    new: Any
    kept: bool = False


@dataclass(frozen=True, eq=False)
class Refresh:
    """The merged `history`, and the source as it is now under the same ids: the next refresh's `imported`.

    `added` and `removed` are project names. `orphaned` have gone from the source but stay, because the user
    had edited them. `recognised` were added by hand, and have now appeared in the source.
    """

    history: History
    imported: History
    added: tuple[str, ...]
    removed: tuple[str, ...]
    orphaned: tuple[str, ...]
    recognised: tuple[str, ...]
    changes: tuple[Change, ...]
    added_columns: tuple[str, ...]
    missing_columns: tuple[str, ...]

    @property
    def lines(self) -> list[str]:
        """What happened, a sentence for each kind of change. Empty if the source is as it was."""
        changed = list(dict.fromkeys(change.project for change in self.changes if not change.kept))
        kept = [f"{change.column} of {change.project}" for change in self.changes if change.kept]
        parts = (
            ("Added {}", "project", self.added),
            ("Changed {}", "project", changed),
            ("Removed {}", "project", self.removed),
            ("Kept {} that you had edited, though gone from the source", "project", self.orphaned),
            ("Matched {} that you had added by hand", "project", self.recognised),
            ("Kept your edit in {} where the source differs", "cell", kept),
            ("Added {}", "column", self.added_columns),
            ("Kept {} that the source no longer has", "column", self.missing_columns),
        )
        return [
            f"{text.format(counted(len(names), noun))}: {listed(names)}."
            for text, noun, names in parts
            if names
        ]

    @property
    def summary(self) -> str:
        return " ".join(self.lines) or "Nothing has changed in the source."


def refresh(
    imported: History, edited: History, source: History, monitor: Monitor = UNWATCHED, first_id: int = 0
) -> Refresh:
    """A three-way merge of the history as last `imported`, as `edited` since, and the `source` as it is now.

    `imported` and `edited` share their projects' ids. A cell takes the source's value unless the user changed
    it. Projects and columns that the user deleted stay deleted, and renamed columns are followed.
    New projects get ids of `first_id` or more.
    """
    source = _with_all_finished(source, imported)
    imported, edited = _with_columns_now_in_use(imported, edited, source)
    titles = _titles(imported, edited, source)
    ids = _ids(imported, edited, source, titles, first_id, monitor)
    left_out = frozenset(ids[source.frame.index.isin(list(source.left_out))].tolist())
    source = replace(source, frame=source.frame.set_axis(pd.Index(ids)), left_out=left_out)
    source = _under_old_headings(source, imported)
    titles = _titles(imported, edited, source)
    old, mine, new = imported.frame.index, edited.frame.index, source.frame.index
    shared, added = mine.intersection(new), new.difference(old.union(mine), sort=False)
    gone = mine.intersection(old).difference(new)
    index, touched = mine.append(added), np.zeros(len(gone), dtype=bool)
    columns, values, changes = (
        list(edited.columns),
        {str(name): cells for name, cells in edited.frame.reindex(index).items()},
        list[Change](),
    )
    for name, title in titles.items():
        monitor.check()
        place = [column.name for column in columns].index(title)
        column = _with_new_levels(columns[place], source, name)
        columns[place] = column
        factor = _conversion(imported, name, column, edited)
        before = _as(imported, name, column, edited, factor).reindex(index)
        touched |= ~_same(before[gone], values[title][gone])
        if name not in source.frame:
            continue
        now, own = _as(source, name, column, edited, factor).reindex(index), values[title]
        differs = index.isin(shared) & ~_same(before, now) & ~_same(own, now)
        take = (differs & _same(before, own)) | index.isin(added)
        changes += [
            Change(row, edited.names[row], title, _plain(own[row]), _plain(now[row]), not taken)
            for row, taken in zip(index[differs], take[differs], strict=True)
        ]
        values[title] = own.mask(take, now)
    for title in set(edited.frame.columns) - set(titles.values()):
        touched |= edited.frame[title][gone].notna().to_numpy()
    fresh = [c for c in source.columns if c.name not in titles and c.name not in imported.frame]
    columns += [_yielding(column, edited) for column in fresh]
    values |= {column.name: source.frame[column.name].reindex(index) for column in fresh}
    frame = pd.DataFrame(values, index).drop(gone[~touched])
    left_out = (edited.left_out - (imported.left_out - source.left_out - set(gone))) | (
        source.left_out - imported.left_out
    )
    return Refresh(
        replace(
            edited,
            frame=frame,
            columns=tuple(columns),
            left_out=left_out & set(frame.index),
            messages=_messages(source, titles),
        ),
        _remembering(source, imported),
        tuple(source.names[added]),
        tuple(edited.names[gone[~touched]]),
        tuple(edited.names[gone[touched]]),
        tuple(edited.names[shared.difference(old)]),
        tuple(changes),
        tuple(column.name for column in fresh),
        tuple(title for name, title in titles.items() if name not in source.frame),
    )


def _with_all_finished(source: History, imported: History) -> History:
    """A status that the importer works out is absent once no project is running."""
    status = imported.with_role(Role.STATUS)
    if status is None or not status.reason.startswith(WORKED_OUT) or status.name in source.frame:
        return source
    frame = source.frame.assign(**{status.name: FINISHED})
    return replace(source, frame=frame, columns=(*source.columns, status))


def _with_columns_now_in_use(imported: History, edited: History, source: History) -> tuple[History, History]:
    """A column that the user left alone is detected anew if it was empty, or has come to show the status.

    An end date does so only once some project lacks one.
    """
    for column in (c for c in source.columns if c.name in imported.frame and c.name in edited.frame):
        old = imported.column(column.name)
        if old == column or edited.column(column.name) != old:
            continue
        was_empty = all(history.frame[old.name].isna().all() for history in (imported, edited))
        is_status = column.role is Role.STATUS and column.kind is old.kind and old.role not in SINGLE_ROLES
        if was_empty or (is_status and edited.with_role(Role.STATUS) is None):
            new = column if column.role is old.role else _yielding(column, edited)
            imported, edited = (_with_column(history, new, was_empty) for history in (imported, edited))
    return imported, edited


def _with_column(history: History, column: Column, is_empty: bool) -> History:
    frame = history.frame.copy(deep=False)
    if is_empty:
        frame[column.name] = typed_array([None] * len(frame), column.kind)
    columns = tuple(column if c.name == column.name else c for c in history.columns)
    return replace(history, frame=frame, columns=columns)


def _titles(imported: History, edited: History, source: History) -> dict[str, str]:
    """What the edited history calls each of the source's columns that it has."""
    titles = {name: name for name in (*imported.frame.columns, *source.frame.columns) if name in edited.frame}
    rows = imported.frame.index.intersection(edited.frame.index)
    for name in (name for name in imported.frame.columns if name not in titles):
        own = [column for column in edited.columns if column.name not in titles.values()]
        alike = {}
        for column in own:
            mine = edited.frame[column.name][rows]
            known = mine.notna().to_numpy()
            same = _same(
                _as(imported, name, column, edited, _conversion(imported, name, column, edited))[rows], mine
            )[known]
            alike[column.name] = same.mean() if known.any() else 0
        if alike and max(alike.values()) > 0.5:
            titles[name] = max(alike, key=lambda title: alike[title])
    return titles


def _ids(
    imported: History,
    edited: History,
    source: History,
    titles: dict[str, str],
    first_id: int,
    monitor: Monitor,
) -> np.ndarray:
    """An id for each source row: the one it had, that of the same project added by hand, or a new one."""
    named = source.with_role(Role.NAME) or imported.with_role(Role.NAME)
    name = named.name if named else None
    ids = match_projects(imported.frame, source.frame, name, monitor)
    by_hand = edited.frame.drop(imported.frame.index, errors="ignore")
    by_hand = by_hand[list(titles.values())].set_axis(list(titles), axis=1)
    ids[ids < 0] = match_projects(by_hand, source.frame[ids < 0], name, monitor)
    first_free = max(first_id, next_id(imported.frame.index, edited.frame.index))
    ids[ids < 0] = first_free + np.arange((ids < 0).sum())
    return ids


def _under_old_headings(source: History, imported: History) -> History:
    """The source with each column that it has renamed under the heading that it had."""
    rows = source.frame.index.intersection(imported.frame.index)
    lost, old_names = [column for column in imported.columns if column.name not in source.frame], {}
    for column in (column for column in source.columns if column.name not in imported.frame):
        for old in lost:
            before = imported.frame[old.name][rows].dropna()
            if (
                old.kind is column.kind
                and before.nunique() > 1
                and _same(before, source.frame[column.name][before.index]).mean() > 0.8
            ):
                old_names[column.name] = old.name
                lost.remove(old)
                break
    columns = tuple(
        replace(column, name=old_names.get(column.name, column.name)) for column in source.columns
    )
    return replace(source, frame=source.frame.rename(columns=old_names), columns=columns)


def _conversion(imported: History, name: str, column: Column, edited: History) -> float:
    """What the user multiplied a column by on changing its unit: 1 if they only corrected the label."""
    old = imported.column(name) if name in imported.frame else column
    if old.unit == column.unit or not old.kind is column.kind is Kind.NUMBER:
        return 1.0
    factor = conversion(old.unit or "", column.unit, edited.work_time) or 1.0
    ratios = (edited.frame[column.name] / imported.frame[name]).dropna()
    return factor if np.isclose(ratios, factor).sum() > len(ratios) / 2 else 1.0


def _as(history: History, name: str, column: Column, edited: History, factor: float) -> pd.Series:
    """A column of the source in the kind, unit and spellings that the user has given it."""
    if name not in history.frame:
        return edited.frame[column.name].iloc[:0]
    values = history.frame[name] if factor == 1 else history.frame[name] * factor
    if history.column(name).kind is column.kind and column.kind not in (Kind.CATEGORY, Kind.RATING):
        return values
    spellings = edited.frame[column.name].dropna().unique() if column.kind is Kind.CATEGORY else ()
    return pd.Series(parse_cells(Cells.of(values), column, Notation("."), spellings).values, values.index)


def _with_new_levels(column: Column, source: History, name: str) -> Column:
    """A rating whose scale the source has outgrown takes the source's scale, or else becomes a category."""
    if column.kind is not Kind.RATING or name not in source.frame:
        return column
    if not parse_cells(Cells.of(source.frame[name]), column, Notation(".")).faults:
        return column
    levels = source.column(name).levels
    if set(column.levels) <= set(levels):
        return replace(column, levels=levels)
    return replace(column, kind=Kind.CATEGORY, levels=())


def _same(these: pd.Series, those: pd.Series) -> np.ndarray:
    if these.dtype == those.dtype == float:
        return np.isclose(these, those, rtol=1e-12, atol=0, equal_nan=True)
    equal = (these == those).to_numpy(bool, na_value=False)
    return np.asarray(equal | (these.isna() & those.isna()).to_numpy())


def _plain(value: Any) -> Any:
    return None if pd.isna(value) else value.item() if isinstance(value, np.generic) else value


def _yielding(column: Column, edited: History) -> Column:
    """A new column does not take a role from one that has it."""
    if column.role not in SINGLE_ROLES or edited.with_role(column.role) is None:
        return column
    role = Role.INPUT if column.role in (Role.SIZE, Role.OWN_ESTIMATE) else Role.IGNORED
    return replace(column, role=role, reason=f"Another column is the {column.role} already.")


def _messages(source: History, titles: dict[str, str]) -> tuple[Message, ...]:
    ids = source.frame.index
    return tuple(
        replace(
            m, column=titles.get(m.column or "", m.column), row=None if m.row is None else int(ids[m.row])
        )
        for m in source.messages
    )


def _remembering(source: History, imported: History) -> History:
    """The source with the columns that it has lost, so that edits to them are still told from its values."""
    lost = [column for column in imported.columns if column.name not in source.frame]
    frame = source.frame.join(imported.frame[[column.name for column in lost]])
    ignored = (replace(column, role=Role.IGNORED) for column in lost)
    return replace(source, frame=frame, columns=(*source.columns, *ignored), messages=())
