"""Grey relational analysis (Deng, 1982), as applied to effort in the 2017 paper on Kemerer's projects."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from effortdesk.arrays import Floats, Indices, Mask
from effortdesk.methods.analogy.distance import take_nearest
from effortdesk.methods.contract import Fitted, Method, Neighbours, Run, similarity
from effortdesk.methods.encoding import MinMax, known_values
from effortdesk.methods.training import UNSEEN, Projects, Training
from effortdesk.methods.weighting import choose_weights, weighting_parameters
from effortdesk.parameters import Choice, Integer, Real, Settings

# Differences worked on at a time: few enough to stay in the CPU's cache.
_CELLS_A_BLOCK = 300_000
_SINGLE_PRECISION_FROM = 1000
_USUAL_DIFFERENCE = 1 / 3  # between two values spread evenly over a column's range
_FURTHEST = 1e9  # in ranges of the history; beyond it every past project is equally far


@dataclass(frozen=True, eq=False)
class Series:
    """The past projects, scaled, as `values` (d, n), with each column's `least` and `most`.

    A gap should neither attract nor repel. A number's holds the median, and is never nearer than its entry in
    `floor`, the column's mean deviation. A category's differs from every category.
    """

    values: Floats
    floor: Floats | None
    categorical: Mask
    least: Floats
    most: Floats

    @classmethod
    def of(cls, scaled: Floats, categorical: Mask, precision: type) -> "Series":
        values: Floats = np.array(scaled.T, precision, order="C")
        gaps = np.isnan(values)
        floor = np.zeros_like(values)
        for j, known in enumerate(known_values(scaled)):
            if categorical[j] or not len(known):
                values[j, gaps[j]] = UNSEEN - 1
            elif gaps[j].any():
                values[j, gaps[j]] = middle = np.median(known)
                floor[j, gaps[j]] = np.abs(known - middle).mean()
        return cls(
            values, floor if floor.any() else None, categorical, values.min(axis=1), values.max(axis=1)
        )

    def closeness(self, targets: Floats, distinguishing: float) -> Floats:
        """1 / (D + z Dmax) for each column, target and past project, (d, t, n); 0 where a target is unknown.

        The coefficient's numerator is the same in all of a target's comparisons, so no estimate needs it.
        """
        known = ~np.isnan(targets)
        points = np.where(known, targets, 0).astype(self.values.dtype)
        span = np.where(self.categorical, 1, _widened(points)[1])
        furthest = np.minimum(np.maximum(points - self.least, self.most - points) / span, 1)
        greatest = (known * furthest).max(axis=1, initial=0, keepdims=True)
        offset = distinguishing * np.where(greatest > 0, greatest, 1) * span

        cells = points.T[:, :, None] - self.values[:, None, :]
        np.abs(cells, out=cells)
        for j in np.flatnonzero(self.categorical):
            cells[j] = cells[j] > 0
        if self.floor is not None:
            np.maximum(cells, self.floor[:, None, :], out=cells)
        cells += offset.T[:, :, None]
        return np.divide((known * span).T[:, :, None], cells, out=cells)


@dataclass(frozen=True, eq=False)
class Analysis:
    """One new project against n past ones, in the order of the Training.

    `coefficients` is (n, d), with NaN in a column that is not compared. `order` holds the rows from the
    highest grade down, and `shares` the weights of its first k in the estimate.
    """

    coefficients: Floats
    grades: Floats
    order: Indices
    shares: Floats


@dataclass(frozen=True, eq=False)
class Grey(Fitted):
    """Only the `compared` columns take part."""

    training: Training
    min_max: MinMax
    series: Series
    compared: Mask
    weights: Floats
    distinguishing: float
    k: int
    smaller_is_better: bool

    def predict(self, projects: Projects) -> Floats:
        scaled, effort = self._scaled(projects.values), self.training.effort
        # With nothing to compare on, every project has the same grade: the first k would be an arbitrary few.
        estimates = np.full(len(projects), np.median(effort))
        for block in _blocks(np.flatnonzero(~np.isnan(scaled) @ self.weights > 0), self.series):
            closeness = self.series.closeness(scaled[block], self.distinguishing)
            estimates[block] = _estimate(self.weights[None], closeness, effort, self.k)[0]
        return estimates

    def normalised(self, project: Projects) -> Floats:
        """The paper's first table, (1 + n, d), with the new project first. Categories and gaps are NaN."""
        scaled = self._scaled(np.concatenate([project.values, self.training.values]))
        low, span = _widened(scaled[0])
        larger = np.where(self.series.categorical, np.nan, (scaled - low) / span)
        return 1 - larger if self.smaller_is_better else larger

    def analyse(self, project: Projects) -> Analysis:
        scaled = self._scaled(project.values)
        known = ~np.isnan(scaled[0])
        closeness = self.series.closeness(scaled, self.distinguishing)[:, 0]
        # The greatest closeness is 1 / (Dmin + z Dmax), so dividing by it gives the paper's coefficient.
        coefficients = closeness / (closeness.max(initial=0) or 1)
        weight = known @ self.weights
        grades = self.weights.astype(closeness.dtype) @ coefficients / (weight or 1)
        order = np.argsort(-grades, kind="stable")
        top = grades[order[: self.k if weight else 0]]
        coefficients[~known] = np.nan
        return Analysis(coefficients.T, grades, order, top / (top.sum() or 1))

    def neighbours(self, project: Projects, count: int) -> Neighbours:
        analysis = self.analyse(project)
        rows = analysis.order[: max(count, self.k)]
        # Even unrelated projects have grades near 0.6, so similarity measures a grade against the usual one.
        known = ~np.isnan(analysis.coefficients[0]) @ self.weights / (self.weights.sum() or 1)
        shortfall = np.maximum(1 - analysis.grades, 0)
        apart = known * shortfall[rows] / (shortfall.mean() or 1) + 1 - known
        # Grades are relative: the nearest project earns a high one however far beyond them all this one lies.
        beyond = np.where(self.series.categorical, 0, _widened(self._scaled(project.values)[0])[1] - 1)
        apart += beyond @ self.weights / (self.weights.sum() or 1) / _USUAL_DIFFERENCE
        return Neighbours(rows, similarity(apart), self.training.effort[rows], len(analysis.shares))

    @property
    def relevance(self) -> Floats:
        return self.weights

    def _scaled(self, values: Floats) -> Floats:
        return np.where(self.compared, np.clip(self.min_max(values), -_FURTHEST, _FURTHEST), np.nan)


