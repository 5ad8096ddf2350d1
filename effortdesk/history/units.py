"""Units of effort, size and duration. An unknown unit is None or any other text, and converts to nothing."""

from dataclasses import dataclass

EFFORT_UNITS = ("hours", "person-days", "person-weeks", "person-months", "person-years", "thousand hours")
SIZE_UNITS = ("function points", "story points", "use case points", "KLOC", "LOC")
DURATION_UNITS = ("days", "weeks", "months", "years")

DAYS_PER_MONTH = 365.25 / 12
MONTHS_IN = {"days": 1 / DAYS_PER_MONTH, "weeks": 7 / DAYS_PER_MONTH, "months": 1.0, "years": 12.0}
KLOC_IN = {"KLOC": 1.0, "LOC": 0.001}


@dataclass(frozen=True)
class WorkTime:
    """The length of a working day and month. 152 hours is COCOMO's person-month."""

    hours_per_day: float = 8.0
    hours_per_month: float = 152.0

    def hours_in(self, unit: str | None) -> float | None:
        """Hours in one of an effort unit, or None for money and unknown units."""
        day, month = self.hours_per_day, self.hours_per_month
        return dict(zip(EFFORT_UNITS, (1.0, day, 5 * day, month, 12 * month, 1000.0), strict=True)).get(
            unit or ""
        )
