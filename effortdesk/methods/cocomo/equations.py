"""COCOMO's effort and schedule equations, for many projects at once."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from effortdesk.arrays import Floats, Mask
from effortdesk.methods.cocomo import tables
from effortdesk.methods.cocomo.drivers import Recognised
from effortdesk.methods.cocomo.glossary import DRIVERS
from effortdesk.methods.cocomo.tables import Scale

EDITION_81 = {"intermediate": "Intermediate", "basic": "Basic"}
EDITION_II = {"post-architecture": "Post-architecture", "early-design": "Early design"}
# The drivers that each level reads. Either level of COCOMO II takes the other's where its own are not rated.
SCALES: dict[str, Mapping[str, Scale]] = {"basic": {}, "intermediate": tables.MULTIPLIERS_81} | dict.fromkeys(
    EDITION_II, tables.SCALES_II
)


@dataclass(frozen=True, eq=False)
class Terms:
    """person-months = a x KLOC^b x the multipliers, and months = c x person-months^d. Each is (n,).

    `multipliers` and `scale_factors` hold the drivers that the history has: the rest are nominal.
    """

    kloc: Floats
    a: Floats
    b: Floats
    c: Floats
    d: Floats
    multipliers: Mapping[str, Floats]
    scale_factors: Mapping[str, Floats]

    @property
    def adjustment(self) -> Floats:
        """The product of the multipliers, which Boehm calls the effort adjustment factor."""
        return np.prod([np.ones(len(self.kloc)), *self.multipliers.values()], axis=0)

    @property
    def person_months(self) -> Floats:
        return self.a * self.kloc**self.b * self.adjustment

    @property
    def months(self) -> Floats:
        return self.c * self.person_months**self.d


def terms_81(level: str, mode: str, found: Recognised, values: Floats, kloc: Floats) -> Terms:
    """`mode` applies to projects that do not give their own."""
    modes = found.mode.steps(values) if found.mode else np.full(len(values), np.nan)
    a, b, c, d = tables.COEFFICIENTS_81[level][
        np.nan_to_num(modes, nan=tables.MODES.index(mode)).astype(int)
    ].T
    return Terms(kloc, a, b, c, d, _read(SCALES[level], found, values), {})


def terms_ii(level: str, found: Recognised, values: Floats, kloc: Floats) -> Terms:
    ones = np.ones(len(values))
    multipliers = _read(SCALES[level], found, values)
    factors = {code: multipliers.pop(code) for code in tables.SCALE_FACTORS if code in multipliers}
    absent = (scale.at(0 * ones) for code, scale in tables.SCALE_FACTORS.items() if code not in factors)
    scale_sum = np.sum([*factors.values(), *absent], axis=0)
    _count_once(multipliers, level, found, values)

    d = tables.schedule_exponent(scale_sum) * ones
    c = tables.C * ones
    if "SCED" in multipliers:
        # The schedule comes from the effort without SCED, and is then squeezed or stretched.
        share = tables.SCHEDULE_PERCENT.at(found.drivers["SCED"].steps(values)) / 100
        c = c * share / multipliers["SCED"] ** d
    return Terms(kloc, tables.A * ones, tables.B + 0.01 * scale_sum, c, d, multipliers, factors)


def _read(scales: Mapping[str, Scale], found: Recognised, values: Floats) -> dict[str, Floats]:
    return {
        code: found.drivers[code].on(scale, values) for code, scale in scales.items() if code in found.drivers
    }


def _count_once(multipliers: dict[str, Floats], level: str, found: Recognised, values: Floats) -> None:
    """Where a project rates both an early-design driver and its parts, keep the kind that `level` uses."""

    def rated(codes: list[str]) -> Mask | np.bool_:
        return ~np.isnan(values[:, [found.drivers[code].place for code in codes]]).all(axis=1)

    for code in list(multipliers):
        if parts := [part for part in DRIVERS[code].parts if part in multipliers]:
            kept, dropped = ([code], parts) if level == "early-design" else (parts, [code])
            for other in dropped:
                multipliers[other] = np.where(rated(kept), 1.0, multipliers[other])
