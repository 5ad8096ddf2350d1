"""COCOMO II with no history, on the public sets: the basis of its range.

python -m tests.benchmarks.uncalibrated
"""

import numpy as np

from effortdesk.methods.registry import method_named
from effortdesk.scoring.ranges import coverage
from effortdesk.sheets.examples import EXAMPLES
from tests.benchmarks.reproduction.experiment import public_set, table
from tests.public import BENCHMARK


def row(name):
    training, method = public_set(name), method_named("cocomo2")
    fitted = method.fit(training.take(np.arange(0)), method.settings())
    sized, unsized = (fitted.distribution(p) for p in (training.projects, training.encode({}, len(training))))
    errors = [np.log(each.median / training.effort) for each in (sized, unsized)]
    spreads = [f"{np.sqrt(np.mean(each**2)):.2f}" for each in errors]
    held = coverage(training.effort, *sized.quantiles([0.1, 0.9]).T)
    size = "Function points" if fitted.sizing.lines is None else "Lines"
    return (
        EXAMPLES[name].title,
        size,
        f"{np.exp(errors[0].mean()):.2f}",
        spreads[0],
        f"{held:.0%}",
        spreads[1],
    )


if __name__ == "__main__":
    headings = (
        "Set",
        "Size from",
        "Estimate / actual",
        "RMS log error",
        "In the 80% range",
        "RMS with nothing known",
    )
    table("Uncalibrated COCOMO II", headings, map(row, BENCHMARK))
