"""Estimation by analogy: find the nearest past projects, adapt their efforts, and combine them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from effortdesk import wording
from effortdesk.arrays import Floats, Indices, Mask
from effortdesk.methods.analogy.adaptation import Adaptation
from effortdesk.methods.analogy.distance import Metric, take_nearest
from effortdesk.methods.analogy.held_out import HeldOut
from effortdesk.methods.analogy.solution import solve
from effortdesk.methods.contract import Fitted, Neighbours, Run, similarity
from effortdesk.methods.encoding import Logs, MinMax
from effortdesk.methods.training import Projects, Training
from effortdesk.methods.weighting import choose_weights, search_rows
from effortdesk.parameters import Settings

_PAIRS_A_BLOCK = 60_000
_TYPICAL_PAIRS_FROM = 60


@dataclass(frozen=True, eq=False)
class Analogy(Fitted):
    """`base` holds the training projects, scaled. `typical` is the mean distance between two of them."""

    logs: Logs | None
    min_max: MinMax
    base: Floats
    categorical: Mask
    metric: Metric
    k: int
    solution: str
    adaptation: Adaptation
    weights: Floats
    typical: float = 1.0

    def predict(self, projects: Projects) -> Floats:
        estimates = np.empty(len(projects))
        step = _PAIRS_A_BLOCK // len(self.base) + 1
        for start in range(0, len(projects), step):
            block = slice(start, start + step)
            values = projects.values[block]
            rows, totals = take_nearest(self._totals(values), min(self.k, len(self.base)))
            estimates[block] = self.combine(values, rows, totals)
        # With nothing to compare on, every project is equally near: the first k would be an arbitrary few.
        blank = (np.isnan(projects.values) | (self.weights == 0)).all(axis=1)
        return np.where(blank, np.median(self.adaptation.effort), estimates) if blank.any() else estimates

    def neighbours(self, project: Projects, count: int) -> Neighbours:
        rows, totals = take_nearest(self._totals(project.values), min(max(count, self.k), len(self.base)))
        known = self.weights @ ~np.isnan(project.values[0]) / (self.weights.sum() or 1)
        apart = known * self.metric.distance(totals[:, 0] / (known or 1)) / self.typical + max(1 - known, 0)
        adjusted = self.adaptation.adjusted(project.values, rows)[:, 0]
        used = min(1 if self.solution == "closest" else self.k, len(rows)) if known else 0
        return Neighbours(rows[:, 0], similarity(apart), adjusted, used)

    @property
    def relevance(self) -> Floats:
        return self.weights / self.weights.max(initial=np.finfo(float).tiny)

    @property
    def facts(self) -> tuple[tuple[str, str], ...]:
        adaptation = self.adaptation
        if adaptation.size_column is None:
            return (("Adjusted for size", "No"),)
        facts = [("Size exponent", wording.fixed(adaptation.exponent, 2))]
        if adaptation.trust < 1:
            facts.append(("Analogue's own productivity kept", wording.percent(adaptation.trust)))
        return tuple(facts)

    def _totals(self, values: Floats) -> Floats:
        scaled = self.min_max(self.logs(values) if self.logs else values)
        return self.metric.totals(self.metric.parts(scaled, self.base, self.categorical), self.weights[None])[
            0
        ]

    def combine(self, values: Floats, rows: Indices, totals: Floats) -> Floats:
        """Estimates of the projects with `values`, from their nearest training rows and their totals."""
        return solve(
            self.solution, self.adaptation.adjusted(values, rows), lambda: self.metric.similarity(totals)
        )


def learn(training: Training, settings: Settings, run: Run) -> Analogy:
    logs = Logs.learn(training) if settings["logs"] else None
    values = logs(training.values) if logs else training.values
    min_max = MinMax.learn(values, training.categorical)
    model = Analogy(
        logs,
        min_max,
        np.asfortranarray(min_max(values)),
        training.categorical,
        Metric.named(settings["similarity"], settings["power"]),
        settings["k"],
        settings["solution"],
        Adaptation.learn(settings["adaptation"], training, None),
        np.ones(len(training.columns)),
    )
    among_others = partial(HeldOut, model.base, model.categorical, model.metric, monitor=run.monitor)
    if settings["adaptation"] == "regression-to-mean" and len(training) > 1:
        targets, base = search_rows(training, run.rng)
        closest = among_others(1, targets, base).nearest(model.weights[None])[0][0, 0]
        model = replace(
            model, adaptation=Adaptation.learn("regression-to-mean", training, (targets, closest))
        )

    def held_out(targets: Indices, base: Indices) -> Callable[[Floats], Floats]:
        others, known = among_others(model.k, targets, base), training.values[targets]
        return lambda weights: model.combine(known, *others.nearest(weights))

    model = replace(model, weights=choose_weights(training, settings, run, held_out))
    return replace(model, typical=_typical_distance(model))


def _typical_distance(model: Analogy) -> float:
    some = model.base[:: -(-len(model.base) // _TYPICAL_PAIRS_FROM)]
    totals = model.metric.totals(model.metric.parts(some, some, model.categorical), model.weights[None])
    return float(model.metric.distance(totals).sum() / max(len(some) * (len(some) - 1), 1)) or 1.0