def _widened(scaled: Floats) -> tuple[Floats, Floats]:
    """The start and length of each column's range once it takes in the new project, as the paper's does."""
    low = np.fmin(scaled, 0)
    return low, np.fmax(scaled, 1) - low


def _blocks(rows: Indices, series: Series) -> list[Indices]:
    step = max(1, _CELLS_A_BLOCK // max(series.values.size, 1))
    return [rows[start : start + step] for start in range(0, len(rows), step)]


def _estimate(
    weights: Floats, closeness: Floats, effort: Floats, k: int, itself: tuple[Indices, ...] | None = None
) -> Floats:
    """The grade-weighted mean effort of the top k, (m, t), for weights (m, d). `itself` are pairs to skip."""
    columns, targets, base = closeness.shape
    negated = (-weights.astype(closeness.dtype) @ closeness.reshape(columns, -1)).reshape(-1, targets, base)
    if itself:
        negated[:, itself[0], itself[1]] = 0
    rows, grades = take_nearest(negated, min(k, base))
    total = grades.sum(axis=0, dtype=float)
    return np.divide(
        (grades * effort[rows]).sum(axis=0), total, out=np.full(total.shape, effort.mean()), where=total < 0
    )


def learn(training: Training, settings: Settings, run: Run) -> Grey:
    min_max = MinMax.learn(training.values, training.categorical)
    scaled = min_max(training.values)
    compared = np.array([len(known) > 0 for known in known_values(scaled)], dtype=bool)

    def held_out(targets: Indices, base: Indices) -> Callable[[Floats], Floats]:
        others, effort = Series.of(scaled[base], training.categorical, np.float32), training.effort[base]
        blocks = []
        for block in _blocks(targets, others):
            run.monitor.check()
            closeness = others.closeness(scaled[block], settings["distinguishing"])
            blocks.append((closeness, np.nonzero(block[:, None] == base)))

        def estimates(weights: Floats) -> Floats:
            found = []
            for closeness, itself in blocks:
                run.monitor.check()
                found.append(_estimate(weights, closeness, effort, settings["k"], itself))
            return np.concatenate(found, axis=1)

        return estimates

    weights = choose_weights(training, settings, run, held_out)
    if settings["weighting"] == "user":
        compared &= weights > 0  # a column that is turned off must not set Dmax either
    precision = np.float32 if len(training) >= _SINGLE_PRECISION_FROM else np.float64
    return Grey(
        training,
        min_max,
        Series.of(scaled, training.categorical, precision),
        compared,
        weights / (weights.max(initial=0) or 1),
        settings["distinguishing"],
        settings["k"],
        settings["normalisation"] == "smaller-the-better",
    )


METHODS = (
    Method(
        "gra",
        "Grey relational analysis",
        "Analogy",
        "Grades every past project by its likeness to yours, and averages the top five.",
        learn,
        (
            Integer("k", "Analogues", "How many of the top-graded projects make the estimate.", 5, 1, 100),
            Real(
                "distinguishing",
                "Distinguishing coefficient",
                "Lower values reward a close match in one column more.",
                0.5,
                0.001,
                1,
            ),
            Choice(
                "normalisation",
                "Normalisation",
                "Which end of each column is 1. It changes the table of normalised values, and no estimate.",
                "larger-the-better",
                {"larger-the-better": "Larger the better", "smaller-the-better": "Smaller the better"},
            ),
            *weighting_parameters(),
        ),
        published={},
    ),
)
