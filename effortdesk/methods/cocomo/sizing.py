"""From a history's units to those of the published models: KLOC in, person-months out."""

from dataclasses import dataclass

import numpy as np

from effortdesk import wording
from effortdesk.arrays import Floats
from effortdesk.history.columns import Kind, Role
from effortdesk.history.units import KLOC_IN
from effortdesk.methods.cocomo.tables import LINES_PER_POINT
from effortdesk.methods.encoding import positive
from effortdesk.methods.training import Training
from effortdesk.parameters import Choice, Real, Settings

POINTS = "function points"
SIZING_PARAMETERS = (
    Choice(
        "language",
        "Language",
        "Turns function points into lines of code, where the history has no lines of its own.",
        "other",
        {"other": "By the ratio below"}
        | {name.lower(): f"{name} ({lines})" for name, lines in LINES_PER_POINT.items()},
    ),
    Real(
        "lines_per_point",
        "Lines per function point",
        "53 for Java, 55 for C++, 128 for C.",
        float(LINES_PER_POINT["Java"]),
        1,
        1000,
        when={"language": ("other",)},
    ),
)
_LINES = {name.lower(): lines for name, lines in LINES_PER_POINT.items()}
# The size taken when neither the project nor any history gives one.
_GUESSED_KLOC = 20.0
_KLOC_LIMITS = 1e-6, 1e9
_ENOUGH_FOR_RATIO = 3


@dataclass(frozen=True, eq=False)
class Sizing:
    """A project's size is its lines of code if known, or else its function points x `lines_per_point`.

    `lines` and `points` are places among the inputs, or None. `typical` stands in for an unknown size.
    """

    lines: int | None
    kloc_in_unit: float
    points: int | None
    lines_per_point: float
    typical: float
    facts: tuple[tuple[str, str], ...]

    @classmethod
    def learn(cls, training: Training, settings: Settings) -> "Sizing":
        lines, points = _place(training, *KLOC_IN), _place(training, POINTS)
        unit = 1.0 if lines is None else KLOC_IN[str(training.columns[lines].unit)]
        kloc, counted = unit * positive(training.values, lines), positive(training.values, points)
        ratios = (1000 * kloc / counted)[~np.isnan(kloc + counted)]
        own = len(ratios) >= _ENOUGH_FOR_RATIO
        chosen = float(_LINES.get(settings["language"]) or settings["lines_per_point"])
        ratio = float(np.median(ratios)) if own else chosen

        sources = [] if lines is None else [training.names[lines]]
        if points is not None:
            basis = ", as in your history" if own else ""
            sources.append(f"{training.names[points]} at {wording.recorded(ratio)} lines a point{basis}")
        sizes = np.where(np.isnan(kloc), counted * ratio / 1000, kloc)
        typical = _GUESSED_KLOC if np.isnan(sizes).all() else float(np.nanmedian(sizes))
        return cls(lines, unit, points, ratio, typical, (("Size from", ", or else ".join(sources)),))

    def known(self, values: Floats) -> Floats:
        """Each project's KLOC, or NaN."""
        kloc = self.kloc_in_unit * positive(values, self.lines)
        backfired = positive(values, self.points) * (self.lines_per_point / 1000)
        return np.clip(np.where(np.isnan(kloc), backfired, kloc), *_KLOC_LIMITS)

    def kloc(self, values: Floats) -> Floats:
        return np.nan_to_num(self.known(values), nan=self.typical)


def _place(training: Training, *units: str) -> int | None:
    """The size column if it is in one of `units`, or else the first input that is."""
    places = [
        j for j, column in enumerate(training.columns) if column.kind is Kind.NUMBER and column.unit in units
    ]
    return min(places, key=lambda j: training.columns[j].role is not Role.SIZE, default=None)


def person_month(training: Training) -> float:
    """One person-month in the history's unit of effort, or NaN if that is no unit of time."""
    return training.work_time.hours_per_month / (training.work_time.hours_in(training.effort_unit) or np.nan)


def needs_lines_and_time(training: Training, settings: Settings) -> str | None:
    sizing = Sizing.learn(training, settings)
    if sizing.lines is None and sizing.points is None:
        need = "This method needs a size in lines of code (KLOC or LOC) or in function points"
        if training.size is None:
            return f"{need}, and the history has none. Give such a column the role Size, and set its unit."
        size = training.columns[training.size]
        if size.unit is None:
            return f'{need}, and the unit of "{size.name}" is not known. Set its unit.'
        return f'{need}, and "{size.name}" is in {size.unit}, which do not convert. Choose another method.'
    if np.isnan(person_month(training)):
        return (
            "This method gives person-months, so it needs effort in a unit of time, such as hours. "
            "Set the effort column's unit, or choose another method."
        )
    return None
