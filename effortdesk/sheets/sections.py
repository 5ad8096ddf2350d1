"""A sheet in several sections, each with a title or with headings of its own."""

import numpy as np

from effortdesk.arrays import Indices, Mask
from effortdesk.history.headings import read_heading
from effortdesk.history.parsing import label
from effortdesk.history.statuses import title_means_finished
from effortdesk.history.words import folded
from effortdesk.sheets.locating import FIGURE, texture_of
from effortdesk.sheets.table import FINISHED

_MOST_ROWS, _MOST_TITLES = 20_000, 200


def aligned(cells: np.ndarray, header: int) -> tuple[np.ndarray, list[int]]:
    """The cells with each later section moved under the first one's headings, and where those sections start.

    A heading that the first section lacks gets a column of its own, so that days are never read as hours.
    """
    keys = _keys(cells[header])
    named = list(filter(None, keys))
    if len(cells) > _MOST_ROWS or len(named) < 2 or len(set(named)) < len(named):
        return cells, []
    left, first = keys.index(named[0]), cells[header, keys.index(named[0])]
    below = np.flatnonzero((cells[header + 1 :, left : left + 4] == first).any(axis=1)) + header + 1
    starts = [row for row in below[:_MOST_TITLES].tolist() if _heads_a_section(cells[row], named)]
    changed = [row for row in starts if _keys(cells[row]) != keys]
    if not changed:
        return cells, []
    ends, result = dict(zip(starts, [*starts[1:], len(cells)], strict=True)), cells.copy()
    for start in changed:
        own, rows = _keys(cells[start]), slice(start + 1, ends[start])
        result[rows] = None
        for j, key in enumerate(own):
            if key in keys and key:
                place = keys.index(key)
            elif (not key or _same_meaning(key, keys[j])) and (not keys[j] or keys[j] not in own):
                place = j
            elif key:
                place, keys = len(keys), [*keys, key]
                result = np.column_stack([result, np.full(len(cells), None)])
                result[header, place] = cells[start, j]
            else:  # Such as a note, under no heading, in a column that another has taken.
                continue
            result[rows, place] = cells[rows, j]
    result[starts] = result[header]
    return result, changed


def _keys(row: np.ndarray) -> list[str]:
    return ["" if cell is None else folded(label(cell)) for cell in row]


def _heads_a_section(row: np.ndarray, named: list[str]) -> bool:
    own = set(filter(None, _keys(row)))
    is_alike = len(own) >= 0.75 * len(named) and len(own.intersection(named)) >= max(len(own) / 2, 2)
    return is_alike and FIGURE not in texture_of(row)


def _same_meaning(one: str, other: str) -> bool:
    a, b = read_heading(one), read_heading(other)
    return (
        bool(a.unit or a.topics) and a.unit == b.unit and a.topics ^ b.topics <= {"actual", "effort", "name"}
    )


def section_titles(cells: np.ndarray, filled: Mask, header: int) -> dict[int, bool | None]:
    """Whether each lone text calls the rows below it finished. Empty unless one says that they are not."""
    lone = np.flatnonzero(filled[:_MOST_ROWS].sum(axis=1) == 1)
    lone = np.concatenate([lone[lone < header][-1:], lone[lone > header][:_MOST_TITLES]])
    texts = {row: cells[row, filled[row].argmax()] for row in lone.tolist()}
    titles = {row: title_means_finished(text) for row, text in texts.items() if isinstance(text, str)}
    return titles if False in titles.values() and max(titles) > header else {}


def section_statuses(titles: dict[int, bool | None], rows: Indices) -> np.ndarray:
    """For each of the `rows`, what the nearest title above it says."""
    words = ["Unfinished" if finished is False else FINISHED for finished in (None, *titles.values())]
    return np.array(words, dtype=object)[np.searchsorted(list(titles), rows, side="right")]
