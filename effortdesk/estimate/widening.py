"""Widens a range from held-out errors, which speak only for projects described and sized as past ones."""

from dataclasses import replace

import numpy as np

from effortdesk.arrays import Floats, Indices
from effortdesk.methods.contract import Fitted
from effortdesk.methods.training import UNSEEN, Projects, Training
from effortdesk.scoring.distribution import NORMAL_SCORES, Distribution

_DONORS = 12
# Beyond the history, effort is taken to grow in proportion to size, give or take this much in the exponent.
_EXPONENT_DOUBT = 0.2
# In log effort: the unknown effect of a new category, or of a number that lies a whole range further out.
_NOVELTY_DOUBT = 0.25


def widen(distribution: Distribution, fitted: Fitted, training: Training, projects: Projects) -> Distribution:
    """Add the variance, in log effort, of unknown inputs and of inputs unlike any in the history."""
    variance = _from_gaps(distribution.median, fitted, training, projects)
    variance += _from_size(distribution.median, fitted, training, projects)
    variance += _from_novelty(distribution.median, fitted, training, projects)
    below, above = np.interp([-1, 1], NORMAL_SCORES, distribution.shape)
    return replace(distribution, scale=np.sqrt(distribution.scale**2 + variance / ((above - below) / 2) ** 2))


def _from_gaps(median: Floats, fitted: Fitted, training: Training, projects: Projects) -> Floats:
    """How far the estimate moves when the gaps take the values of past projects."""
    variance = np.zeros(len(projects))
    gaps = np.isnan(projects.values)
    rows = np.flatnonzero(gaps.any(axis=1))
    if len(rows):
        donors = training.values[_donors(training, projects.values[rows])]
        filled = np.where(gaps[rows, None], donors, projects.values[rows, None]).reshape(-1, gaps.shape[1])
        efforts = fitted.predict(Projects(filled, projects.when[rows].repeat(_DONORS)))
        variance[rows] = np.mean(np.log(efforts.reshape(-1, _DONORS) / median[rows, None]) ** 2, axis=1)
    return variance


def _from_novelty(median: Floats, fitted: Fitted, training: Training, projects: Projects) -> Floats:
    """For new categories, and numbers other than size beyond the history. Following those is a guess too."""
    values, numbers = projects.values, ~training.categorical
    numbers &= np.arange(len(numbers)) != training.size
    low, high = np.fmin.reduce(training.values, axis=0), np.fmax.reduce(training.values, axis=0)
    edge = np.where(numbers & ((values < low) | (values > high)), np.clip(values, low, high), values)
    span = np.where(high > low, high - low, np.fmax(np.abs(high), 1))
    beyond = np.log2(1 + np.minimum(np.nan_to_num(np.abs(values - edge)) / span, 100))
    variance = _NOVELTY_DOUBT**2 * (beyond**2 + (training.categorical & (values == UNSEEN))).sum(axis=1)
    if (rows := beyond.any(axis=1)).any():
        variance[rows] += np.log(median[rows] / fitted.predict(Projects(edge, projects.when).take(rows))) ** 2
    return variance


def _donors(training: Training, values: Floats) -> Indices:
    """Training rows (n, _DONORS): the nearest in size where that is known, else spread over all efforts."""
    spread = (np.arange(_DONORS) + 0.5) / _DONORS
    everywhere = np.argsort(training.effort, kind="stable")[(spread * len(training)).astype(int)]
    if training.size is None:
        return np.tile(everywhere, (len(values), 1))
    past, sizes = training.values[:, training.size], values[:, training.size]
    order = np.argsort(past, kind="stable")
    width = min(_DONORS, len(training) // 2 + 1)
    first = np.clip(np.searchsorted(past[order], sizes) - width // 2, 0, len(training) - width)
    return np.where(
        np.isnan(sizes)[:, None], everywhere, order[first[:, None] + (spread * width).astype(int)]
    )


def _from_size(median: Floats, fitted: Fitted, training: Training, projects: Projects) -> Floats:
    variance = np.zeros(len(projects))
    if training.size is None:
        return variance
    past, sizes = training.values[:, training.size], projects.values[:, training.size]
    if not (past > 0).any():
        return variance
    edge = np.clip(sizes, past[past > 0].min(), past[past > 0].max())
    rows = np.flatnonzero((sizes > 0) & (sizes != edge))
    if len(rows):
        at_edge = projects.take(rows)
        at_edge.values[:, training.size] = edge[rows]
        beyond, followed = np.log(sizes[rows] / edge[rows]), np.log(median[rows] / fitted.predict(at_edge))
        variance[rows] = (_EXPONENT_DOUBT * beyond) ** 2 + (beyond - followed) ** 2
    return variance
