"""What surrounds the projects without the word Total to show it: group rows, legends and other tables."""

import re
from collections.abc import Mapping

import numpy as np

from effortdesk.arrays import Floats, Indices, Mask
from effortdesk.history.parsing import amounts_in, label
from effortdesk.history.words import plain, quoted
from effortdesk.sheets.locating import FIGURE, known_headings, texture_of

_STATISTIC = re.compile(r"(max|min|count|n|anzahl|range|st\.? ?dev\w*|sd|standard deviation|variance)\W*")
_LEGEND = re.compile(
    r'"(assumptions?|legende?|key|notes?|parameters?|rates|summary|statistics|annahmen|hypotheses)\W*"'
)
_MOST_PATTERNS = 20


def figures_of(cells: np.ndarray) -> Floats:
    """(2, ...) numbers, read with a decimal point and with a decimal comma; 0 where a cell holds none."""

    def both(cell: object) -> tuple[float, float]:
        parts = amounts_in(cell)
        return (parts[0].value("."), parts[0].value(",")) if parts else (0.0, 0.0)

    return np.array([both(cell) for cell in cells.ravel().tolist()]).T.reshape(2, *cells.shape)


def part_rows(cells: np.ndarray, filled: Mask, rows: Indices, texty: Mask, name: int) -> dict[int, str]:
    """Rows with nothing in the column `name` that break down the project above them, by phase or person."""
    named = filled[rows, name]
    if named.all() or not named[0]:
        return {}
    figures = figures_of(cells[np.ix_(rows, np.flatnonzero(~texty & filled[rows].any(axis=0))[:12])])
    groups = [group for group in np.split(np.arange(len(rows)), np.flatnonzero(named)) if len(group) > 1]
    sums = (figures[:, group[1:]].sum(axis=1) for group in groups)
    parts = [g[1:] for g, summed in zip(groups, sums, strict=True) if _agree(figures[:, g[0]], summed)]
    if len(parts) < max(0.75 * len(groups), 2) or max(map(len, parts)) < 2:
        return {}
    return dict.fromkeys(rows[np.concatenate(parts)].tolist(), "a part of the project above")


def outline_rows(cells: np.ndarray, rows: Indices, name: int, effort: int) -> dict[int, str]:
    """In a pivot table or a plan, every row has a name, and each group's sum stands above its members.

    Members that recur, such as people or phases, are parts of a project. Otherwise they are the projects.
    """
    amounts, heads, place = figures_of(cells[rows, effort])[0], [], 0
    running = np.cumsum(np.maximum(amounts, 0))
    while place < len(rows):
        end = max(int(np.searchsorted(running, running[place] + 0.9995 * amounts[place])), place + 1)
        if end == len(rows) or not np.isclose(running[end] - running[place], amounts[place], rtol=5e-4):
            return {}
        heads.append(place)
        place = int(np.searchsorted(running, running[end], side="right"))
    members = np.delete(rows, heads)
    # Round numbers add up by chance, but not with this many different sums.
    if len(set(amounts[heads])) < 3 or len(members) < 1.5 * len(heads):
        return {}
    if len(set(cells[members, name].tolist())) <= 0.6 * len(members):
        return dict.fromkeys(members.tolist(), "a part of the project above")
    return dict.fromkeys(rows[heads].tolist(), "a row that adds up other rows") if len(members) >= 8 else {}


def group_rows(cells: np.ndarray, filled: Mask, rows: Indices, texty: Mask) -> dict[int, str]:
    """Rows that lack a label which projects have, and sum the projects above or below them."""
    usual = filled[rows].mean(axis=0) > 0.5
    lacking = ~filled[rows][:, usual & texty].all(axis=1)
    if not lacking.any():
        return {}
    patterns, pattern_of = np.unique(filled[rows[lacking]][:, texty], axis=0, return_inverse=True)
    figures = figures_of(cells[np.ix_(rows, np.flatnonzero(usual & ~texty)[:12])])
    found: list[int] = []
    for pattern in range(min(len(patterns), _MOST_PATTERNS)):
        marks = np.flatnonzero(lacking)[pattern_of == pattern]
        edges, rest = [-1, *marks, len(rows)], np.setdiff1d(np.arange(len(rows)), marks)
        groups = [np.arange(edges[k] + 1, edges[k + 1]) for k in range(len(marks) + 1)]
        whole = figures[:, rest].sum(axis=1)
        totals = [m for m in marks if len(rest) >= 4 and _agree(whole, figures[:, m])]
        for side in (groups[:-1], groups[1:]):
            sizes = {
                mark: len(group)
                for mark, group in zip(marks, side, strict=True)
                if _agree(figures[:, group].sum(axis=1), figures[:, mark])
            }
            # One project may be the sum of its two neighbours by chance, but a layout repeats.
            if len(sizes) >= max(0.75 * len(marks), 2) and sum(sizes.values()) > max(
                0.75 * len(rest), len(sizes)
            ):
                totals += sizes
        found += rows[totals].tolist()
    return dict.fromkeys(found, "a row that adds up other rows")


def _agree(sums: Floats, own: Floats) -> bool:
    agreed = np.isclose(sums, own, rtol=1e-3)[:, own[0] != 0]
    return bool(agreed.size and agreed.any(axis=0).mean() > 0.5)


def rows_below(
    cells: np.ndarray, filled: Mask, rows: Indices, texty: Mask, spare: Mapping[int, str]
) -> dict[int, str]:
    """Statistics that follow a total, and blocks after an empty row that are a legend or another table."""
    found: dict[int, str] = {}
    for row in spare:
        while (row := row + 1) <= rows[-1] and row not in spare:
            if not _STATISTIC.fullmatch(plain(text := label(cells[row, filled[row].argmax()]))):
                break
            found[row] = f"the totals in {quoted([text])[0]}"
    counts = filled.sum(axis=1)
    first, *blocks = np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1)
    numeric = np.flatnonzero(filled[first].any(axis=0) & ~texty)
    for block in blocks if len(first) >= 3 else ():
        rest = [row for row in block.tolist() if row not in spare]
        if not rest or any(spare.get(row) == "repeated headings" for row in block.tolist()):
            continue
        top = texture_of(cells[rest[0]])
        is_table = FIGURE not in top and top[numeric].any() and known_headings(cells[rest[0]]) > 1
        title = plain(spare.get(block[0], ""))
        is_legend = _LEGEND.search(title) and counts[rest].max() < np.median(counts[first])
        if (is_table and len(rest) > 1) or is_legend:
            found |= dict.fromkeys(rest, "a row of another table, below the projects")
    return found


def columns_beside(filled: Mask, rows: Indices, places: list[int]) -> list[int]:
    """The columns of a short table, such as a list of rates, that stands apart on the right."""
    gaps = np.flatnonzero(np.diff(places) > 1)
    beside = places[gaps[-1] + 1 :] if len(gaps) else []
    if not 2 <= len(beside) < len(places) - len(beside):
        return []
    used = np.flatnonzero(filled[:, beside][rows].any(axis=1))
    return beside if 0 < len(used) <= len(rows) // 2 and used[-1] == len(used) - 1 else []
