"""What a comparison shows, in plain words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from effortdesk.arrays import Floats
from effortdesk.evaluation.backtest import ENOUGH_TO_TELL, beats_guessing, stated_error
from effortdesk.evaluation.trial import MEDIAN, OWN_ESTIMATE, Trial
from effortdesk.methods.registry import DEFAULT_METHOD, METHODS
from effortdesk.progress import Monitor
from effortdesk.scoring.scores import log_errors, mdmre, relative_errors
from effortdesk.scoring.significance import chosen_without, paired_p_values
from effortdesk.wording import counted, listed

SIGNIFICANCE = 0.05


class Standing(StrEnum):
    """How a contender stands to the best method. Only a baseline can be better."""

    BEST = "Lowest error"
    TIED = "Too close to call"
    WORSE = "Clearly worse"
    BETTER = "Clearly better"


@dataclass(frozen=True, eq=False)
class Verdict:
    """`best` had the least log error. The expected errors are what picking it is likely to give in use.

    `p_values[a][b]` is the corrected p-value that contenders a and b are equally accurate.
    """

    best: str
    standings: Mapping[str, Standing]
    p_values: Mapping[str, Mapping[str, float]]
    expected_log_error: float
    expected_typical_error: float
    headline: str
    details: tuple[str, ...]

    def __str__(self) -> str:
        return " ".join((self.headline, *self.details))


def judge(trials: Sequence[Trial], seed: int, monitor: Monitor) -> Verdict:
    """`trials` come with the methods first, best to worst, and then the baselines."""
    best, rng = trials[0], np.random.default_rng(seed)
    methods = [trial for trial in trials if not trial.is_baseline]
    errors = np.full((len(trials), len(best.tested)), np.nan)
    for row, trial in zip(errors, trials, strict=True):
        monitor.check()
        row[np.isin(best.tested, trial.tested)] = trial.by_project(log_errors(trial.actual, trial.estimated))

    names = [trial.name for trial in trials]
    p_values = paired_p_values(errors, rng, monitor)
    standings = {
        name: Standing.TIED if p > SIGNIFICANCE else Standing.WORSE if gap > 0 else Standing.BETTER
        for name, p, gap in zip(names, p_values[0], np.nanmean(errors - errors[0], axis=1), strict=True)
    } | {best.name: Standing.BEST}

    weights = chosen_without(errors[: len(methods)], rng, monitor)
    expected = (weights * errors[: len(methods)]).sum(axis=0)
    typical = own_typical = float(mdmre(best.actual, best.estimated))
    if len(methods) > 1:
        typical = max(own_typical, _weighted_typical_error(methods, weights))
    log_error = max(float(expected.mean()), float(log_errors(best.actual, best.estimated).mean()))

    if len(best.tested) < ENOUGH_TO_TELL:
        headline = (
            f"With {counted(len(best.tested), 'project')} tested, there are too few to tell what is best."
        )
        details = [
            "Do not rely on these scores. Add finished projects, or choose a test that holds out more."
        ]
    else:
        headline, details = _ranking(methods, standings)
        details.append(_expectation(len(methods), own_typical, typical))
        if not beats_guessing(expected, errors[names.index(MEDIAN)]):
            details.insert(0, headline)
            headline = "On this history, these methods do little or no better than guessing."
        if OWN_ESTIMATE in standings:
            details.append(_OWN_ESTIMATES[standings[OWN_ESTIMATE]])
    table = {
        name: dict(zip(names, row, strict=True)) for name, row in zip(names, p_values.tolist(), strict=True)
    }
    return Verdict(best.name, standings, table, log_error, typical, headline, tuple(details))


_OWN_ESTIMATES = {
    Standing.TIED: "The team's own estimates cannot be told apart from it.",
    Standing.WORSE: "It was clearly better than the team's own estimates.",
    Standing.BETTER: "The team's own estimates were clearly better than it.",
}


def _weighted_typical_error(methods: Sequence[Trial], weights: Floats) -> float:
    errors = np.concatenate([relative_errors(trial.actual, trial.estimated) for trial in methods])
    shares = np.concatenate(
        [
            row[np.searchsorted(trial.tested, trial.rows)] / np.bincount(trial.rows)[trial.rows]
            for trial, row in zip(methods, weights, strict=True)
        ]
    )
    return float(np.quantile(errors, 0.5, weights=shares, method="inverted_cdf"))


def _ranking(methods: Sequence[Trial], standings: Mapping[str, Standing]) -> tuple[str, list[str]]:
    best, *others = methods
    projects = counted(len(best.tested), "project")
    if not others:
        return f"{best.label} was tested on {projects}.", []
    tied = [trial.label for trial in others if standings[trial.name] is Standing.TIED]
    worse = [trial.label for trial in others if standings[trial.name] is Standing.WORSE]
    if not tied:
        return f"{best.label} is clearly the most accurate of these methods, on {projects}.", []
    details = [f"It cannot be told apart from {listed(tied, 4)}."]
    if standings.get(DEFAULT_METHOD) is Standing.TIED:
        details.append(f"So this is no reason to leave {METHODS[DEFAULT_METHOD].label}.")
    if worse:
        details.append(f"{best.label} is clearly better than {listed(worse, 4)}.")
    return f"{best.label} had the lowest error on {projects}, but its lead may be luck.", details


def _expectation(count: int, scored: float, expected: float) -> str:
    sentence = f"Expect half its estimates to be within {stated_error(expected)}"
    if count == 1:
        return f"{sentence}."
    if stated_error(scored) == stated_error(expected):
        return f"{sentence}, allowing for its being the best of {count}."
    return f"{sentence}: its {stated_error(scored)} here is the best of {count} tries, which flatters it."
