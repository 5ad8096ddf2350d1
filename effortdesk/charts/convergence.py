"""The charts of a search in progress."""

from collections.abc import Mapping, Sequence

import numpy as np

from effortdesk.charts.chart import Axis, Chart, Line, Mark, Tone, bars
from effortdesk.progress import Step

_MOST_POINTS = 400


def convergence(steps: Sequence[Step]) -> Chart:
    """The best and the mean score at each step of one stage."""
    last = steps[-1]
    steps = [*steps[: -1 : len(steps) // _MOST_POINTS + 1], last]
    done = [step.done for step in steps]
    best, mean = np.array([(step.best, step.mean) for step in steps], dtype=float).T
    marks: list[Mark] = [Line(done, best, label=f"Best: {last.score}" if last.score else "Best")]
    scores = best[np.isfinite(best)]
    if np.isfinite(mean).any():
        marks.insert(0, Line(done, mean, width=1, label="Mean", colour=Tone.MUTED))
        scores = np.r_[scores, mean[np.isfinite(mean)]]
    log = bool(len(scores) and scores.min() > 0 and scores.max() > 20 * scores.min())
    return Chart(last.stage, Axis(limits=(0, max(last.total, last.done, 1))), Axis(log=log), marks)


def column_weights(weights: Mapping[str, float], most: int) -> Chart:
    """The `most` heaviest, in the history's order, so that bars keep their places while they change."""
    heaviest = sorted(weights, key=lambda name: -weights[name])[:most]
    names = [name for name in weights if name in heaviest]
    lengths = [weights[name] for name in names]
    marks = [bars([0] * len(names), lengths, range(len(names)))]
    return Chart(
        "Column weights" if len(names) == len(weights) else "Heaviest column weights",
        Axis(limits=(0, max([*lengths, 1])), hidden=True),
        Axis(categories=names),
        marks,
    )
