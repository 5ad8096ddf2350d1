"""Accuracy, speed, growth and Stop for genetic programming and the network.

python -m tests.benchmarks.gp_and_network [accuracy] [speed] [growth] [sampling]

`accuracy` needs EFFORTDESK_DATASETS. `speed` also times gplearn and pyoperon where they are installed.
"""

import sys
import time
import tracemalloc
import warnings
from contextlib import suppress
from functools import partial
from unittest.mock import patch

import numpy as np
from threadpoolctl import threadpool_limits

from effortdesk.methods.encoding import Design
from effortdesk.methods.network.scaling import Scaling
from effortdesk.methods.registry import METHODS
from effortdesk.methods.training import Training
from effortdesk.progress import Monitor
from effortdesk.scoring.scores import log_error, mmre
from tests import public
from tests.made_up import made_up_history

NAMES = ("gp", "dnn", "haco-ba-dnn")


def variants():
    for name in NAMES:
        method = METHODS[name]
        yield name, method, method.settings()
        yield f"{name}, as published", method, method.settings(method.published)


def made_up(count, seed=7):
    return Training.of(made_up_history(count, seed))


def seconds(job, repeats=3):
    """The least processor time of a few runs."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return min(times)


def accuracy():
    print("Held-out log error / MMRE:", ", ".join(public.BENCHMARK), "and their mean")
    sets = {name: Training.of(public.benchmark_history(name)) for name in public.BENCHMARK}
    for label, method, settings in variants():
        scores = []
        for name, training in sets.items():
            actual, estimated = [], []
            for learn, test in public.benchmark_splits(name):
                actual += list(training.effort[test])
                estimated += list(
                    method.fit(training.take(learn), settings).predict(training.projects.take(test))
                )
            scores.append([score(np.array(actual), np.array(estimated)) for score in (log_error, mmre)])
        print(f"{label:27}", *(f"{a:.3f}/{b:.2f}" for a, b in [*scores, np.mean(scores, axis=0)]), flush=True)


def gp_peers():
    budget = {"population_size": 100, "generations": 350, "random_state": 0}
    with suppress(ImportError):
        from gplearn.genetic import SymbolicRegressor

        functions = ("add", "sub", "mul", "div", "log")
        options = {"function_set": functions, "parsimony_coefficient": 0.01}
        yield "gplearn", 1, SymbolicRegressor(**budget, **options)
    with suppress(ImportError):
        from pyoperon.sklearn import SymbolicRegressor

        symbols = "add,sub,mul,div,pow,log,constant,variable"
        options = {"allowed_symbols": symbols, "max_length": 24, "max_evaluations": 10**9, "n_threads": 1}
        yield "pyoperon", 3, SymbolicRegressor(**budget, **options)


def speed():
    from sklearn.neural_network import MLPRegressor

    gp, dnn = METHODS["gp"], METHODS["dnn"]
    for count in (80, 500):
        training = made_up(count)
        inputs = Design.learn(training.values, training.categorical)(training.values)
        ours = seconds(partial(gp.fit, training, gp.settings()))
        paper = seconds(partial(gp.fit, training, gp.settings(gp.published | {"hits": False})))
        print(f"gp, {count} projects: {ours:.2f} s; as published {paper:.2f} s")
        for name, repeats, peer in gp_peers():
            theirs = seconds(partial(peer.fit, np.asfortranarray(inputs), np.log(training.effort)), repeats)
            print(
                f"  {name}: {theirs:.2f} s, {theirs / ours:.2f}x and {theirs / paper:.2f}x ours", flush=True
            )
    for count in (80, 500, 10_000):
        training = made_up(count)
        scaling = Scaling.learn(training, "logs")
        inputs, targets = scaling.inputs(training.values), scaling.targets(training)
        repeats = 1 if count > 1000 else 3
        for batch in (32, 200):
            ours = seconds(partial(dnn.fit, training, dnn.settings({"batch": batch})), repeats)
            peer = MLPRegressor(hidden_layer_sizes=(50, 100, 50), batch_size=min(batch, count), max_iter=100,
                                n_iter_no_change=100, random_state=0)  # fmt: skip
            theirs = seconds(partial(peer.fit, inputs, targets), repeats)
            print(
                f"dnn, {count} projects, batch {batch}: {ours:.3f} s; MLPRegressor {theirs / ours:.1f}x ours"
            )


def growth():
    for label, method, settings in variants():
        for count in (1000, 10_000):
            training, asked = made_up(count), [time.process_time()]
            monitor = Monitor(cancelled=lambda asked=asked: bool(asked.append(time.process_time())))
            method.fit(training, settings, monitor=monitor)
            asked.append(time.process_time())
            tracemalloc.start()
            method.fit(training, settings | ({} if method.name == "gp" else {"epochs": 2}))
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            print(
                f"{label:27} {count:6} projects: {asked[-1] - asked[0]:.2f} s, {peak / 1e6:.0f} MB, "
                f"at most {1000 * np.diff(asked).max():.0f} ms between chances to stop",
                flush=True,
            )


def sampling():
    """What it costs to search on a sample of a large made-up history."""
    gp, training, unseen = METHODS["gp"], made_up(10_000), made_up(10_000, seed=8)
    for most in (2000, 10_000):
        with patch("effortdesk.methods.gp.learning.MOST_SEARCHED", most):
            estimates = gp.fit(training, gp.settings()).predict(unseen.projects)
        print(
            f"gp on {most} of 10,000 projects: held-out log error {log_error(unseen.effort, estimates):.4f}"
        )


if __name__ == "__main__":
    warnings.filterwarnings("ignore", module="sklearn")
    parts = {part.__name__: part for part in (accuracy, speed, growth, sampling)}
    with threadpool_limits(1):
        for part in sys.argv[1:] or parts:
            parts[part]()
