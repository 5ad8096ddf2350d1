"""The project with inputs changed: a tornado, scenarios, and the size that fits a budget."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from effortdesk.arrays import Floats
from effortdesk.errors import unknown_name
from effortdesk.estimate.drivers import code_text
from effortdesk.estimate.project import NewProject, Value, fields_of, parse_field
from effortdesk.estimate.result import Estimate
from effortdesk.estimate.variants import like
from effortdesk.history.columns import Kind

_MOST_LEVELS = 12
_VISIBLE_SWING = 1.005
# The search for a size stays within this factor of the history's sizes, and ends within 0.2%.
_REACH = 10
_CLOSE_ENOUGH = 1.002


@dataclass(frozen=True)
class Swing:
    """The efforts at even odds with `column` at `low` and at `high`, and with `moved_along` following it.

    The bounds are the user's `own`, or else the history's 10th and 90th centiles. A category runs from its
    cheapest label to its dearest.
    """

    column: str
    low: str
    high: str
    low_effort: float
    high_effort: float
    own: bool
    moved_along: tuple[str, ...]


@dataclass(frozen=True)
class Tornado:
    """`effort` is the model's, at the likely inputs. The widest swing comes first."""

    effort: float
    swings: tuple[Swing, ...]


def tornado(estimate: Estimate) -> Tornado:
    model, likely, spans = estimate.model, estimate.likely, estimate.project.spans
    training, variants, names = model.training, model.variants, model.training.names
    known = ~np.isnan(likely.values[0])
    tried: dict[int, Floats] = {}
    # Measures of one thing share one bar: that of the user's own range, or of a known one, or of the size.
    for j in sorted(
        range(len(names)), key=lambda j: (names[j] not in spans, not known[j], j != training.size)
    ):
        if names[j] in spans:
            tried[j] = np.array(spans[names[j]][::2])
        elif not any(variants.slopes[other, j] for other in tried) and len(ends := _bounds(estimate, j)) > 1:
            tried[j] = ends
    rows = [likely.values, *(variants.moved(likely, j, values).values for j, values in tried.items())]
    efforts = model.fitted.predict(like(likely, np.concatenate(rows)))

    swings = []
    parts = np.split(efforts, np.cumsum([len(part) for part in rows]))[1:-1]
    for (j, values), part in zip(tried.items(), parts, strict=True):
        column = training.columns[j]
        low, high = (part.argmin(), part.argmax()) if column.kind is Kind.CATEGORY else (0, 1)
        along = tuple(names[other] for other in variants.companions(j) if known[j] and known[other])
        texts = code_text(column, values[low]), code_text(column, values[high])
        if part.max() > _VISIBLE_SWING * part.min():
            swings.append(
                Swing(names[j], *texts, float(part[low]), float(part[high]), names[j] in spans, along)
            )
    swings.sort(key=lambda swing: -abs(np.log(swing.high_effort / swing.low_effort)))
    return Tornado(float(efforts[0]), tuple(swings))


def _bounds(estimate: Estimate, place: int) -> Floats:
    """The values of one input to try: a category's commonest labels, or a low and a high."""
    training = estimate.model.training
    kind, past = training.columns[place].kind, training.values[:, place]
    past = past[~np.isnan(past)]
    if kind is Kind.DATE or not len(past):
        return np.empty(0)
    if kind is Kind.CATEGORY:
        labels, counts = np.unique(past, return_counts=True)
        return labels[np.argsort(-counts, kind="stable")[:_MOST_LEVELS]]
    usual = np.unique(np.quantile(past, [0.1, 0.9], method="nearest"))
    return usual if len(usual) > 1 else np.unique([past.min(), past.max()])


def varied(estimate: Estimate, changes: Mapping[str, Any]) -> NewProject:
    """The project with `changes`, as people give them. Measures of the same thing follow, unless named."""
    model, project = estimate.model, estimate.project
    columns = {column.name: column for column in fields_of(model.history)}
    loose = {name.casefold(): column for name, column in columns.items()}
    named: dict[str, Value | None] = {}
    for heading, raw in changes.items():
        column = columns.get(heading) or loose.get(str(heading).strip().casefold())
        if column is None:
            raise unknown_name("input", heading, columns)
        named[column.name] = parse_field(raw, column, model.history)
    for name, value in named.items():
        project = project.with_value(name, value)

    names, before, after = model.training.names, estimate.project.likely, project.likely
    settled = set(named)
    for j in sorted(range(len(names)), key=lambda j: j != model.training.size):
        old, new = before.get(names[j]), after.get(names[j])
        if names[j] in named and isinstance(old, float) and isinstance(new, float) and min(old, new) > 0:
            for other in model.variants.companions(j):
                if names[other] not in settled:
                    factor = (new / old) ** float(model.variants.slopes[j, other])
                    project = project.with_value(
                        names[other], _scaled(project.values.get(names[other]), factor)
                    )
                    settled.add(names[other])
    return project


def _scaled(value: Value | None, factor: float) -> Value | None:
    """To four figures, as the result is shown in a form."""

    def times(number: float) -> float:
        return number if factor == 1 else float(f"{number * factor:.4g}")

    if isinstance(value, tuple):
        return times(value[0]), times(value[1]), times(value[2])
    return times(value) if isinstance(value, float) else value


@dataclass(frozen=True)
class Scope:
    """The largest `size` that fits, or None if none does, and its `share` of the size entered.

    `at_least` means that the search ended while still within the budget.
    """

    column: str
    size: float | None
    share: float | None = None
    outside_history: bool = False
    at_least: bool = False


def scope_that_fits(estimate: Estimate, fits: Callable[[Estimate], bool]) -> Scope | None:
    """Double or halve the size until the answer of `fits` changes, then bisect. None if there is no size."""
    model, place = estimate.model, estimate.model.training.size
    if place is None:
        return None
    names, entered = model.training.names, float(estimate.likely.values[0, place])
    name, past = names[place], model.training.values[:, place]
    past = past[past > 0] if (past > 0).any() else np.array([entered])
    start = entered if entered > 0 else float(np.median(past))
    if not start > 0:
        return None
    if not entered > 0:
        # With no size to scale them by, other measures of it would pin the answer to today's scope.
        others = {names[other] for other in model.variants.companions(place)}
        values = {key: value for key, value in estimate.project.values.items() if key not in others}
        estimate = estimate.changed(replace(estimate.project, values={**values, name: start}))

    def size_fits(size: float) -> bool:
        return fits(
            estimate.changed(varied(estimate, {name: _scaled(estimate.project.values[name], size / start)}))
        )

    def found(size: float, at_least: bool = False) -> Scope:
        share = size / entered if entered > 0 else None
        return Scope(name, size, share, not past.min() <= size <= past.max(), at_least)

    low = high = start
    if size_fits(start):
        while size_fits(high := 2 * low):
            low = high
            if low > _REACH * past.max():
                return found(low, at_least=True)
    else:
        while not size_fits(low := high / 2):
            high = low
            if high < past.min() / _REACH:
                return Scope(name, None)
    while high > _CLOSE_ENOUGH * low:
        middle = (low * high) ** 0.5
        low, high = (middle, high) if size_fits(middle) else (low, middle)
    return found(low)
