"""The charts of a decision and of a portfolio."""

import textwrap
from collections.abc import Callable
from unicodedata import east_asian_width

import numpy as np

from effortdesk import wording
from effortdesk.arrays import Floats
from effortdesk.charts.chart import (
    Axis,
    Band,
    Chart,
    Line,
    Mark,
    Notes,
    Points,
    Rule,
    Segments,
    Tone,
    bars,
)
from effortdesk.estimate.display import Shown
from effortdesk.estimate.plan import Plan
from effortdesk.estimate.planning import phrases
from effortdesk.estimate.planning.decision import Decision
from effortdesk.estimate.planning.draws import Uncertain
from effortdesk.estimate.planning.durations import DurationBacktest
from effortdesk.estimate.planning.portfolio import Portfolio
from effortdesk.estimate.planning.schedule import Schedule
from effortdesk.estimate.planning.tables import with_base
from effortdesk.evaluation.backtest import Backtest
from effortdesk.scoring.distribution import LEVELS, NORMAL_SCORES, Distribution

_SHOWN = (0.02, 0.98)
_CHANCE = Axis(percent=True, limits=(0, 1))
_MOST_SWINGS = 8
_MOST_POINTS = 600
_CHARACTERS_ACROSS = 70
# A limit further than this factor from the curve is left to the sentence, or it would flatten the curve.
_NEAR = 2


def _near(amounts: Floats, limit: float | None) -> bool:
    low, high = np.interp(_SHOWN, LEVELS, amounts).tolist()
    return limit is not None and bool(low / _NEAR < limit < high * _NEAR)


def _curve(amounts: Floats, *limits: float) -> tuple[Floats, Floats]:
    """Amounts and their chances, from the quantiles at `LEVELS`, reaching as far as each limit."""
    ends = [*np.interp(_SHOWN, LEVELS, amounts), *limits]
    x = np.geomspace(min(ends), max(ends), 120)
    return x, np.interp(x, amounts, LEVELS)


def _quantiles(distribution: Distribution) -> Floats:
    return distribution.at_scores(NORMAL_SCORES)[0]


def _s_curve(
    title: str,
    axis: str,
    amount: Uncertain,
    confidence: float,
    scaled: Callable[[Floats], Floats],
    limits: dict[str, float | None],
    *behind: Mark,
) -> Chart:
    """The chance of staying within each amount, marked at even odds, at `confidence` and at each limit."""
    amounts = scaled(_quantiles(amount.distribution))
    middle, chosen = scaled(amount.distribution.quantiles([0.5, confidence])[0])
    near = {name: at for name, at in limits.items() if at and _near(amounts, at)}
    x, y = _curve(amounts, chosen, *near.values())
    marks: list[Mark] = [Band(x, np.zeros(len(x)), y), *behind, Line(x, y)]
    if confidence > 0.5 and not behind:
        marks.append(Segments([middle], [0.03], [chosen], [0.03], 4, label="Reserve", colour=Tone.HIGHLIGHT))
    marks += [
        Segments(
            [middle, chosen], [0, 0], [middle, chosen], [0.5, confidence], 1, dashed=True, colour=Tone.MUTED
        ),
        Points([middle], [0.5], 9, label="Even odds" if confidence != 0.5 else ""),
        Points([chosen], [confidence], 11, label=phrases.level(confidence), colour=Tone.HIGHLIGHT),
    ]
    marks += [Rule(at, label=name, colour=Tone.INK) for name, at in near.items()]
    return Chart(title, Axis(axis, log=bool(x[-1] > 12 * x[0])), _CHANCE, marks)


def _in_money(decision: Decision, title: str) -> str:
    return f"{title} ({decision.currency})" if decision.currency else title


def budget_curve(decision: Decision) -> Chart:
    """The S-curve of cost, or of effort where there is no cost, with the reserve and the plan's budget."""
    costing, shown, allowed = decision.costing, decision.shown, decision.effort_allowed
    per_effort, fixed = (costing.per_effort, costing.fixed) if costing else (shown.factor, 0.0)
    axis = _in_money(decision, "Cost") if costing else shown.heading("Effort")
    limits = {"Your budget": None if allowed is None else per_effort * allowed + fixed}
    title, confidence = "Chance of staying within", decision.plan.confidence
    return _s_curve(title, axis, decision.judgement, confidence, lambda x: per_effort * x + fixed, limits)


