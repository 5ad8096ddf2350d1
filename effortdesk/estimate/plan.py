"""What a manager decides after the estimate. Efforts are in the history's unit, and shares from 0 to 1."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from numbers import Real
from typing import Any

import numpy as np

from effortdesk.errors import EffortDeskError, unknown_name
from effortdesk.estimate.planning.checks import MONTHS, check_day, check_items, check_number
from effortdesk.estimate.project import Value
from effortdesk.history.units import EFFORT_UNITS
from effortdesk.methods.cocomo.tables import WATERFALL_PHASES

RATE_UNITS = {"hours": "an hour", "person-days": "a day", "person-months": "a month"}


@dataclass(frozen=True)
class StaffRole:
    """A role's `share` of the effort. A rate that is not given is the plan's own."""

    name: str
    share: float = 1.0
    rate: float | None = None
    selling_rate: float | None = None

    def __post_init__(self) -> None:
        check_number(self, "share", f"The share of {self.name}", "above 0", required=True)
        check_number(self, "rate", f"The cost rate of {self.name}", "0 or more")
        check_number(self, "selling_rate", f"The selling rate of {self.name}", "0 or more")


@dataclass(frozen=True)
class FixedCost:
    name: str
    amount: float = 0.0

    def __post_init__(self) -> None:
        check_number(self, "amount", f"The cost of {self.name}", "0 or more", required=True)


@dataclass(frozen=True)
class Adjustment:
    """Effort that the history does not know of. A saving is negative."""

    name: str
    effort: float = 0.0

    def __post_init__(self) -> None:
        check_number(self, "effort", f"The effort of {self.name}", required=True)


@dataclass(frozen=True)
class Risk:
    """An event that adds `impact` to the effort if it happens."""

    name: str
    probability: float = 0.5
    impact: float = 0.0

    def __post_init__(self) -> None:
        check_number(self, "probability", f"The chance of {self.name}", "from 0% to 100%", required=True)
        check_number(self, "impact", f"The impact of {self.name}", required=True)


@dataclass(frozen=True)
class Phase:
    """Shares of the effort and of the calendar time. Each is scaled to add up to 1 over the phases."""

    name: str
    effort: float = 0.1
    time: float = 0.1

    def __post_init__(self) -> None:
        check_number(self, "effort", f"The share of effort in {self.name}", "0 or more", required=True)
        check_number(self, "time", f"The share of time in {self.name}", "above 0", required=True)


@dataclass(frozen=True)
class Scenario:
    """The project with some fields changed, by heading. None makes a field unknown."""

    name: str
    changes: dict[str, Value | None] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not isinstance(self.changes, Mapping):
            raise EffortDeskError(f'Give the changes of {self.name} by heading, such as {{"Size": 200}}.')


def _usual_phases() -> tuple[Phase, ...]:
    """COCOMO 81's phases for a medium project. A history's effort is taken to cover requirements too."""
    phases = WATERFALL_PHASES["semidetached_32kloc"]
    shares = np.array([(phase.effort, phase.schedule) for phase in phases])
    # Rounding the running totals gives whole percentages that still add up to 100.
    percents = np.diff(np.round(100 * shares.cumsum(axis=0) / shares.sum(axis=0)), axis=0, prepend=0)
    return tuple(Phase(phase.name, *(whole / 100)) for phase, whole in zip(phases, percents, strict=True))


USUAL_PHASES = _usual_phases()


@dataclass(frozen=True)
class Plan:
    """`effort_unit` is the unit to show effort in; None is the history's own.

    `rate` is what one `rate_unit` of work costs, and `selling_rate` what it sells for. `margin` is the share
    of the price to keep. `budget` is money and `effort_budget` effort. `deadline` is a date, or months from
    the start. Dates are ISO text. `committed` is the effort that the manager stands behind.
    """

    confidence: float = 0.8
    effort_unit: str | None = None
    currency: str = ""
    rate: float | None = None
    selling_rate: float | None = None
    rate_unit: str = "hours"
    roles: tuple[StaffRole, ...] = ()
    fixed_costs: tuple[FixedCost, ...] = ()
    margin: float | None = None
    price: float | None = None
    budget: float | None = None
    effort_budget: float | None = None
    start: str | None = None
    deadline: float | str | None = None
    adjustments: tuple[Adjustment, ...] = ()
    risks: tuple[Risk, ...] = ()
    committed: float | None = None
    phases: tuple[Phase, ...] = USUAL_PHASES
    scenarios: tuple[Scenario, ...] = ()

    def __post_init__(self) -> None:
        check_number(self, "confidence", "The confidence", "from 1% to 99%", required=True)
        check_number(self, "margin", "The margin", "from 0% to 99%")
        check_number(self, "rate", "The cost rate", "above 0")
        check_number(self, "selling_rate", "The selling rate", "above 0")
        check_number(self, "price", "The price", "above 0")
        check_number(self, "budget", "The budget", "above 0")
        check_number(self, "effort_budget", "The effort budget", "above 0")
        check_number(self, "committed", "The committed effort", "above 0")
        if self.effort_unit is not None and self.effort_unit not in EFFORT_UNITS:
            raise unknown_name("effort unit", self.effort_unit, EFFORT_UNITS)
        if self.rate_unit not in RATE_UNITS:
            raise unknown_name("rate unit", self.rate_unit, RATE_UNITS)
        self._check_dates()
        if isinstance(self.fixed_costs, Real):
            object.__setattr__(self, "fixed_costs", [("Fixed costs", self.fixed_costs)])
        for name, kind in LISTS.items():
            check_items(self, name, kind)
        if not any(phase.effort for phase in self.phases):
            raise EffortDeskError("The phases hold no effort. Keep at least one with a share above 0.")

    def _check_dates(self) -> None:
        check_day(self, "start", "The start")
        if isinstance(self.deadline, Real):
            check_number(self, "deadline", "The deadline", MONTHS)
            return
        check_day(self, "deadline", "The deadline")
        if self.start and isinstance(self.deadline, str) and self.deadline <= self.start:
            raise EffortDeskError(f"The deadline, {self.deadline}, must come after the start, {self.start}.")

    def for_next_project(self) -> "Plan":
        """The company's way of working, without what belongs to one project."""
        kept = (
            "confidence",
            "effort_unit",
            "currency",
            "rate",
            "selling_rate",
            "rate_unit",
            "roles",
            "margin",
            "phases",
        )
        return Plan(**{name: getattr(self, name) for name in kept})

    def changed(self, **changes: Any) -> "Plan":
        known = [part.name for part in fields(self)]
        if unknown := [name for name in changes if name not in known]:
            raise unknown_name("plan setting", unknown[0], known)
        return replace(self, **changes)


LISTS: dict[str, type] = {
    "roles": StaffRole,
    "fixed_costs": FixedCost,
    "adjustments": Adjustment,
    "risks": Risk,
    "phases": Phase,
    "scenarios": Scenario,
}
