"""Tests several methods on the same held-out projects."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from effortdesk.arrays import Floats
from effortdesk.errors import Cancelled, EffortDeskError
from effortdesk.evaluation.backtest import backtest, estimates_of, fit_split, seed_of
from effortdesk.evaluation.comparison import Comparison
from effortdesk.evaluation.protocols import OPTIONS, PROTOCOLS
from effortdesk.evaluation.race import searches
from effortdesk.evaluation.trial import BASELINES, Trial, baseline_part, trial_of, without_range
from effortdesk.evaluation.verdict import judge
from effortdesk.evaluation.workers import run_jobs
from effortdesk.history.table import History
from effortdesk.methods.contract import LEAST_PROJECTS, Method
from effortdesk.methods.registry import METHODS, method_named
from effortdesk.methods.training import Training
from effortdesk.parameters import Settings, resolve
from effortdesk.progress import UNWATCHED, Monitor, Step
from effortdesk.scoring.scores import guessing_mae
from effortdesk.scoring.splits import Split

STAGE = "Comparing methods"
# One or two of each family that fits in moments.
USUAL = (
    "recommended",
    "analogy",
    "abe",
    "gwo-abe",
    "gra",
    "cocomo81",
    "cocomo2",
    "power-law",
    "atlm",
    "lp4ee",
)
_RANGE = (0.1, 0.9)
_INNER_FOLDS = 3
# Enough for the cores to finish together, and few enough that sending them costs little.
_JOBS_A_METHOD = 24
# Other work, such as a backtest in the window, waits for a job to end.
_MOST_SPLITS_A_JOB = 5

Plan = Sequence[tuple[int, Split]]


def usual_methods(training: Training) -> list[str]:
    """The quick methods that apply to a history."""
    methods = [METHODS[name] for name in USUAL if name in METHODS]
    return [method.name for method in methods if method.obstacle(training, method.settings()) is None]


def compare(
    history: History,
    methods: str | Iterable[str] | Mapping[str, Settings] | None = None,
    *,
    monitor: Monitor = UNWATCHED,
    on_result: Callable[[Comparison], None] | None = None,
    **options: Any,
) -> Comparison:
    """Backtest methods on a history, beside guessing, the median and the team's own estimates.

    `methods` are names, "all", or a mapping from each name to its parameters; by default, the quick ones that
    apply. The options are `protocol`, `folds`, `test_share`, `runs`, `within`, `ranges` and `seed`.
    `on_result` gets the comparison so far: at the start, and as each method finishes.
    """
    options = resolve(OPTIONS, options, "comparison")
    training = Training.of(history)
    plan = _plan(training, options)
    entrants = _entrants(usual_methods(training) if methods is None else methods)
    skipped = {
        name: reason
        for name, settings in entrants.items()
        if (reason := METHODS[name].obstacle(training, settings))
    }
    plans = {
        name: _own_plan(METHODS[name].random or searches(METHODS[name], settings), plan, options)
        for name, settings in entrants.items()
        if name not in skipped
    }

    names = history.names[history.learnable].to_numpy(object)
    so_far = Comparison(options, training.effort_unit, names, skipped=skipped, pending=tuple(plans))
    guessing = guessing_mae(training.effort)
    for name, label in BASELINES.items():
        parts = []
        for _, split in (baseline_plan := _own_plan(False, plan, options)):
            monitor.check()
            parts.append(baseline_part(name, training, split))
        so_far = _with_trial(so_far, trial_of(name, label, training, baseline_plan, parts), guessing)
    if on_result:
        on_result(so_far)

    for name, outcome in _test(training, entrants, plans, options, monitor):
        so_far = replace(so_far, pending=tuple(other for other in so_far.pending if other != name))
        if isinstance(outcome, str):
            so_far = replace(so_far, skipped={**so_far.skipped, name: outcome})
        else:
            trial = trial_of(name, METHODS[name].label, training, plans[name], outcome)
            so_far = _with_trial(so_far, replace(trial, settings=entrants[name]), guessing)
        if on_result:
            on_result(so_far)

    if so_far.trials[0].is_baseline:
        raise EffortDeskError(
            " ".join(["No method could be tested.", *dict.fromkeys(so_far.skipped.values())])
        )
    return replace(so_far, verdict=judge(so_far.trials, options["seed"], monitor))


def _entrants(methods: str | Iterable[str] | Mapping[str, Settings]) -> dict[str, Settings]:
    if isinstance(methods, str):
        methods = METHODS.keys() if methods == "all" else methods.replace(",", " ").split()
    given = methods if isinstance(methods, Mapping) else dict.fromkeys(methods)
    if not given:
        raise EffortDeskError("There is nothing to compare. Choose at least one method.")
    return {name: method_named(name).settings(settings) for name, settings in given.items()}


def _plan(training: Training, options: Settings) -> Plan:
    """Each split with its run's number, the same for every method."""
    protocol = PROTOCOLS[options["protocol"]]
    return [
        (run, split)
        for run in range(options["runs"])
        for split in protocol.splits(
            training, options, np.random.default_rng([options["seed"], run if protocol.shuffled else 0])
        )
    ]


