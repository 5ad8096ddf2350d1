"""The published constants of COCOMO 81, COCOMO II.2000 and IFPUG function points, from data/cocomo.json."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from effortdesk.arrays import Floats
from effortdesk.bundled import DATA

_TABLES = json.loads((DATA / "cocomo.json").read_text(encoding="utf-8"))
_81, _II = _TABLES["cocomo81"], _TABLES["cocomo2_2000"]

# A rating is held as its step from nominal.
RATINGS = dict(
    zip(
        range(-3, 4),
        ("Extra low", "Very low", "Low", "Nominal", "High", "Very high", "Extra high"),
        strict=True,
    )
)
_STEPS = {label.lower().replace(" ", "_"): step for step, label in RATINGS.items()}
# COCOMO II renamed four drivers. Its names are the ones used throughout.
RENAMED = {"VIRT": "PVOL", "AEXP": "APEX", "VEXP": "PLEX", "LEXP": "LTEX"}


@dataclass(frozen=True, eq=False)
class Scale:
    """One driver's value at each rating that is defined for it."""

    steps: Floats
    values: Floats

    @classmethod
    def of(cls, row: Mapping[str, float | None]) -> "Scale":
        return cls(
            *np.array([(_STEPS[name], value) for name, value in row.items() if value is not None], float).T
        )

    def at(self, steps: Floats) -> Floats:
        """An unknown rating is nominal, and one that is not defined takes the nearest that is."""
        return np.interp(np.where(np.isnan(steps), 0, steps), self.steps, self.values)

    def nearest_steps(self, values: Floats) -> Floats:
        """The rating whose value is nearest to each of `values`. Ties go to the one nearest nominal."""
        gaps = np.abs(values[:, None] - self.values) + 1e-9 * np.abs(self.steps)
        return np.where(np.isnan(values), np.nan, self.steps[gaps.argmin(axis=1)])


def _scales(table: Mapping[str, Mapping[str, Mapping[str, float | None]]]) -> dict[str, Scale]:
    return {RENAMED.get(code, code): Scale.of(row) for code, row in table["values"].items()}


MULTIPLIERS_81 = _scales(_81["effort_multipliers"])
SCALE_FACTORS = _scales(_II["scale_factors"])
POST_ARCHITECTURE = _scales(_II["post_architecture_multipliers"])
EARLY_DESIGN = _scales(_II["early_design_multipliers"])
SCALES_II = SCALE_FACTORS | POST_ARCHITECTURE | EARLY_DESIGN
SCHEDULE_PERCENT = Scale.of(_II["sced_percent"]["values"])

MODES = ("organic", "semidetached", "embedded")
# a, b, c and d in columns, a row for each mode: effort = a x KLOC^b, months = c x effort^d.
COEFFICIENTS_81: dict[str, Floats] = {
    level: np.array([[_81[level]["modes"][mode][name] for name in "abcd"] for mode in MODES])
    for level in ("basic", "intermediate")
}
A, B, C, D = (float(_II["constants"][name]) for name in "ABCD")
NOMINAL_SCALE_SUM = float(sum(scale.at(np.zeros(1))[0] for scale in SCALE_FACTORS.values()))


def schedule_exponent(scale_sum: float | Floats = NOMINAL_SCALE_SUM) -> float | Floats:
    """COCOMO II's D + 0.2 (E - B), given the sum of the five scale factors."""
    return D + 0.002 * scale_sum


def schedule_months(person_months: float, scale_sum: float = NOMINAL_SCALE_SUM) -> float:
    """COCOMO II's calendar months for an effort, with the schedule neither squeezed nor stretched."""
    return float(C * person_months ** schedule_exponent(scale_sum))


@dataclass(frozen=True)
class Phase:
    """A phase's effort and time as shares of the model's whole. An `extra` phase comes on top of it."""

    name: str
    effort: float
    schedule: float
    extra: bool = False


def _phases(
    table: Mapping[str, Mapping[str, float]], names: Mapping[str, str], *extra: str
) -> tuple[Phase, ...]:
    return tuple(
        Phase(name, table["effort"][key] / 100, table["schedule"][key] / 100, key in extra)
        for key, name in names.items()
    )


_WATERFALL = {
    "plans_requirements": "Plans and requirements",
    "product_design": "Product design",
    "detailed_design": "Detailed design",
    "code_unit_test": "Code and unit test",
    "integration_test": "Integration and test",
}
# By mode and size, as in "semidetached_32kloc".
WATERFALL_PHASES = {
    project: _phases(table, _WATERFALL, "plans_requirements")
    for project, table in _81["phase_percent"]["values"].items()
}

# The least and greatest ratio of actual to estimated effort at each stage of a project (McConnell, 2006).
CONE_OF_UNCERTAINTY: dict[str, tuple[float, float]] = {
    stage: (low, high) for stage, (low, high) in _TABLES["cone_of_uncertainty"]["values"].items()
}
LINES_PER_POINT: dict[str, int] = _TABLES["backfiring"]["cocomo2_2000_sloc_per_ufp"]["values"]
FUNCTION_POINT_WEIGHTS: dict[str, dict[str, int]] = _TABLES["ifpug"]["weights"]
# offset, a and b of person-months = offset + a x KLOC^b.
SIZE_MODELS: dict[str, tuple[float, float, float]] = {
    name: (model["offset"], model["a"], model["b"])
    for name, model in _TABLES["classic_models"].items()
    if name != "form"
}
