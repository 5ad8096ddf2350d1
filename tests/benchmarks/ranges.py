"""How often the ranges from held-out errors hold on the public sets.

python -m tests.benchmarks.ranges [METHOD ...]
"""

import sys

import numpy as np

from effortdesk.evaluation.backtest import backtest
from effortdesk.methods.registry import method_named
from effortdesk.methods.training import Training
from effortdesk.scoring.ranges import coverage, interval_score
from tests.public import BENCHMARK, benchmark_history, benchmark_splits

LEVELS = (0.25, 0.75, 0.1, 0.9, 0.025, 0.975, 0.8)
DRAWS = 16


def figures(training, method, splits):
    settings, actual, quantiles = method.settings(), [], []
    for learning, test in splits:
        part = training.take(learning)
        estimated = method.fit(part, settings).predict(training.projects.take(test))
        quantiles.append(backtest(part, method, settings).distribution(estimated).quantiles(LEVELS))
        actual.append(training.effort[test])
    actual, bounds = np.concatenate(actual), np.concatenate(quantiles).T
    held = [coverage(actual, *bounds[first : first + 2]) for first in (0, 2, 4)]
    width = np.median(np.log(bounds[3] / bounds[2]))
    return [*held, np.mean(actual <= bounds[6]), width, interval_score(actual, *bounds[2:4], 0.8)]


def draws(total, count):
    rng = np.random.default_rng(0)
    return [np.split(rng.permutation(total), [count]) for _ in range(DRAWS)]


def main(names):
    sets = {name: Training.of(benchmark_history(name)) for name in BENCHMARK}
    print("| Method | Learnt from | 50% | 80% | 95% | 80%, worst set | Within P80 | Width | Interval score |")
    for method in map(method_named, names):
        for count in (None, 20, 8, 3):
            table = np.array(
                [
                    figures(one, method, draws(len(one), count) if count else benchmark_splits(name))
                    for name, one in sets.items()
                    if (count is None or len(one) >= 40) and not method.obstacle(one, method.settings())
                ]
            )
            half, most, nearly_all, within, log_width, score = table.mean(axis=0)
            shares = " | ".join(f"{x:.0%}" for x in (half, most, nearly_all, table[:, 1].min(), within))
            source = f"{count} projects" if count else "nine tenths"
            print(
                f"| `{method.name}` | {source} | {shares} | {np.exp(log_width):.1f} | {score:.2f} |",
                flush=True,
            )


if __name__ == "__main__":
    main(sys.argv[1:] or ["analogy", "abe", "power-law"])
