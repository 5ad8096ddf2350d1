"""Races optimizers on one method's search, each with the same number of evaluations."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np
import pandas as pd

from effortdesk.arrays import Floats
from effortdesk.errors import EffortDeskError
from effortdesk.evaluation.backtest import seed_of
from effortdesk.evaluation.protocols import SEED
from effortdesk.evaluation.workers import run_jobs
from effortdesk.history.table import History
from effortdesk.methods.contract import Method
from effortdesk.methods.registry import METHODS, method_named
from effortdesk.methods.training import Training
from effortdesk.parameters import Integer, Settings
from effortdesk.progress import UNWATCHED, Monitor, Step
from effortdesk.search.registry import OPTIMIZERS
from effortdesk.wording import fixed

STAGE = "Racing optimizers"
RUNS = Integer(
    "runs", "Runs", "Each optimizer searches this often, from different random starts.", 10, 1, 100
)
CAUTION = (
    "This is the error on the projects that the search learnt from, not accuracy on new ones. "
    "Compare the methods to see that."
)


@dataclass(frozen=True, eq=False)
class Race:
    """`curves` holds, for each optimizer, the best `score` so far (runs, iterations) in its finished runs."""

    method: str
    score: str = ""
    curves: Mapping[str, Floats] = field(default_factory=dict)

    def band(self, optimizer: str) -> Floats:
        """The lower quartile, median and upper quartile over the runs, shape (3, iterations)."""
        return np.quantile(self.curves[optimizer], [0.25, 0.5, 0.75], axis=0)

    @property
    def scores(self) -> pd.DataFrame:
        """Where each optimizer's runs ended, lowest median first."""
        ends = {name: curves[:, -1] for name, curves in self.curves.items()}
        rows = [(OPTIMIZERS[name].label, np.median(e), e.min(), e.max(), len(e)) for name, e in ends.items()]
        frame = pd.DataFrame(rows, list(ends), ["label", "median", "best", "worst", "runs"])
        return frame.rename_axis("optimizer").sort_values("median", kind="stable")

    @property
    def table(self) -> list[list[str]]:
        """The scores as text, under their headings."""
        rows = self.scores.itertuples(index=False)
        texts = [
            [label, *(fixed(end, 0 if end >= 100 else 3) for end in ends), str(runs)]
            for label, *ends, runs in rows
        ]
        return [["Optimizer", "Median", "Best", "Worst", "Runs"], *texts]


def searches(method: Method, settings: Settings) -> bool:
    return any(one.name == "optimizer" and one.applies(settings) for one in method.parameters)


def searching_methods() -> list[Method]:
    """The methods that search as they stand, without those that differ from an earlier one only in how."""
    found: dict[object, Method] = {}
    for method in METHODS.values():
        if searches(method, method.settings()):
            found.setdefault((method.family, method.learn), method)
    return list(found.values())


def race(
    history: History,
    method: str = "gwo-abe",
    optimizers: Iterable[str] | None = None,
    *,
    runs: int = RUNS.default,
    seed: int = 0,
    monitor: Monitor = UNWATCHED,
    on_result: Callable[[Race], None] | None = None,
    **parameters: object,
) -> Race:
    """Search `runs` times with each optimizer, by default all. Further keywords are the method's parameters.

    In each run the optimizers share a seed, and so a first population.
    """
    chosen, training = method_named(method), Training.of(history)
    runs, seed, settings = RUNS.check(runs), SEED.check(seed), chosen.settings(parameters)
    if not searches(chosen, settings):
        names = ", ".join(one.name for one in searching_methods())
        raise EffortDeskError(f"{chosen.label} does not search with these settings. Choose from: {names}.")
    if reason := chosen.obstacle(training, settings):
        raise EffortDeskError(reason)
    given = OPTIMIZERS if optimizers is None else optimizers
    each = [chosen.settings({**parameters, "optimizer": name}) for name in given]
    entrants = {settings["optimizer"]: settings for settings in each}
    if not entrants:
        raise EffortDeskError("There is nothing to race. Choose at least one optimizer.")

    heats = [(name, run) for run in range(runs) for name in entrants]
    jobs = [partial(_search, training, method, entrants[name], seed_of(seed, run)) for name, run in heats]
    finished: dict[str, dict[int, Floats]] = {name: {} for name in entrants}
    so_far = Race(method)
    monitor.step(Step(STAGE, 0, len(jobs)))
    for done, (place, (score, curve)) in enumerate(run_jobs(jobs, monitor), 1):
        name, run = heats[place]
        finished[name][run] = curve
        curves = {**so_far.curves, name: np.array([curve for _, curve in sorted(finished[name].items())])}
        so_far = Race(method, score, {name: curves[name] for name in entrants if name in curves})
        monitor.step(Step(STAGE, done, len(jobs)))
        if on_result:
            on_result(so_far)
    return so_far


class _SearchEnded(Exception):
    """Cuts a fit short, since what follows its search, such as training a network, is not in the race."""


def _search(
    training: Training, method: str, settings: Settings, seed: int, monitor: Monitor
) -> tuple[str, Floats]:
    steps: list[Step] = []

    def record(step: Step) -> None:
        if step.best is not None:
            steps.append(step)
            if step.done == step.total:
                raise _SearchEnded

    with suppress(_SearchEnded):
        METHODS[method].fit(training, settings, seed, replace(monitor, report=record))
    if not steps:
        raise EffortDeskError(
            f"{METHODS[method].label} has nothing to search in this history. Give it more input columns."
        )
    return steps[-1].score, np.array([step.best for step in steps])