def _own_plan(random: bool, plan: Plan, options: Settings) -> Plan:
    """Without the runs that would only repeat the first."""
    varies = random or PROTOCOLS[options["protocol"]].shuffled
    return plan if varies else [(run, split) for run, split in plan if run == 0]


def _with_trial(comparison: Comparison, trial: Trial, guessing: float) -> Comparison:
    if not len(trial.rows):
        return comparison
    figures = {**comparison.figures, trial.name: trial.scores(comparison.options["within"], guessing)}
    order = [*METHODS, *BASELINES]
    trials = sorted(
        (*comparison.trials, trial),
        key=lambda one: (one.is_baseline, round(figures[one.name]["log_error"], 9), order.index(one.name)),
    )
    return replace(comparison, trials=tuple(trials), figures=figures)


def _test(
    training: Training,
    entrants: Mapping[str, Settings],
    plans: Mapping[str, Plan],
    options: Settings,
    monitor: Monitor,
) -> Iterable[tuple[str, list[Floats] | str]]:
    """Each method's parts in the order of its plan, or why it could not go on, as it finishes."""
    owners, jobs = [], []
    for name, plan in plans.items():
        seeded = [(split, seed_of(options["seed"], place)) for place, (_, split) in enumerate(plan)]
        step = min(-(-len(plan) // _JOBS_A_METHOD), _MOST_SPLITS_A_JOB)
        for start in range(0, len(plan), step):
            owners.append(name)
            chunk = seeded[start : start + step]
            jobs.append(partial(_estimate_splits, training, name, entrants[name], chunk, options["ranges"]))

    expected = Counter(owners)
    arrived: dict[str, dict[int, list[Floats] | str]] = {name: {} for name in plans}
    monitor.step(Step(STAGE, 0, len(jobs)))
    for done, (place, outcome) in enumerate(run_jobs(jobs, monitor), 1):
        name = owners[place]
        arrived[name][place] = outcome
        monitor.step(Step(STAGE, done, len(jobs)))
        if len(arrived[name]) == expected[name]:
            outcomes = [arrived[name][place] for place in sorted(arrived[name])]
            reason = next((outcome for outcome in outcomes if isinstance(outcome, str)), None)
            yield name, reason or [part for parts in outcomes if not isinstance(parts, str) for part in parts]


def _estimate_splits(
    training: Training,
    name: str,
    settings: Settings,
    splits: Sequence[tuple[Split, int]],
    ranges: bool,
    monitor: Monitor,
) -> list[Floats] | str:
    try:
        return [_estimate(training, METHODS[name], settings, *seeded, ranges, monitor) for seeded in splits]
    except Cancelled:
        raise
    except EffortDeskError as error:
        return str(error)


def _estimate(
    training: Training,
    method: Method,
    settings: Settings,
    split: Split,
    seed: int,
    ranges: bool,
    monitor: Monitor,
) -> Floats:
    """The estimate and 80% range (3, m) of a split's projects, none of which had a part in either."""
    fitted = fit_split(training, method, settings, split, seed, monitor)
    projects = training.projects.take(split.test)
    estimated = estimates_of(fitted, projects, monitor)
    distribution = fitted.distribution(projects) if ranges else None
    learning = training.take(split.learning(len(training)))
    if distribution is None and ranges and len(learning) >= LEAST_PROJECTS:
        inner = backtest(learning, method, settings, seed, monitor, folds=_INNER_FOLDS)
        distribution = inner.distribution(estimated)
    if distribution is None:
        return without_range(estimated)
    return np.vstack([estimated, distribution.quantiles(_RANGE).T])
