"""GWO-ABE against its six rivals on four sets, under both of the paper's protocols."""

from itertools import product

import numpy as np

from effortdesk.scoring.scores import mdmre, mmre, pred
from effortdesk.scoring.splits import sixty_twenty_twenty, three_fold
from effortdesk.sheets.examples import EXAMPLES
from tests.benchmarks.reproduction.experiment import difference, public_set, repeat, table

RUNS = 30
SETS = ("desharnais", "maxwell", "china", "albrecht")
METHODS = ("abe", "pso-abe", "ga-abe", "de-abe", "abc-abe", "lem-abe", "gwo-abe")
DISTANCES, SOLUTIONS = ("euclidean", "manhattan"), ("mean", "median")
PROTOCOLS = {"Three folds in six orders": three_fold, "60/20/20": sixty_twenty_twenty}
SCORES = (mmre, mdmre, pred)
# GWO-ABE's MMRE, MdMRE and PRED(0.25), where the paper's text gives them. It does not name the solution.
PUBLISHED = {
    ("desharnais", "euclidean"): (0.313, None, 0.573),
    ("desharnais", "manhattan"): (None, 0.363, 0.595),
    ("maxwell", "euclidean"): (None, None, 0.716),
    ("maxwell", "manhattan"): (None, None, None),
    ("china", "euclidean"): (0.608, 0.318, 0.529),
    ("china", "manhattan"): (0.686, 0.556, 0.213),
    ("albrecht", "euclidean"): (0.364, 0.380, 0.556),
    ("albrecht", "manhattan"): (0.386, 0.444, 0.552),
}


def reproduce(runs):
    sets = {name: public_set(name) for name in SETS}
    for protocol, divide in PROTOCOLS.items():
        outcomes = {
            (name, distance, solution): [
                repeat(sets[name], method, divide, runs, similarity=distance, solution=solution)
                for method in METHODS
            ]
            for name, distance, solution in product(SETS, DISTANCES, SOLUTIONS)
        }
        table(
            f"{protocol}: MMRE on held-out projects, {runs} runs",
            ("Set", "Distance", "Solution", *METHODS, "gwo-abe minus abe"),
            (
                (
                    EXAMPLES[name].title,
                    *setting,
                    *(one.mean(mmre) for one in each),
                    difference(each[-1], each[0]),
                )
                for (name, *setting), each in outcomes.items()
            ),
        )
        table(
            f"{protocol}: GWO-ABE with the mean (published figures in brackets)",
            (
                "Set",
                "Distance",
                "MMRE",
                "MdMRE",
                "PRED(0.25)",
                "MMRE on the tuning rows",
                "MMRE with later columns",
            ),
            (_beside_the_paper(*key, outcomes[*key, "mean"][-1], divide, runs) for key in PUBLISHED),
        )
        usual = [outcomes[name, "euclidean", "mean"] for name in SETS]
        figures = np.array([[[one.mean(score) for score in SCORES] for one in each] for each in usual])
        gains = (figures[:, -1:] / figures[:, :-1] - 1).mean(axis=(0, 1)) * [-1, -1, 1]
        table(
            f"{protocol}: GWO-ABE's mean gain over its rivals, Euclidean with the mean",
            ("", "MMRE", "MdMRE", "PRED(0.25)"),
            [("Ours", *(f"{gain:+.1%}" for gain in gains)), ("Published", "+15.6%", "+3.6%", "over +100%")],
        )
        table(
            f"{protocol}: CPU seconds a fit, Euclidean with the mean",
            ("Set", *METHODS),
            (
                (EXAMPLES[name].title, *(one.seconds for one in each))
                for name, each in zip(SETS, usual, strict=True)
            ),
        )


def _beside_the_paper(name, distance, outcome, divide, runs):
    scores = (
        f"{outcome.mean(score):.3f}" + (f" ({published:.3f})" if published else "")
        for score, published in zip(SCORES, PUBLISHED[name, distance], strict=True)
    )
    later = EXAMPLES[name].known_only_afterwards
    leaky = repeat(public_set(name, later), "gwo-abe", divide, runs, similarity=distance) if later else None
    return EXAMPLES[name].title, distance, *scores, outcome.last_fitness, leaky.mean(mmre) if leaky else ""
