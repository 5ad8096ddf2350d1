"""The immutable History."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from effortdesk.arrays import Mask
from effortdesk.errors import Message, unknown_name
from effortdesk.history.columns import FEATURE_ROLES, Column, Kind, Role
from effortdesk.history.headings import read_heading
from effortdesk.history.statuses import finished_statuses, means_finished
from effortdesk.history.units import WorkTime


@dataclass(frozen=True, eq=False)
class History:
    """Projects, one a row, with a description of each column.

    The frame's index holds each project's id: a whole number that survives edits. Its columns follow
    `columns` in name and order, with a type for each kind: float64 for numbers, "str" for categories,
    ratings and text, "boolean" for yes/no, and datetime64 for dates. `left_out` holds the ids of projects
    that the user keeps but does not want learnt from.
    """

    frame: pd.DataFrame
    columns: tuple[Column, ...]
    messages: tuple[Message, ...] = ()
    left_out: frozenset[int] = frozenset()
    work_time: WorkTime = field(default_factory=WorkTime)

    def __len__(self) -> int:
        return len(self.frame)

    def column(self, name: str) -> Column:
        for column in self.columns:
            if column.name == name:
                return column
        raise unknown_name("column", name, (column.name for column in self.columns))

    def with_role(self, role: Role) -> Column | None:
        return next((column for column in self.columns if column.role is role), None)

    def _name_of(self, role: Role) -> str | None:
        column = self.with_role(role)
        return column.name if column else None

    @property
    def effort(self) -> str | None:
        return self._name_of(Role.EFFORT)

    @property
    def size(self) -> str | None:
        return self._name_of(Role.SIZE)

    @property
    def duration(self) -> str | None:
        return self._name_of(Role.DURATION)

    @property
    def own_estimate(self) -> str | None:
        return self._name_of(Role.OWN_ESTIMATE)

    @property
    def date(self) -> str | None:
        return self._name_of(Role.DATE)

    @property
    def features(self) -> list[str]:
        """The columns known before a project starts, size and the team's own estimate included."""
        return [column.name for column in self.columns if column.role in FEATURE_ROLES]

    @property
    def effort_unit(self) -> str | None:
        return self.column(self.effort).unit if self.effort else None

    @property
    def size_unit(self) -> str | None:
        return self.column(self.size).unit if self.size else None

    @cached_property
    def names(self) -> pd.Series:
        """What to call each project, by id. One without a name is called by its place in the table."""
        numbered = pd.Series([f"Project {n}" for n in range(1, len(self) + 1)], self.frame.index, dtype="str")
        name = self._name_of(Role.NAME)
        return self.frame[name].astype("str").fillna(numbered) if name else numbered

    @cached_property
    def finished(self) -> Mask:
        """Which projects have their whole effort recorded: some effort, and no status that says otherwise."""
        if self.effort is None:
            return np.zeros(len(self), dtype=bool)
        return (self.frame[self.effort].to_numpy() > 0) & ~self.unfinished_by_status

    @cached_property
    def unfinished_by_status(self) -> Mask:
        """Which projects the status column calls running or cancelled. A blank status says nothing."""
        column = self.with_role(Role.STATUS)
        if column is None:
            return np.zeros(len(self), dtype=bool)
        status = self.frame[column.name]
        if column.kind is Kind.DATE:
            return status.isna().to_numpy()
        if column.kind is Kind.NUMBER and read_heading(column.name).says("remaining"):
            done = status <= 0
        elif column.kind is Kind.NUMBER:
            done = status >= (100 if status.max() > 1 else 1)
        elif column.kind is Kind.YES_NO:
            done = status.isin([means_finished(column.name) is not False])
        else:
            done = status.isin(finished_statuses(status.dropna().unique(), column.finished))
        return (status.notna() & ~done).to_numpy(bool)

    @cached_property
    def learnable(self) -> Mask:
        """Which projects a method may learn from."""
        return self.finished & ~self.frame.index.isin(list(self.left_out))
