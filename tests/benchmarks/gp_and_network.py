"""The accuracy of genetic programming and the network, by default and as published.

python -m tests.benchmarks.gp_and_network     (needs EFFORTDESK_DATASETS)
"""

import numpy as np

from effortdesk.methods.registry import METHODS
from effortdesk.methods.training import Training
from effortdesk.scoring.scores import log_error, mmre
from tests import public

NAMES = ("gp", "dnn", "haco-ba-dnn")


def variants():
    for name in NAMES:
        method = METHODS[name]
        yield name, method, method.settings()
        yield f"{name}, as published", method, method.settings(method.published)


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


if __name__ == "__main__":
    accuracy()
