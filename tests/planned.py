"""Made-up histories and estimates for the tests of planning."""

from dataclasses import replace
from functools import cache

import numpy as np

from effortdesk.estimate.model import fit
from effortdesk.history.columns import Column, Kind, Role
from tests.made_up import made_up_history

PROJECT = {"Size": 300, "Type": "Web", "Complexity": "Medium", "Experience": 4, "Office": True}


def with_column(history, column, values):
    return replace(
        history, frame=history.frame.assign(**{column.name: values}), columns=(*history.columns, column)
    )


def with_unit(history, name, unit):
    return replace(
        history, columns=tuple(replace(c, unit=unit) if c.name == name else c for c in history.columns)
    )


def timed_history(count=40, seed=0, noise=0.2):
    """Months are 0.25 x hours^0.4."""
    history = made_up_history(count, seed)
    pace = np.exp(np.random.default_rng(seed + 1000).normal(0, noise, count))
    months = 0.25 * history.frame["Effort"] ** 0.4 * pace
    return with_column(history, Column("Months", Kind.NUMBER, Role.DURATION, "months"), months)


def with_screens(history):
    """Screens measure the size again."""
    noise = np.exp(np.random.default_rng(5).normal(0, 0.1, len(history)))
    return with_column(history, Column("Screens", Kind.NUMBER), history.frame["Size"] / 10 * noise)


def estimate_from(history, **changes):
    return fit(history, "atlm").estimate(PROJECT | changes)


@cache
def usual_estimate():
    return estimate_from(timed_history())
