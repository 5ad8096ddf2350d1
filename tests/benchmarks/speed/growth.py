"""How each method's time and memory grow from 1,000 to 10,000 projects, and the largest inputs."""

import tempfile
import time
import tracemalloc
from pathlib import Path
from unittest.mock import patch

import numpy as np

import effortdesk
from effortdesk.methods.registry import METHODS
from effortdesk.methods.training import Training
from effortdesk.scoring.scores import log_error
from tests import public
from tests.benchmarks.accuracy import sip_tasks
from tests.benchmarks.speed import histories
from tests.benchmarks.speed.timing import lasting, print_row, seconds, start_table


def fit_and_estimate(method, training):
    method.fit(training, method.settings()).predict(training.projects.take(slice(100)))


def peak_megabytes(job):
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{peak / 1e6:.0f} MB"


def methods():
    start_table("Fit and 100 estimates", "1,000 projects", "10,000", "Memory at 1,000", "At 10,000")
    trainings = [Training.of(histories.history(count)) for count in (1000, 10_000)]
    for method in METHODS.values():
        jobs = [lambda m=method, t=training: fit_and_estimate(m, t) for training in trainings]
        print_row(f"`{method.name}`", *(lasting(seconds(job, 1)) for job in jobs), *map(peak_megabytes, jobs))


def cost_of_sampling(count=2500):
    """A method sees a sample of a large history. This lifts the limits, to compare."""
    start_table(f"Held-out log error, learning from {count:,}", "On a sample", "On all")
    lifted = {
        "recommended": patch("effortdesk.methods.recommended.learning.LANDMARKS", count),
        "gwo-abe": patch.multiple(
            "effortdesk.methods.weighting", MOST_TARGETS=count, MOST_BASE=count, _MOST_DIFFERENCES=10**9
        ),
        "gp": patch("effortdesk.methods.gp.learning.MOST_SEARCHED", count),
    }
    sets = {"made-up projects": histories.history(2 * count)}
    sets |= {"SiP tasks": sip_tasks(estimated=False)} if public.FOLDER else {}

    def error(method, history):
        every = Training.of(history)
        training, unseen = map(
            every.take, np.split(np.random.default_rng(0).permutation(len(every)), [count])
        )
        fitted = method.fit(training, method.settings())
        return f"{log_error(unseen.effort, fitted.predict(unseen.projects)):.3f}"

    for name, limits in lifted.items():
        for label, history in sets.items():
            sampled = error(METHODS[name], history)
            with limits:
                print_row(f"`{name}`, {label}", sampled, error(METHODS[name], history))


def largest():
    start_table("Job", "Time")
    if public.FOLDER:
        tasks = sip_tasks()
        print_row(
            f"`recommended` fit on SiP's {len(tasks):,} tasks",
            lasting(seconds(lambda: effortdesk.fit(tasks), 1)),
        )
    with tempfile.TemporaryDirectory() as folder:
        log, moments = Path(folder, "log.csv"), []
        histories.timesheet().to_csv(log, index=False)
        monitor = effortdesk.Monitor(lambda _: moments.append(time.perf_counter()))
        span = seconds(lambda: effortdesk.read_history(log, monitor=monitor), 1)
        print_row(f"Rolling up a log of 500,000 rows, with {len(moments)} reports of progress", lasting(span))


if __name__ == "__main__":
    methods()
    cost_of_sampling()
    largest()