def judgement_curves(decision: Decision) -> Chart:
    """The S-curve of effort with the manager's judgement, beside the model's alone."""
    factor, plan = decision.shown.factor, decision.plan
    alone = _curve(_quantiles(decision.estimate.distribution) * factor)
    behind = [Line(*alone, dashed=True, label="Model alone", colour=Tone.MUTED)] * decision.judgement.applies
    limits = {"Committed": plan.committed and plan.committed * factor}
    axis = decision.shown.heading(phrases.measure(decision.shown))
    return _s_curve(
        "Chance of staying within",
        axis,
        decision.judgement,
        plan.confidence,
        lambda x: x * factor,
        limits,
        *behind,
    )


def loss_curve(decision: Decision) -> Chart | None:
    """The chance of a loss at each price. None where there is no cost."""
    costing, price = decision.costing, decision.price
    if costing is None or price is None:
        return None
    costs = costing.per_effort * _quantiles(decision.judgement.distribution) + costing.fixed
    near = _near(costs, price.amount)
    x, covered = _curve(costs, *[price.amount] * near)
    marks: list[Mark] = [Band(x, np.zeros(len(x)), 1 - covered), Line(x, 1 - covered)]
    if near:
        marks.append(Rule(price.amount, colour=Tone.MUTED))
        marks.append(
            Points([price.amount], [price.chance_of_loss], 11, label="This price", colour=Tone.HIGHLIGHT)
        )
    return Chart(
        "Chance of a loss", Axis(_in_money(decision, "Price"), log=bool(x[-1] > 12 * x[0])), _CHANCE, marks
    )


def duration_curve(schedule: Schedule) -> Chart:
    limits = {"Deadline": schedule.deadline.months if schedule.deadline else None}
    return _s_curve(
        "Chance of finishing within", "Months", schedule, schedule.plan.confidence, lambda x: x, limits
    )


def staffing_curve(schedule: Schedule) -> Chart:
    """People in each phase, at the plan's confidence. Where the team is unknown, just the phases' months."""
    planned = schedule.planned
    phases, level, x = planned.phases, phrases.level(planned.confidence), Axis("Months from the start")
    if planned.average is None:
        spans = bars([phase.begins for phase in phases], [phase.ends for phase in phases], range(len(phases)))
        return Chart(f"Phases at {level}", x, Axis(categories=[phase.name for phase in phases]), [spans])
    months = np.ravel([(phase.begins, phase.ends) for phase in phases])
    people = np.repeat([phase.people or 0.0 for phase in phases], 2)
    starts, top = months[::2], np.full(len(phases), 1.5 * people.max())
    names = [_fitted(phase.name, phase.months / planned.months) for phase in phases]
    marks: list[Mark] = [
        Band(months, np.zeros(len(months)), people),
        Segments(starts, np.maximum(people[::2], [0, *people[:-2:2]]), starts, top, 1, colour=Tone.MUTED),
        Line([*months, months[-1]], [*people, 0]),
        Rule(planned.average, vertical=False, label="Average", colour=Tone.INK),
        Notes(starts, 0.87 * top, names, colour=Tone.INK),
    ]
    return Chart(f"Team at {level}", x, Axis("Full-time people", limits=(0, top[0])), marks)


def _fitted(name: str, share: float) -> str:
    """A name in two lines at most, to stand in this share of a chart's width."""
    width = round(share * _CHARACTERS_ACROSS)
    # A full-width character, as in Japanese, takes the room of two.
    width = round(width * len(name) / (sum(1 + (east_asian_width(c) in "WF") for c in name) or 1))
    if width < 3:
        return ""
    lines = textwrap.wrap(name, width, break_long_words=" " not in name)
    return "\n".join(_short(line, width) for line in (*lines[:1], " ".join(lines[1:])))


def _exactly_right(actual: Floats) -> Line:
    ends = [actual.min(), actual.max()]
    return Line(ends, ends, dashed=True, width=1, label="Exactly right", colour=Tone.INK)


