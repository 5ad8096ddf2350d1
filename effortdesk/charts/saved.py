"""How saved estimates turned out."""

from collections.abc import Sequence

import numpy as np

from effortdesk.charts.chart import Axis, Chart, Points, Rule, Segments, Tone
from effortdesk.workspace.saved import SavedEstimate

_LATEST = 12


def estimates_and_outcomes(finished: Sequence[tuple[SavedEstimate, float]]) -> Chart:
    """The latest projects' actual efforts and ranges, each as a share of its estimate."""
    finished = finished[-_LATEST:]
    low, high, actual = np.array(
        [np.array([r.result.low, r.result.high, took]) / r.result.effort for r, took in finished]
    ).T
    at, inside = np.arange(len(finished), dtype=float), (low <= actual) & (actual <= high)
    marks = [
        Segments(low, at, high, at, 4, label="Range", colour=Tone.MUTED),
        Rule(1, colour=Tone.INK),
        Points(actual[inside], at[inside], 10, label="Actual"),
        Points(
            actual[~inside],
            at[~inside],
            12,
            "d",
            label="Outside it" * (not inside.all()),
            colour=Tone.HIGHLIGHT,
        ),
    ]
    x = Axis("Share of the estimate", log=True, percent=True)
    return Chart("How they turned out", x, Axis(categories=[record.name for record, _ in finished]), marks)
