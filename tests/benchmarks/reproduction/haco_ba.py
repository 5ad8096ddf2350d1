"""Ant colony, bat and HACO-BA on COCOMO II, and the network from each start, on three sets.

The paper names no split and no number of runs, so both its training error and a held-out one are given.
"""

from effortdesk.scoring.scores import mbre, mmre, pred
from effortdesk.sheets.examples import EXAMPLES
from tests.benchmarks.reproduction.experiment import difference, eighty_twenty, public_set, repeat, table

RUNS = 30
SETS = ("nasa93-cocomo2", "cocomo81", "kemerer")
_SEARCHERS = {"Ant colony": "ant-colony", "Bat": "bat", "HACO-BA": "haco-ba"}
# Each experiment: its plain method and that one's label, then the method that searches.
_EXPERIMENTS = {
    "COCOMO II's coefficients": ("cocomo2", "As published", "haco-ba-cocomo"),
    "The network's start": ("dnn", "Random", "haco-ba-dnn"),
}


def _rows(plain, plain_label, searched, runs):
    for name in SETS:
        training = public_set(name)
        outcomes = {plain_label: repeat(training, plain, eighty_twenty, runs)} | {
            label: repeat(training, searched, eighty_twenty, runs, optimizer=optimizer)
            for label, optimizer in _SEARCHERS.items()
        }
        for label, outcome in outcomes.items():
            held_out = (outcome.mean(score) for score in (mmre, mbre, pred))
            gap = "" if label == "HACO-BA" else difference(outcomes["HACO-BA"], outcome)
            yield EXAMPLES[name].title, label, outcome.training_mmre, *held_out, gap, outcome.seconds


def reproduce(runs):
    headings = (
        "Set",
        "From",
        "Training MMRE",
        "MMRE",
        "MBRE",
        "PRED(0.25)",
        "HACO-BA minus this",
        "CPU s a fit",
    )
    for title, experiment in _EXPERIMENTS.items():
        table(f"{title}: 80/20 splits, {runs} runs", headings, _rows(*experiment, runs))
