"""Runs any optimizer within a budget of evaluations, with progress and cancelling."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from effortdesk.arrays import Floats
from effortdesk.parameters import Choice, Integer, Parameter, Settings
from effortdesk.progress import UNWATCHED, Monitor, Step
from effortdesk.search.optimizer import Search
from effortdesk.search.registry import OPTIMIZERS


def search_parameters(when: dict[str, tuple[object, ...]]) -> tuple[Parameter, ...]:
    """The settings that `minimise` reads, for a tunable method to declare. `when` says when it searches."""
    labels = {name: optimizer.label for name, optimizer in OPTIMIZERS.items()}
    declared = {each.name: each for optimizer in OPTIMIZERS.values() for each in optimizer.parameters}

    def users(parameter: Parameter) -> tuple[str, ...]:
        return tuple(name for name, optimizer in OPTIMIZERS.items() if parameter in optimizer.parameters)

    return (
        Choice("optimizer", "Optimizer", "The algorithm that searches.", "grey-wolf", labels, when=when),
        Integer("population", "Population", "Candidates tried in each iteration.", 8, 4, 1000, when=when),
        Integer(
            "iterations", "Iterations", "More search longer, and may fit noise.", 200, 1, 100_000, when=when
        ),
        *(replace(each, when={**when, "optimizer": users(each)}) for each in declared.values()),
    )


@dataclass(frozen=True)
class Problem:
    """Minimise `fitness`, which takes points (m, d) to scores (m,), between `low` and `high`, each (d,).

    `start` is a known good point to put in the first population. Where the coordinates are column weights,
    `columns` names them, and the best point is reported with each step.
    """

    fitness: Callable[[Floats], Floats]
    low: Floats
    high: Floats
    stage: str = "Searching"
    score: str = "Error"
    start: Floats | None = None
    columns: Sequence[str] = ()


@dataclass(frozen=True, eq=False)
class Found:
    """The best point, its score, and the best score after each iteration."""

    point: Floats
    score: float
    curve: Floats


def minimise(
    problem: Problem, settings: Settings, rng: np.random.Generator, monitor: Monitor = UNWATCHED
) -> Found:
    """Spend exactly population x iterations evaluations, however many the optimizer asks for at a time."""
    population, iterations = settings["population"], settings["iterations"]
    budget = population * iterations
    search = Search(problem.low, problem.high, population, rng, settings)
    points = search.scatter(population)
    if problem.start is not None:
        points[0] = problem.start

    steps = weights = None
    best_point, best = points[0].copy(), np.inf
    used = 0
    curve: list[float] = []
    while True:
        points = points[: budget - used]
        # fmin turns a score that is not a number into the worst score.
        scores = np.fmin(problem.fitness(points), np.inf, dtype=float)
        used += len(points)
        search.spent = used / budget
        winner = scores.argmin()
        if scores[winner] < best:
            best_point, best = points[winner].copy(), float(scores[winner])
            weights = dict(zip(problem.columns, best_point.tolist(), strict=False)) or None

        monitor.check()
        while len(curve) < used // population:
            curve.append(best)
            mean = sum(scores.tolist()) / len(scores)
            monitor.report(Step(problem.stage, len(curve), iterations, best, mean, problem.score, weights))
        if used == budget:
            return Found(best_point, best, np.array(curve))

        if steps is None:
            steps = OPTIMIZERS[settings["optimizer"]].steps(search, points, scores)
            points = next(steps)
        else:
            points = steps.send(scores)
