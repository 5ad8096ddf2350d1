"""The charts of a comparison of methods, and of a race of optimizers."""

from collections.abc import Collection
from textwrap import shorten

import numpy as np

from effortdesk.charts.chart import Axis, Band, Chart, Line, Mark, Points, Rule, Segments, Tone, bars
from effortdesk.evaluation.comparison import Comparison
from effortdesk.evaluation.race import Race
from effortdesk.evaluation.trial import GUESSING
from effortdesk.search.registry import OPTIMIZERS

_MOST_POINTS = 600
_MOST_ITERATIONS = 100
_MOST_BOXES = 12
_LONGEST_LABEL = 20


def estimated_against_actual(comparison: Comparison, name: str) -> Chart:
    """One contender's held-out estimates. Over several runs, a project stands at its geometric mean."""
    trial = comparison.trial(name)
    shown = slice(None, None, len(trial.tested) // _MOST_POINTS + 1)
    actual, estimated = trial.by_project(trial.actual)[shown], trial.project_estimates[shown]
    ends = np.array([min(actual.min(), estimated.min()), max(actual.max(), estimated.max())])
    marks = [
        Band(ends, ends * 0.75, ends * 1.25, colour=Tone.MUTED),
        Line(ends, ends, width=1, dashed=True, colour=Tone.MUTED, label="Exact, ±25%"),
        Points(actual, estimated, 6, names=comparison.project_names[trial.tested[shown]].tolist()),
    ]
    unit = f" ({comparison.unit})" if comparison.unit else ""
    return Chart(trial.label, Axis(f"Actual{unit}", log=True), Axis("Estimated", log=True), marks)


def error_boxes(comparison: Comparison, selected: str) -> Chart:
    """Estimate over actual for the leading contenders and the selected one: quartiles, and P10 to P90."""
    trials = [trial for trial in comparison.trials if trial.name != GUESSING or trial.name == selected]
    trials.sort(key=lambda trial: trial.name != selected and not trial.is_baseline)
    kept = {trial.name for trial in trials[:_MOST_BOXES]}
    trials = [trial for trial in comparison.trials if trial.name in kept]
    low, lower, middle, upper, high = np.array([trial.ratio_quantiles for trial in trials]).T
    at, chosen = np.arange(len(trials), dtype=float), np.array([trial.name == selected for trial in trials])
    marks = [
        Rule(1, colour=Tone.INK),
        Segments(low, at, high, at, colour=Tone.MUTED, label="8 in 10"),
        bars(lower, upper, at, Tone.MUTED, "Half"),
        bars(lower[chosen], upper[chosen], at[chosen]),
        Segments(middle, at - 0.32, middle, at + 0.32, colour=Tone.INK),
    ]
    y = Axis(categories=[shorten(trial.label, _LONGEST_LABEL, placeholder="…") for trial in trials])
    return Chart("Estimate as a share of actual", Axis(log=True, percent=True), y, marks)


def race_curves(race: Race, singled_out: Collection[str] = ()) -> Chart:
    """Each optimizer's median best score.

    Those `singled_out`, or else the leader, have a thick line in a band that holds the middle half of the
    runs. Bands for all would hide each other.
    """
    singled_out = singled_out or race.scores.index[:1].tolist()
    bands: list[Mark] = []
    lines: list[Mark] = []
    for name in race.curves:
        quartiles = race.band(name)
        shown = np.unique(np.linspace(0, quartiles.shape[1] - 1, _MOST_ITERATIONS).round().astype(int))
        (low, middle, high), colour = quartiles[:, shown], list(OPTIMIZERS).index(name)
        if plain := name in singled_out:
            bands.append(Band(shown + 1.0, low, high, colour=colour))
        label = OPTIMIZERS[name].label.replace("-", "\N{NON-BREAKING HYPHEN}")
        lines.append(Line(shown + 1.0, middle, width=2.5 if plain else 1, label=label, colour=colour))
    return Chart("", Axis("Iteration"), Axis(f"Best so far: {race.score}"), [*bands, *lines])
