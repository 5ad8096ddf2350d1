"""The recommended method's speed beside scikit-learn, its growth, and what its approximation costs.

python -m tests.benchmarks.recommended
"""

import time
import tracemalloc
import warnings
from unittest.mock import patch

import numpy as np
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import ConstantKernel, Matern, WhiteKernel
from threadpoolctl import threadpool_limits

import effortdesk
from effortdesk.methods.recommended import learning
from effortdesk.methods.training import Training
from effortdesk.progress import UNWATCHED
from effortdesk.scoring.scores import log_error
from tests.benchmarks.accuracy import begin, estimate_fold, show, sip_tasks
from tests.made_up import made_up_history
from tests.public import benchmark_history


def seconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def fit_peer(training):
    logs = np.log1p(training.values)
    kernel = ConstantKernel() * Matern(np.ones(logs.shape[1]), nu=1.5) + WhiteKernel()
    with warnings.catch_warnings(action="ignore"), threadpool_limits(1):
        peer = GaussianProcessRegressor(kernel, normalize_y=True)
        peer.fit((logs - logs.mean(axis=0)) / logs.std(axis=0), np.log(training.effort))


def speed():
    china = benchmark_history("china")
    effortdesk.fit(china)
    ours, peer = seconds(effortdesk.fit, china), seconds(fit_peer, Training.of(china))
    print(f"China: {ours:.2f} s, scikit-learn {peer:.2f} s, {peer / ours:.1f} times as fast")
    sip = sip_tasks()
    print(f"SiP, {len(sip):,} tasks: {seconds(effortdesk.fit, sip):.1f} s")


def growth():
    begin("Made-up projects", "Seconds", "Peak MB")
    for count in (1000, 3000, 10_000):
        history = made_up_history(count, gaps=0.05)
        taken = seconds(effortdesk.fit, history)
        tracemalloc.start()
        effortdesk.fit(history)
        show(f"{count:,}", f"{taken:.1f}", f"{tracemalloc.get_traced_memory()[1] / 1e6:.0f}")
        tracemalloc.stop()


def approximation(count=2000):
    begin(f"Learning from {count:,}", "Log error", "Exact")
    for label, history in (
        ("Made-up projects", made_up_history(3 * count, gaps=0.05)),
        ("SiP tasks", sip_tasks()),
        ("SiP tasks without their estimates", sip_tasks(estimated=False)),
    ):
        split = np.split(np.random.default_rng(0).permutation(len(history)), [count])
        errors = []
        for landmarks in (learning.LANDMARKS, count):
            with patch.object(learning, "LANDMARKS", landmarks):
                errors.append(log_error(*estimate_fold(history, "recommended", False, split, UNWATCHED).T))
        show(label, *errors)


if __name__ == "__main__":
    speed()
    growth()
    approximation()