def effort_backtest(tested: Backtest, shown: Shown) -> Chart:
    """Past projects' estimated efforts against their actual efforts."""
    some = slice(None, None, len(tested.rows) // _MOST_POINTS + 1)
    actual, estimated = tested.actual[some] * shown.factor, tested.estimated[some] * shown.factor
    x, y = (Axis(shown.heading(title), log=True) for title in ("Actual", "Estimated"))
    marks = [_exactly_right(actual), Points(actual, estimated, 6, label="Past projects")]
    return Chart("Estimated against actual", x, y, marks)


def duration_backtest(tested: DurationBacktest) -> Chart:
    """Each past project's estimated months against its actual months."""
    marks: list[Mark] = [_exactly_right(tested.actual)]
    if tested.cocomo is not None:
        marks.append(
            Points(tested.actual, tested.cocomo, 6, "s", tested.names, label="COCOMO II", colour=Tone.MUTED)
        )
    marks.append(Points(tested.actual, tested.learnt, names=tested.names, label="From your history"))
    return Chart("Past durations", Axis("Actual months", log=True), Axis("Estimated months", log=True), marks)


def tornado_bars(decision: Decision) -> Chart | None:
    """The effort at each input's low and high, with that value at the bar's end. None if nothing moves it."""
    swings, factor = decision.tornado.swings[:_MOST_SWINGS], decision.shown.factor
    if not swings:
        return None
    middle, at = decision.tornado.effort * factor, range(len(swings))
    ends = [
        sorted([(swing.low_effort * factor, swing.low), (swing.high_effort * factor, swing.high)])
        for swing in swings
    ]
    left, right = (np.array([pair[side][0] for pair in ends]) for side in (0, 1))
    texts = [[_short(pair[side][1]) for pair in ends] for side in (0, 1)]
    split = np.clip(middle, left, right)
    marks = [
        bars(left, split, at),
        bars(split, right, at, Tone.HIGHLIGHT),
        Rule(middle, label="As entered", colour=Tone.INK),
        Notes(left, at, texts[0], (1, 0.5), colour=Tone.INK),
        Notes(right, at, texts[1], (0, 0.5), colour=Tone.INK),
    ]
    # On logs, halving and doubling are equally long, and the room for the values holds no negative effort.
    low, high = min(left.min(), middle), max(right.max(), middle)
    room = (high / low) ** 0.25
    title = f"The model's {phrases.measure(decision.shown).lower()} at even odds"
    x = Axis(decision.shown.heading(title), log=True, limits=(low / room, high * room))
    names = [
        swing.column + (f" + {len(swing.moved_along)} more" if swing.moved_along else "") for swing in swings
    ]
    return Chart("What moves the estimate", x, Axis(categories=names), marks)


def _short(text: str, longest: int = 12) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def scenario_ranges(decision: Decision) -> Chart:
    """Each scenario's effort: its range, its median, and its budget."""
    outcomes, confidence = with_base(decision), decision.plan.confidence
    levels = [0.1, 0.5, confidence, 0.9]
    efforts = np.array([outcome.decision.judgement.distribution.quantiles(levels)[0] for outcome in outcomes])
    shown, at = decision.shown, range(len(outcomes))
    low, middle, chosen, high = np.vectorize(decision.whole)(efforts).T * shown.factor
    marks = [
        Segments(
            low, at, high, at, 3, label=f"{wording.percent(0.1)} to {wording.percent(0.9)}", colour=Tone.MUTED
        ),
        Points(middle, at, 10, label="Even odds"),
        Points(chosen, at, 11, "d", label=phrases.level(confidence), colour=Tone.HIGHLIGHT),
    ]
    names = Axis(categories=[outcome.name for outcome in outcomes])
    return Chart("Scenarios", Axis(shown.heading(phrases.measure(shown))), names, marks)


def portfolio_curve(portfolio: Portfolio, plan: Plan) -> Chart:
    shown = Shown.of(portfolio.model.history, plan.effort_unit)
    axis = shown.heading(f"Total {phrases.measure(shown).lower()}")
    return _s_curve(
        "Chance of staying within", axis, portfolio, plan.confidence, lambda x: x * shown.factor, {}
    )
