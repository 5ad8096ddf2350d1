"""A history with no projects, whose columns make the form for an uncalibrated COCOMO II estimate."""

import pandas as pd

from effortdesk.history.columns import Column, Kind, Role
from effortdesk.history.table import History
from effortdesk.methods.cocomo import tables
from effortdesk.methods.cocomo.glossary import DRIVERS
from effortdesk.methods.cocomo.sizing import POINTS

_SIZE_HELP = "Thousands of lines of code to be written. Leave it unknown to size by function points instead."
_POINTS_HELP = "Unadjusted function points. They are used when the lines of code are unknown."


def blank_history(early_design: bool = False) -> History:
    """`early_design` asks for seven broad effort drivers in place of the seventeen detailed ones."""
    scales = tables.SCALE_FACTORS | (tables.EARLY_DESIGN if early_design else tables.POST_ARCHITECTURE)
    ratings = [
        Column(
            DRIVERS[code].name,
            Kind.RATING,
            levels=tuple(tables.RATINGS[int(step)] for step in scale.steps),
            help=DRIVERS[code].help,
        )
        for code, scale in scales.items()
    ]
    columns = (
        Column("Project", Kind.TEXT, Role.NAME),
        Column("Size (KLOC)", Kind.NUMBER, Role.SIZE, "KLOC", help=_SIZE_HELP),
        Column("Function points", Kind.NUMBER, unit=POINTS, help=_POINTS_HELP),
        *ratings,
        Column("Effort", Kind.NUMBER, Role.EFFORT, "person-months"),
    )
    empty = {
        column.name: pd.Series(dtype=float if column.kind is Kind.NUMBER else "str") for column in columns
    }
    return History(pd.DataFrame(empty), columns)
