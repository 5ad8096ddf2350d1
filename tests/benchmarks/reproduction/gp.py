"""Genetic programming with the paper's settings, on random 80/20 splits of two sets."""

import numpy as np

from effortdesk.scoring.scores import correlation, mmre, nrmse
from tests.benchmarks.reproduction.experiment import eighty_twenty, public_set, repeat, table

RUNS = 100
# The paper prints three chosen equations for each set: the range of their test MMRE, correlation and NRMSE.
_CASES = (
    ("COCOMO 81", "cocomo81", (), ("0.469 to 0.497", "0.945 to 0.979", "0.243 to 0.354")),
    (
        "Desharnais with the actual duration",
        "desharnais",
        ("Length",),
        ("0.485 to 0.574", "0.731 to 0.768", "0.684 to 0.722"),
    ),
    ("Desharnais", "desharnais", (), None),
)


def _rows(runs):
    for title, name, also, published in _CASES:
        outcome = repeat(public_set(name, also), "gp", eighty_twenty, runs)
        figures = np.array([outcome.each(score) for score in (mmre, correlation, nrmse)])
        chosen = figures[:, figures[0].argsort()[:3]]
        yield title, f"Mean of {runs} runs", *np.nanmean(figures, axis=1), outcome.seconds
        yield "", "Median run", *np.nanmedian(figures, axis=1), ""
        yield (
            "",
            "The three of least test MMRE",
            *(f"{row.min():.3f} to {row.max():.3f}" for row in chosen),
            "",
        )
        if published:
            yield "", "Published, three chosen of 100", *published, ""


def reproduce(runs):
    table(
        "Genetic programming: held-out scores",
        ("Set", "Runs", "MMRE", "Correlation", "NRMSE", "CPU s a fit"),
        _rows(runs),
    )
