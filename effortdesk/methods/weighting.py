"""Column weights for the methods that estimate from neighbours: equal, set by the user, or searched."""

from collections.abc import Callable

import numpy as np

from effortdesk.arrays import Floats, Indices
from effortdesk.errors import EffortDeskError, unknown_name
from effortdesk.methods.contract import Run
from effortdesk.methods.training import Training
from effortdesk.parameters import Choice, ColumnWeights, Parameter, Settings
from effortdesk.scoring.scores import LOSSES
from effortdesk.search.driver import Problem, minimise, search_parameters

# A search compares every target with every base project in every column. Past these sizes it works on a
# seeded sample, so that its time and memory stop growing with the history.
MOST_TARGETS = 500
MOST_BASE = 1000
_MOST_DIFFERENCES = 10_000_000

HeldOut = Callable[[Indices, Indices], Callable[[Floats], Floats]]
"""Given target rows and base rows, a function from weights (m, d) to the targets' estimates (m, targets).

A row may be in both, and must then not be its own neighbour.
"""


def weighting_parameters() -> tuple[Parameter, ...]:
    searched: dict[str, tuple[object, ...]] = {"weighting": ("search",)}
    return (
        Choice(
            "weighting",
            "Column weights",
            "How much each column counts when projects are compared.",
            "equal",
            {"equal": "Equal", "user": "Set by you", "search": "Searched"},
        ),
        ColumnWeights(
            "weights",
            "Weights",
            "A column that is not named has weight 1.",
            {},
            when={"weighting": ("user",)},
        ),
        Choice(
            "score",
            "Error to minimise",
            "What the search makes small, estimating each past project from the others.",
            "mmre",
            {name: f"{score.label} ({score.technical})" for name, score in LOSSES.items()},
            when=searched,
        ),
        *search_parameters(searched),
    )


def choose_weights(training: Training, settings: Settings, run: Run, held_out: HeldOut) -> Floats:
    """A weight for each column of `training`: none negative, and not all 0."""
    equal = np.ones(len(training.columns))
    if settings["weighting"] == "user":
        return _users_weights(training, settings["weights"])
    if settings["weighting"] == "equal" or not len(equal) or len(training) < 2:
        return equal

    targets, base = search_rows(training, run.rng)
    estimates, actual, score = held_out(targets, base), training.effort[targets], LOSSES[settings["score"]]

    def fitness(weights: Floats) -> Floats:
        run.monitor.check()
        # With no weight at all every project is equally near, and the order of the rows would decide.
        if np.count_nonzero(weights) < weights.size:
            weights = np.where(weights.any(axis=1, keepdims=True), weights, equal)
        return score.compute(actual, estimates(weights))

    label = f"{score.technical} on training rows"
    problem = Problem(
        fitness, 0 * equal, equal, "Searching for column weights", label, columns=training.names
    )
    weights = minimise(problem, settings, run.rng, run.monitor).point
    return weights if weights.any() else equal


def search_rows(training: Training, rng: np.random.Generator) -> tuple[Indices, Indices]:
    """The rows to estimate in a search, and the rows to estimate them from."""

    def at_most(rows: Indices, count: int) -> Indices:
        return rows if len(rows) <= count else np.sort(rng.choice(rows, count, replace=False))

    targets = base = np.arange(len(training))
    if training.tuning is not None and 0 < training.tuning.sum() < len(training):
        targets, base = targets[training.tuning], base[~training.tuning]
    base = at_most(base, MOST_BASE)
    room = _MOST_DIFFERENCES // (len(base) * max(len(training.columns), 1))
    return at_most(targets, min(MOST_TARGETS, max(room, 20))), base


def _users_weights(training: Training, given: dict[str, float]) -> Floats:
    for name in given:
        if name not in training.names:
            raise unknown_name("input column", name, training.names)
    weights = np.array([given.get(name, 1.0) for name in training.names])
    if len(weights) and not weights.any():
        raise EffortDeskError("Every column has weight 0, so projects cannot be compared. Raise one weight.")
    return weights
