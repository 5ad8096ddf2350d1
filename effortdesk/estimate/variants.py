"""Versions of a project with one input changed, and the columns that measure the same thing moved with it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from effortdesk.arrays import Floats, Mask
from effortdesk.history.columns import Kind
from effortdesk.methods.encoding import typical_values
from effortdesk.methods.training import Projects, Training

# Two amounts measure the same thing when their logs correlate this well, over at least this many projects.
_SAME_THING = 0.6
_LEAST_PAIRS = 5
_MOST_ROWS = 2000


@dataclass(frozen=True, eq=False)
class Variants:
    """`slopes[j, c]` is the power of column j's ratio by which column c follows it; 0 if it does not.

    `low`, `typical` and `high` are each column's least, median or commonest, and greatest value.
    """

    slopes: Floats
    low: Floats
    typical: Floats
    high: Floats

    @classmethod
    def learn(cls, training: Training) -> "Variants":
        values = training.values
        low = np.fmin.reduce(values, axis=0, initial=np.nan)
        high = np.fmax.reduce(values, axis=0, initial=np.nan)
        amounts = np.array([column.kind is Kind.NUMBER for column in training.columns], dtype=bool) & (
            low >= 0
        )
        slopes = _slopes(values[:: len(values) // _MOST_ROWS + 1], amounts)
        return cls(slopes, low, typical_values(training), high)

    def companions(self, column: int) -> list[int]:
        return np.flatnonzero(self.slopes[column]).tolist()

    def moved(self, projects: Projects, column: int, to: Floats, hold: Mask | None = None) -> Projects:
        """One project for each value in `to`, from one project or as many. Columns in `hold` stay put."""
        values = np.array(np.broadcast_to(projects.values, (len(to), projects.values.shape[1])))
        start = values[:, column]
        ratio = np.divide(to, start, out=np.ones(len(to)), where=(start > 0) & (to > 0))
        values *= ratio[:, None] ** (self.slopes[column] if hold is None else self.slopes[column] * ~hold)
        values[:, column] = to
        return Projects(values, np.broadcast_to(projects.when, len(to)))


def like(project: Projects, values: Floats) -> Projects:
    """Projects with these values, and the date of `project`."""
    return Projects(values, np.repeat(project.when, len(values)))


def _slopes(values: Floats, amounts: Mask) -> Floats:
    logs = pd.DataFrame(np.log(np.where(amounts & (values > 0), values, np.nan)))
    correlation, spread = logs.corr(min_periods=_LEAST_PAIRS).to_numpy(), logs.std().to_numpy()
    # Among few projects unrelated columns correlate by chance, so the bar is two standard errors at least.
    bar = max(_SAME_THING, np.tanh(2 / np.sqrt(max(len(values) - 3, 1))))
    follows = (correlation >= bar) & ~np.eye(len(spread), dtype=bool)
    return np.divide(correlation * spread, spread[:, None], out=np.zeros(follows.shape), where=follows)
