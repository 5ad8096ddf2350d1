"""Each job beside the best-known library for it, with the same budget, in one run."""

import os
import subprocess
import sys
import tempfile
import time
import warnings
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

import effortdesk
from effortdesk.evaluation import workers
from effortdesk.methods.encoding import Design, Logs, MinMax
from effortdesk.methods.network.scaling import Scaling
from effortdesk.methods.registry import METHODS
from effortdesk.methods.training import Training
from effortdesk.search.registry import OPTIMIZERS
from tests import public
from tests.benchmarks.speed import histories
from tests.benchmarks.speed.timing import lasting, print_row, seconds, start_table

# niapy has no ant colony, learnable evolution or HACO-BA. Its time is nearly all in the fitness, so its
# grey wolf stands in for those.
NIAPY = {
    "particle-swarm": "ParticleSwarmAlgorithm",
    "genetic": "GeneticAlgorithm",
    "differential-evolution": "DifferentialEvolution",
    "bee-colony": "ArtificialBeeColonyAlgorithm",
    "bat": "BatAlgorithm",
}
SHOWN = "QTimer.singleShot(0, lambda: (app.processEvents(), window.grab(), os._exit(0))); app.exec()"
START = (
    "import os; from PySide6.QtCore import QTimer; from PySide6.QtWidgets import *; app = QApplication([]); "
)
OUR_WINDOW = "import effortdesk.cli, effortdesk.gui.app; window = effortdesk.gui.app.start(app); "
BARE_WINDOW = "import pyqtgraph; window = pyqtgraph.PlotWidget(); window.plot([1, 3, 2]); window.show(); "


def show(job, peer, ours, theirs):
    print_row(job, peer, lasting(ours), lasting(theirs), f"{theirs / ours:.3g}×")


def fit_seconds(name, training, **given):
    return seconds(partial(METHODS[name].fit, training, METHODS[name].settings(given)), 5)


def matrix(training, logs=False):
    values = Logs.learn(training)(training.values) if logs else training.values
    filled = Design.learn(values, training.categorical)(values)
    return MinMax.learn(filled, np.zeros(filled.shape[1], dtype=bool))(filled)


def trainings():
    if public.FOLDER:
        yield "Desharnais", Training.of(public.benchmark_history("desharnais"))
        yield "China", Training.of(public.benchmark_history("china"))
    yield "200 made-up projects", Training.of(histories.history(200))


def niapy_search(algorithm, training):
    from niapy.algorithms import basic
    from niapy.problems import Problem
    from niapy.task import Task
    from sklearn.neighbors import NearestNeighbors

    # One coordinate for each column, as we have: a category keeps its code.
    inputs = np.nan_to_num(
        MinMax.learn(training.values, np.zeros(len(training.columns), bool))(training.values)
    )

    class LeaveOneOut(Problem):
        def _evaluate(self, weights):
            nearest = NearestNeighbors(n_neighbors=3).fit(inputs * np.sqrt(weights)).kneighbors()[1]
            return np.mean(np.abs(training.effort[nearest].mean(axis=1) - training.effort) / training.effort)

    task = Task(LeaveOneOut(inputs.shape[1], 0, 1), max_evals=8 * 200)
    getattr(basic, algorithm)(population_size=8, seed=0).run(task)


def weight_searches():
    for label, training in trainings():
        wolves = seconds(partial(niapy_search, "GreyWolfOptimizer", training), 2)
        show(f"`gwo-abe` fit, {label}", "niapy with scikit-learn", fit_seconds("gwo-abe", training), wolves)
        pairs = {
            name: (
                fit_seconds("gwo-abe", training, optimizer=name),
                seconds(partial(niapy_search, NIAPY[name], training), 1) if name in NIAPY else wolves,
            )
            for name in OPTIMIZERS
            if name != "grey-wolf"
        }
        worst = min(pairs, key=lambda name: pairs[name][1] / pairs[name][0])
        show(f"The other optimizers at their worst ({worst}), {label}", "the same", *pairs[worst])


