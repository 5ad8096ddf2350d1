"""Effort in the unit that the reader asked for."""

from dataclasses import dataclass

from effortdesk import wording
from effortdesk.history.table import History
from effortdesk.history.units import WorkTime


@dataclass(frozen=True)
class Shown:
    """An effort in the history's unit, times `factor`, is in `unit`."""

    unit: str | None
    factor: float = 1.0

    @classmethod
    def of(cls, history: History, wanted: str | None = None) -> "Shown":
        return cls.converting(history.effort_unit, wanted, history.work_time)

    @classmethod
    def converting(cls, unit: str | None, wanted: str | None, work_time: WorkTime) -> "Shown":
        """In `wanted` if `unit` converts to it, and otherwise as recorded."""
        have, want = map(work_time.hours_in, (unit, wanted))
        return cls(wanted, have / want) if have and want else cls(unit)

    def number(self, effort: float) -> str:
        return wording.rounded(effort * self.factor)

    def amount(self, effort: float) -> str:
        """An estimate: "2,900 hours"."""
        return wording.amount(effort * self.factor, self.unit)

    def recorded(self, effort: float) -> str:
        """An actual effort, without its unit: "2,905"."""
        return wording.recorded(effort * self.factor)

    def heading(self, title: str) -> str:
        return f"{title} ({self.unit})" if self.unit else title
