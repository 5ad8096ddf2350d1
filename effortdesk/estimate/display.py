"""Effort in the unit that the reader asked for."""

from dataclasses import dataclass

from effortdesk import wording
from effortdesk.history.table import History


@dataclass(frozen=True)
class Shown:
    """An effort in the history's unit, times `factor`, is in `unit`."""

    unit: str | None
    factor: float = 1.0

    @classmethod
    def of(cls, history: History, wanted: str | None = None) -> "Shown":
        """In `wanted` if the history's unit converts to it, and otherwise as recorded."""
        have, want = (history.work_time.hours_in(unit) for unit in (history.effort_unit, wanted))
        return cls(wanted, have / want) if have and want else cls(history.effort_unit)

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
