"""Scalings that several methods share. Each is learnt from training rows alone."""

from dataclasses import dataclass

import numpy as np

from effortdesk.arrays import Floats, Mask
from effortdesk.history.columns import Kind, Role
from effortdesk.methods.training import Training

_SKEWED = 1.0


def skewness(values: Floats) -> float:
    centred = values - values.mean()
    variance = np.mean(centred**2)
    return float(np.mean(centred**3) / variance**1.5) if variance > 0 else 0.0


def known_values(values: Floats) -> list[Floats]:
    """Each column of (n, d) without its gaps."""
    return [column[~np.isnan(column)] for column in values.T]


def positive(values: Floats, place: int | None) -> Floats:
    """One column of sizes. A size of 0 or less is unknown."""
    sizes = np.full(len(values), np.nan) if place is None else values[:, place]
    return np.where(sizes > 0, sizes, np.nan)


def typical_values(training: Training) -> Floats:
    """Each column's median, or its commonest category; NaN where the column is empty."""

    def typical(known: Floats, categorical: bool) -> float:
        if not len(known):
            return np.nan
        if not categorical:
            return float(np.median(known))
        codes, counts = np.unique(known, return_counts=True)
        return float(codes[counts.argmax()])

    return np.array(list(map(typical, known_values(training.values), training.categorical)))


@dataclass(frozen=True, eq=False)
class Logs:
    """Takes logs of size, of the team's own estimate and of other skewed amounts.

    A column with zeros is shifted by its least positive value first, so that the unit does not matter.
    """

    logged: Mask
    shift: Floats
    floor: Floats

    @classmethod
    def learn(cls, training: Training) -> "Logs":
        count = len(training.columns)
        logged, shift, floor = np.zeros(count, dtype=bool), np.zeros(count), np.ones(count)
        for j, (column, known) in enumerate(
            zip(training.columns, known_values(training.values), strict=True)
        ):
            if column.kind is not Kind.NUMBER or not len(known) or known.min() < 0 or known.max() == 0:
                continue
            logged[j] = column.role in (Role.SIZE, Role.OWN_ESTIMATE) or skewness(known) > _SKEWED
            least = known[known > 0].min()
            shift[j], floor[j] = (least, least) if known.min() == 0 else (0.0, least / 100)
        return cls(logged, shift, floor)

    def __call__(self, values: Floats) -> Floats:
        return np.where(self.logged, np.log(np.maximum(values + self.shift, self.floor)), values)


@dataclass(frozen=True, eq=False)
class MinMax:
    """Puts the training rows' least value at 0 and their greatest at 1. Category codes stay as they are."""

    low: Floats
    span: Floats

    @classmethod
    def learn(cls, values: Floats, categorical: Mask) -> "MinMax":
        low, high = np.fmin.reduce(values, axis=0), np.fmax.reduce(values, axis=0)
        # A column that never varies says nothing, so an infinite span sends all its values to 0.
        span = np.where(high > low, high - low, np.inf)
        return cls(np.where(categorical, 0.0, np.nan_to_num(low)), np.where(categorical, 1.0, span))

    def __call__(self, values: Floats) -> Floats:
        return (values - self.low) / self.span


@dataclass(frozen=True, eq=False)
class Design:
    """A matrix without gaps: the median for an unknown number, and a 0/1 column for each category seen.

    An unknown or unseen category takes each category's share of the training rows. `source` gives the input
    column behind each column of the matrix, and `level` its category's code, or NaN for a number.
    """

    source: np.ndarray
    level: Floats
    fill: Floats

    @classmethod
    def learn(cls, values: Floats, categorical: Mask) -> "Design":
        parts: list[tuple[int, float, float]] = []
        for j, known in enumerate(known_values(values)):
            codes, counts = np.unique(known, return_counts=True)
            if len(codes) > 1 and categorical[j]:
                parts += [(j, code, count / len(known)) for code, count in zip(codes, counts, strict=True)]
            elif len(codes) > 1:
                parts.append((j, np.nan, float(np.median(known))))
        source, level, fill = np.array(parts).reshape(-1, 3).T
        return cls(source.astype(np.intp), level, fill)

    def __call__(self, values: Floats) -> Floats:
        cells = values[:, self.source]
        matrix = np.where(np.isnan(cells), self.fill, cells)
        for j in np.unique(self.source[~np.isnan(self.level)]):
            group = self.source == j
            matches = cells[:, group] == self.level[group]
            matrix[:, group] = np.where(matches.any(axis=1, keepdims=True), matches, self.fill[group])
        return matrix
