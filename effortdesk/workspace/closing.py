"""Closing a saved estimate: how the project ended, and its place in the history."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

import pandas as pd

from effortdesk.errors import EffortDeskError
from effortdesk.estimate.display import Shown
from effortdesk.estimate.project import NewProject, Value
from effortdesk.history.columns import Kind, Role
from effortdesk.history.edits import add_projects
from effortdesk.history.table import History
from effortdesk.workspace.saved import Closing, SavedEstimate, same_name
from effortdesk.workspace.versions import Records, baseline_of, versions_of


@dataclass(frozen=True)
class Ending:
    """`values` are by the history's headings: the final inputs, and any actual effort and duration."""

    won: bool
    values: dict[str, Value] = field(default_factory=dict)

    def checked(self, history: History) -> "Ending":
        for name, value in self.values.items():
            history.column(name)
            if isinstance(value, tuple):
                raise EffortDeskError(f"Give the final {name} as one number.")
            if name in (history.effort, history.duration) and not (
                isinstance(value, int | float) and value > 0
            ):
                raise EffortDeskError(
                    f"{name} must be more than 0. Leave it empty until the project has finished."
                )
        return self


def _closing_of(records: Sequence[SavedEstimate], name: str) -> Closing | None:
    return next((record.closing for record in versions_of(records, name) if record.closing), None)


def row_of(records: Sequence[SavedEstimate], record: SavedEstimate, history: History) -> int | None:
    """The project's id, if it is in the history. An older finished project of its name is another one."""
    closing, versions = _closing_of(records, record.name), versions_of(records, record.name)
    newest = min(version.basis.newest_id for version in (record, *versions))
    named = history.with_role(Role.NAME) is not None
    if (
        closing
        and closing.row is not None
        and closing.row in history.frame.index
        and (not named or same_name(history.names[closing.row], record.name))
    ):
        return closing.row
    maybe = history.names[~history.finished | (history.frame.index > newest)]
    return next((row for row in maybe.index.tolist()[::-1] if same_name(maybe[row], record.name)), None)


def ending_so_far(records: Sequence[SavedEstimate], record: SavedEstimate, history: History) -> Ending:
    """What to offer for a start: the inputs as estimated, and whatever was recorded since."""
    closing, row = _closing_of(records, record.name), row_of(records, record, history)
    project = NewProject(values=closing.values) if closing and closing.values else record.today.project
    values: dict[str, Value] = dict(project.fitting(history).likely)
    if history.date and record.plan.start:
        values.setdefault(history.date, record.plan.start)
    if row is not None:
        finished = history.finished[history.frame.index.get_loc(row)]
        for name in (*history.features, history.date, *(history.effort, history.duration) * bool(finished)):
            if (
                name
                and (finished or name not in values)
                and pd.notna(cell := history.frame[name].astype(object)[row])
            ):
                values[name] = cell.date().isoformat() if isinstance(cell, pd.Timestamp) else cell
    return Ending(closing.won if closing else True, values)


def close(
    records: Records, record: SavedEstimate, ending: Ending, history: History, first_id: int = 0
) -> tuple[Records, History]:
    """The records with this ending, and the history with the project, if it was won and has its effort.

    A project that is new to the history gets an id of `first_id` or more.
    """
    values, row = ending.checked(history).values if ending.won else {}, row_of(records, record, history)
    effort = values.get(history.effort or "")
    if effort is not None:
        effort = float(effort) * Shown.of(history, record.result.unit).factor  # type: ignore[arg-type]
        if row is None:
            history = add_projects(history, 1, first_id)
            row = int(history.frame.index[-1])
        history = _with_project(history, row, record.name, values)
    inputs = NewProject(values=values).fitting(history).values
    closing = Closing(ending.won, date.today().isoformat(), inputs, effort, row)
    closed = (
        replace(r, closing=closing if r.version == record.version else None) if r.is_of(record.name) else r
        for r in records
    )
    return tuple(closed), history


def _with_project(history: History, row: int, name: str, values: dict[str, Value]) -> History:
    cells: dict[str, Any] = dict(values)
    if (named := history.with_role(Role.NAME)) and named.kind in (Kind.TEXT, Kind.CATEGORY):
        cells[named.name] = name
    if status := history.with_role(Role.STATUS):
        usual = history.frame[status.name][history.finished].mode()
        cells[status.name] = (
            date.today() if status.kind is Kind.DATE else usual.iloc[0] if len(usual) else None
        )
    frame = history.frame.copy()
    for heading, cell in cells.items():
        frame.loc[row, heading] = pd.Timestamp(cell) if history.column(heading).kind is Kind.DATE else cell
    return replace(history, frame=frame)


def outcomes(records: Sequence[SavedEstimate]) -> list[tuple[SavedEstimate, float]]:
    """For each finished project, its baseline, or else the version closed, and the actual effort."""
    finished = [(r.closing.on, r, r.closing.effort) for r in records if r.closing and r.closing.effort]
    pairs = []
    for _, record, effort in sorted(finished, key=lambda closed: closed[0]):
        baseline = baseline_of(records, record.name)
        pairs.append(
            (baseline if baseline and baseline.result.unit == record.result.unit else record, effort)
        )
    return pairs
