"""One column of a history: how its values are spread, and how effort goes with them."""

from dataclasses import replace

import numpy as np
import pandas as pd

from effortdesk.arrays import Floats
from effortdesk.charts.chart import Axis, Boxes, Chart, Mark, Points, Segments, Tone, bars
from effortdesk.history.cell_text import texts_of
from effortdesk.history.columns import Kind
from effortdesk.history.looking import choices_of
from effortdesk.history.table import History
from effortdesk.wording import fixed

_MOST_GROUPS = 8
_MOST_POINTS = 1000
_MOST_BINS = 20
_LONGEST_LABEL = 16


def _placed(history: History, name: str) -> tuple[Floats, Axis]:
    """Each project's place on the column's axis; NaN is unknown. Dates are grouped by year."""
    column, values = history.column(name), history.frame[name]
    if column.kind is Kind.DATE:
        return _years(values.dt.year.to_numpy(float))
    if column.kind is Kind.NUMBER:
        wide = bool(values.min() > 0 and values.max() > 20 * values.min())
        return values.to_numpy(float), Axis(column.unit or name, log=wide)
    texts = pd.Series(texts_of(values), dtype=object)
    if column.kind in (Kind.RATING, Kind.YES_NO):
        groups = choices_of(history, name)
    else:
        groups = texts[texts != ""].value_counts().index.tolist()
    rest = len(groups) > _MOST_GROUPS and column.kind is not Kind.RATING
    groups = groups[: _MOST_GROUPS - 1] if rest else groups
    places = pd.Index(groups, dtype=object).get_indexer(pd.Index(texts))
    labels = [text if len(text) <= _LONGEST_LABEL else f"{text[: _LONGEST_LABEL - 1]}…" for text in groups]
    at = np.where(values.isna(), np.nan, np.where(places < 0, len(groups), places))
    return at, Axis(categories=[*labels, *["All others"] * rest])


def _years(years: Floats) -> tuple[Floats, Axis]:
    if np.isnan(years).all():
        return years, Axis()
    first, last = int(np.nanmin(years)), int(np.nanmax(years))
    step = (last - first) // _MOST_GROUPS + 1
    labels = [
        str(year) if step == 1 else f"{year}–{year + step - 1}" for year in range(first, last + 1, step)
    ]
    return (years - first) // step, Axis(categories=labels)


def distribution(history: History, name: str) -> Chart | None:
    """Over all projects. None if the column is empty."""
    at, axis = _placed(history, name)
    known = at[~np.isnan(at)]
    if not len(known):
        return None
    title = "Distribution" + (f" ({fixed(len(at) - len(known))} unknown)" if len(known) < len(at) else "")
    if axis.categories:
        counts = np.bincount(known.astype(int), minlength=len(axis.categories)).astype(float)
        return Chart(title, Axis("Projects"), axis, [bars(0 * counts, counts, range(len(counts)))])
    if not axis.log and not (known % 1).any() and np.ptp(known) < _MOST_BINS:
        edges = known.min() - 0.5 + np.arange(np.ptp(known) + 2)
    else:
        count = int(np.clip(np.sqrt(len(known)), 4, _MOST_BINS))
        edges = np.histogram_bin_edges(np.log(known) if axis.log else known, count)
    counts = np.histogram(np.log(known) if axis.log else known, edges)[0].astype(float)
    gap = 0.04 * (edges[1] - edges[0])
    left, right = (np.exp(side) if axis.log else side for side in (edges[:-1] + gap, edges[1:] - gap))
    return Chart(title, axis, Axis("Projects"), [Boxes(left, right, 0 * counts, counts)])


def against_effort(history: History, name: str) -> Chart | None:
    """The projects that are learnt from, thinned evenly if they are many. Groups show their median too."""
    if history.effort in (None, name):
        return None
    (at, axis), effort = _placed(history, name), history.frame[history.effort].to_numpy(float)
    rows = np.flatnonzero(history.learnable & ~np.isnan(at))
    if not len(rows):
        return None
    some = rows[:: (len(rows) - 1) // _MOST_POINTS + 1]
    title = "Against effort" + (
        f" ({fixed(len(some))} of {fixed(len(rows))})" if len(some) < len(rows) else ""
    )
    efforts = Axis(f"Effort ({history.effort_unit})" if history.effort_unit else "Effort", log=True)
    dots = Points(at[some], effort[some], 5, names=history.names.iloc[some].tolist())
    if not axis.categories:
        return Chart(title, axis, efforts, [dots])
    medians = pd.Series(effort[rows]).groupby(at[rows]).median()
    middle, place = medians.to_numpy(), medians.index.to_numpy()
    scatter = np.random.default_rng(0).uniform(-0.22, 0.22, len(some))
    marks: list[Mark] = [
        replace(dots, x=effort[some], y=at[some] + scatter),
        Segments(middle, place - 0.38, middle, place + 0.38, label="Median", colour=Tone.HIGHLIGHT),
    ]
    return Chart(title, efforts, axis, marks)
