"""The charts of one estimate."""

import numpy as np

from effortdesk import wording
from effortdesk.charts.chart import Axis, Band, Chart, Line, Mark, Notes, Points, Rule, Segments, Tone, bars
from effortdesk.estimate.display import Shown
from effortdesk.estimate.result import Estimate
from effortdesk.estimate.summary import odds

_MOST_POINTS = 1000
_MOST_DRIVERS = 8
_MARKED_ANALOGUES = 5
_CURVE_LEVELS = np.linspace(0.02, 0.98, 49)


def effort_against_size(estimate: Estimate, shown: Shown, selected: int | None = None) -> Chart:
    """The history, the analogues (the one with id `selected` enlarged) and the new project with its range.

    Without a size, past projects stand in order of effort.
    """
    model, training = estimate.model, estimate.model.training
    effort, size = training.effort * shown.factor, training.size
    if size is not None and estimate.likely.values[0, size] > 0:
        across, here = training.values[:, size], estimate.likely.values[0, size]
        title, x = "Effort against size", Axis(training.names[size], log=True)
    else:
        across = training.effort.argsort(kind="stable").argsort() + 1.0
        here = float(np.sum(training.effort < estimate.effort)) + 0.5
        title, x = "Among your projects", Axis("Past projects, from least effort to most")

    def points(rows: np.ndarray, label: str, colour: Tone, dot: float) -> Points:
        names = model.names[rows].tolist()
        return Points(across[rows], effort[rows], dot, names=names, label=label, colour=colour)

    analogues = estimate.analogues
    marked = analogues.index[: analogues["used"].sum() or _MARKED_ANALOGUES]
    every = np.arange(0, len(training), len(training) // _MOST_POINTS + 1)
    marks: list[Mark] = [
        points(every, "Past", Tone.MUTED, 6),
        points(np.flatnonzero(np.isin(training.ids, marked)), "Similar", Tone.ACCENT, 8),
        points(np.flatnonzero(training.ids == selected), "", Tone.ACCENT, 14),
    ]
    if model.range_ready:
        low, high = (estimate.quantile(level) * shown.factor for level in (0.1, 0.9))
        marks.append(Segments([here], [low], [here], [high], colour=Tone.HIGHLIGHT))
    marks.append(
        Points([here], [estimate.effort * shown.factor], 14, "d", label="Yours", colour=Tone.HIGHLIGHT)
    )
    return Chart(title, x, Axis(shown.heading("Effort"), log=True), marks)


def chance_of_finishing(estimate: Estimate, shown: Shown, confidence: float) -> Chart:
    """The S-curve of effort, marked at even odds and at `confidence`."""
    efforts = estimate.distribution.quantiles(_CURVE_LEVELS)[0] * shown.factor
    chosen = estimate.quantile(confidence) * shown.factor
    middle = estimate.effort * shown.factor
    marks = [
        Band(efforts, np.zeros(len(efforts)), _CURVE_LEVELS),
        Line(efforts, _CURVE_LEVELS),
        Segments(
            [middle, chosen], [0, 0], [middle, chosen], [0.5, confidence], 1, dashed=True, colour=Tone.INK
        ),
        Points([middle], [0.5], 9, label="Even odds"),
        Points([chosen], [confidence], 11, label=odds(confidence), colour=Tone.HIGHLIGHT),
    ]
    x = Axis(shown.heading("Effort"), log=bool(efforts[-1] > 12 * efforts[0]))
    return Chart("Chance of finishing within", x, Axis(percent=True, limits=(0, 1)), marks)


def driver_bars(estimate: Estimate, shown: Shown) -> Chart:
    """Each input's effect, on a scale where halving and doubling are equally long."""
    drivers = estimate.drivers.factors[:_MOST_DRIVERS]
    effects, at = np.log([driver.factor for driver in drivers]), np.arange(len(drivers))
    reach = max(np.abs(effects).max(initial=0), 0.05)
    marks: list[Mark] = [Rule(0, colour=Tone.MUTED)]
    for side, colour, anchor in ((effects >= 0, Tone.HIGHLIGHT, 0), (effects < 0, Tone.ACCENT, 1)):
        texts = [wording.change(factor) for factor in np.exp(effects[side])]
        marks.append(bars(np.zeros(side.sum()), effects[side], at[side].tolist(), colour))
        marks.append(Notes(effects[side], at[side].tolist(), texts, (anchor, 0.5), colour=Tone.INK))
    limits = effects.min(initial=0) - 0.3 * reach, effects.max(initial=0) + 0.3 * reach
    title = f"From a typical project of {shown.amount(estimate.drivers.typical_effort)}"
    y = Axis(categories=[f"{driver.column}: {driver.value}" for driver in drivers])
    return Chart(title, Axis(limits=limits, hidden=True), y, marks)