def genetic_programming():
    from gplearn.genetic import SymbolicRegressor
    from pyoperon import sklearn as operon

    budget = {"population_size": 100, "generations": 350, "random_state": 0}
    gplearn = SymbolicRegressor(
        **budget, function_set=("add", "sub", "mul", "div", "log"), parsimony_coefficient=0.01
    )
    symbols = "add,sub,mul,div,pow,log,constant,variable"
    pyoperon = operon.SymbolicRegressor(
        **budget, allowed_symbols=symbols, max_length=24, max_evaluations=10**9, n_threads=1
    )
    for count in (80, 500):
        training = Training.of(histories.history(count))
        ours, rows = (
            fit_seconds("gp", training),
            (np.asfortranarray(matrix(training)), np.log(training.effort)),
        )
        show(f"`gp` fit, {count} made-up projects", "gplearn", ours, seconds(partial(gplearn.fit, *rows), 1))
        show(
            f"`gp` fit, {count} made-up projects",
            "pyoperon (C++)",
            ours,
            seconds(partial(pyoperon.fit, *rows)),
        )


def gaussian_process():
    from sklearn.gaussian_process import GaussianProcessRegressor
    from sklearn.gaussian_process.kernels import ConstantKernel, Matern, WhiteKernel

    for label, training in list(trainings())[-2:]:
        inputs, method = matrix(training, logs=True), METHODS["recommended"]
        kernel = ConstantKernel() * Matern(np.ones(inputs.shape[1])) + WhiteKernel()
        peer = partial(
            GaussianProcessRegressor(kernel, normalize_y=True).fit, inputs, np.log(training.effort)
        )
        ours = seconds(lambda m=method, t=training: m.fit(t, m.settings()).distribution(t.projects.take([0])))
        show(
            f"`recommended` fit with ranges, {label}",
            "scikit-learn's Gaussian process",
            ours,
            seconds(peer, 1),
        )


def network():
    from sklearn.neural_network import MLPRegressor

    for count in (80, 500):
        training = Training.of(histories.history(count))
        scaling = Scaling.learn(training, "logs")
        peer = MLPRegressor(
            hidden_layer_sizes=(50, 100, 50), batch_size=32, max_iter=100, n_iter_no_change=100
        )
        theirs = seconds(partial(peer.fit, scaling.inputs(training.values), scaling.targets(training)))
        show(
            f"`dnn` training, {count} made-up projects",
            "scikit-learn's MLPRegressor",
            fit_seconds("dnn", training),
            theirs,
        )


def importing():
    with tempfile.TemporaryDirectory() as folder:
        book = Path(folder, "wide.xlsx")
        histories.sheet(10_000, 30).to_excel(book, index=False)
        theirs = seconds(lambda: pd.read_excel(book, engine="openpyxl"), 2)
        show(
            "Import of 10,000 × 30 cells",
            "pandas with openpyxl",
            seconds(lambda: effortdesk.read_history(book)),
            theirs,
        )


def launching():
    with tempfile.TemporaryDirectory() as home:
        run = partial(subprocess.run, check=True, env={**os.environ, "EFFORTDESK_HOME": home})
        ours, bare = (
            seconds(partial(run, [sys.executable, "-c", START + w + SHOWN]), 7)
            for w in (OUR_WINDOW, BARE_WINDOW)
        )
    show("Launch to the welcome page", "a bare window with one plot", ours, bare)


def two_cores():
    def comparison(history, cores, cold):
        """On a worker thread, as in the window."""
        os.environ["EFFORTDESK_CORES"] = str(cores)
        if cold:
            workers.shut_down()
        with ThreadPoolExecutor(1) as thread:
            start = time.perf_counter()
            thread.submit(effortdesk.compare, history).result()
            return time.perf_counter() - start

    for count in (50, 500):
        history = histories.history(count)
        one, two = ([comparison(history, cores, cold) for cold in (True, False)] for cores in (1, 2))
        for run, when in enumerate(("the first time", "after that")):
            show(f"Comparison on two cores, {count} made-up projects, {when}", "one core", two[run], one[run])


JOBS = (weight_searches, genetic_programming, gaussian_process, network, importing, launching, two_cores)

if __name__ == "__main__":
    warnings.simplefilter("ignore")
    start_table("Job", "Peer", "Ours", "Peer's", "Times as fast")
    for job in JOBS:
        if job.__name__ in (sys.argv[1:] or [job.__name__]):
            try:
                with threadpool_limits(1):
                    job()
            except ModuleNotFoundError as absent:
                print_row(job.__name__, f"{absent.name} is not installed", "", "", "")
