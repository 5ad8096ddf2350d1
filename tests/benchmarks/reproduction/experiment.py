"""What the four experiments share: their data, repeated runs, and tables."""

import time
from dataclasses import dataclass, replace

import numpy as np

from effortdesk.evaluation.backtest import fit_split, seed_of
from effortdesk.history.columns import Role
from effortdesk.methods.registry import method_named
from effortdesk.methods.training import Training
from effortdesk.progress import Monitor
from effortdesk.scoring.scores import mmre
from effortdesk.scoring.splits import hold_out
from effortdesk.sheets.examples import open_example


def public_set(name, also=()):
    """A public history's inputs, and `also` columns that the product would never use."""
    history = open_example(name)
    columns = tuple(replace(c, role=Role.INPUT) if c.name in also else c for c in history.columns)
    return Training.of(replace(history, columns=columns))


@dataclass(frozen=True)
class Outcome:
    """Each run's actual and estimated efforts on held-out projects. The rest are means over the fits."""

    runs: list
    last_fitness: float
    training_mmre: float
    seconds: float

    def each(self, score):
        return np.array([score(actual, estimated) for actual, estimated in self.runs])

    def mean(self, score):
        return self.each(score).mean()


def repeat(training, name, divide, runs, **given):
    """Run a method with its published settings. Every method meets the same splits."""
    method = method_named(name)
    settings = method.settings({**(method.published or {}), **given})
    results, fits = [], []
    for run in range(runs):
        actual, estimated = [], []
        for place, split in enumerate(divide(len(training), np.random.default_rng(run))):
            steps, started = [], time.process_time()
            fitted = fit_split(training, method, settings, split, seed_of(run, place), Monitor(steps.append))
            seconds = time.process_time() - started
            learnt = training.take(split.learning(len(training)))
            fitness = steps[-1].best if steps and steps[-1].best is not None else np.nan
            fits.append((fitness, mmre(learnt.effort, fitted.predict(learnt.projects)), seconds))
            actual.append(training.effort[split.test])
            estimated.append(fitted.predict(training.projects.take(split.test)))
        results.append((np.concatenate(actual), np.concatenate(estimated)))
    return Outcome(results, *np.mean(fits, axis=0))


def eighty_twenty(count, rng):
    return hold_out(count, 0.2, rng)


def difference(outcome, rival):
    """The mean difference in MMRE over paired runs, with its standard error."""
    gaps = outcome.each(mmre) - rival.each(mmre)
    return f"{gaps.mean():+.3f} ± {gaps.std(ddof=1) / np.sqrt(len(gaps)):.3f}"


def table(title, headings, rows):
    print(f"### {title}\n\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}")
    for row in rows:
        print(
            f"| {' | '.join(cell if isinstance(cell, str) else f'{cell:.3f}' for cell in row)} |", flush=True
        )
    print()
