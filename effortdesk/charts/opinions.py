"""Second opinions on one chart."""

from collections.abc import Sequence

import numpy as np

from effortdesk.charts.chart import Axis, Chart, Mark, Points, Rule, Segments, Tone
from effortdesk.estimate.display import Shown
from effortdesk.estimate.opinions import Opinion


def opinion_ranges(opinions: Sequence[Opinion], shown: Shown) -> Chart:
    """Each method's estimate and 80% range. The first is the one in use."""
    low, effort, high = np.array([(o.low, o.effort, o.high) for o in opinions]).T * shown.factor
    at = np.arange(len(opinions), dtype=float)
    marks: list[Mark] = [Rule(effort[0], colour=Tone.MUTED)]
    for part, colour in ((slice(1), Tone.HIGHLIGHT), (slice(1, None), Tone.ACCENT)):
        marks.append(Segments(low[part], at[part], high[part], at[part], colour=colour))
        marks.append(Points(effort[part], at[part], 10, colour=colour))
    title = shown.heading("Estimates, with ranges that hold 8 times in 10")
    return Chart(title, Axis(log=True), Axis(categories=[opinion.label for opinion in opinions]), marks)
