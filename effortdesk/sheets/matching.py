"""Finds which rows of two versions of a table are the same project."""

from collections import defaultdict, deque
from collections.abc import Hashable, Sequence

import numpy as np
import pandas as pd

from effortdesk.arrays import Indices
from effortdesk.history.cells import Cells
from effortdesk.history.parsing import category_key, label
from effortdesk.progress import Monitor

_MOST_COMPARED = 2_000


def match_projects(old: pd.DataFrame, new: pd.DataFrame, name: str | None, monitor: Monitor) -> Indices:
    """For each row of `new`, the id in `old` of the same project, or -1.

    Identical rows match first, then equal names, and then rows that agree in most of what tells projects
    apart: a project that was renamed, or one that has no name.
    """
    shared = [column for column in new.columns if column in old.columns]
    places = np.full(len(new), -1, dtype=np.intp)
    if not shared or not len(old) or not len(new):
        return places
    codes = np.array([_codes(old[column], new[column], monitor) for column in shared]).T
    before, after = codes[: len(old)], codes[len(old) :]
    _pair([row.tobytes() for row in before], [row.tobytes() for row in after], places)
    names = shared.index(name) if name in shared else None
    # Row numbers are no names: inserting a row gives each later project another.
    if names is not None and _counts_rows(new[shared[names]]):
        codes[:, names] = -1
    elif names is not None:
        keys = [code if code >= 0 else None for code in codes[:, names].tolist()]
        _pair(keys[: len(old)], keys[len(old) :], places)
    _pair_alike(before, after, places, names, monitor)
    return np.where(places >= 0, old.index.to_numpy()[places], -1)


def _counts_rows(names: pd.Series) -> bool:
    return len(names) > 2 and names.tolist() == [str(n + 1) for n in range(len(names))]


def _codes(old: pd.Series, new: pd.Series, monitor: Monitor) -> Indices:
    """One code for each value in either column, and -1 for unknown."""
    monitor.check()
    cells = Cells.of(pd.concat([old, new]))
    if cells.numeric:
        return cells.codes
    keys = pd.factorize(np.array([category_key(label(cell)) for cell in cells.distinct], dtype=object))[0]
    return np.append(keys, -1)[cells.codes]


def _pair(old: Sequence[Hashable], new: Sequence[Hashable], places: Indices) -> None:
    waiting: dict[Hashable, deque[int]] = defaultdict(deque)
    for place in np.setdiff1d(np.arange(len(old)), places).tolist():
        if old[place] is not None:
            waiting[old[place]].append(place)
    for row in np.flatnonzero(places < 0).tolist():
        if waiting.get(new[row]):
            places[row] = waiting[new[row]].popleft()


def _pair_alike(
    before: Indices, after: Indices, places: Indices, names: int | None, monitor: Monitor
) -> None:
    free, rows = np.setdiff1d(np.arange(len(before)), places), np.flatnonzero(places < 0)
    if not len(free) or not len(rows):
        return
    # Agreeing on a rare value, such as an effort, says more than agreeing on a type.
    both = np.concatenate([before, after])
    weights = np.log([max(len(np.unique(column)), 1) for column in both.T])
    if names is not None:
        weights[names] = 0
    pairs = []
    for order, row in enumerate(rows.tolist()):
        monitor.check()
        middle = order * len(free) // len(rows)
        near = free[max(middle - _MOST_COMPARED // 2, 0) : middle + _MOST_COMPARED // 2]
        known = (before[near] >= 0) & (after[row] >= 0)
        same = known & (before[near] == after[row]) & (weights > 0)
        shares = (same @ weights) / np.maximum(known @ weights, 1e-9) * (same.sum(axis=1) >= 2)
        pairs += [(-shares[k], row, near[k]) for k in np.argsort(-shares)[:3]]
    taken = set()
    for share, row, place in sorted(pairs):
        has_other_name = names is not None and min(before[place, names], after[row, names]) >= 0
        if -share > (0.8 if has_other_name else 0.55) and places[row] < 0 and place not in taken:
            places[row] = place
            taken.add(place)
