"""Finds which sheet holds the projects, which row the headings, and which way the table runs."""

import re
from typing import Any

import numpy as np
import pandas as pd

from effortdesk.arrays import Indices
from effortdesk.errors import EffortDeskError, unknown_name
from effortdesk.history.columns import Kind
from effortdesk.history.headings import read_heading
from effortdesk.history.kinds import is_date
from effortdesk.history.parsing import amounts_in, is_unknown, label
from effortdesk.history.words import folded
from effortdesk.sheets.grid import Sheet, Source
from effortdesk.sheets.recipe import Recipe

LOOK_ROWS, _LOOK_COLUMNS = 60, 60
_EMPTY, _WORDS, FIGURE = 0, 1, 2
_TOPICS = ("effort", "size", "project", "name", "category", "date", "duration", "status", "planned", "actual")


def texture_of(cells: np.ndarray) -> np.ndarray:
    """For each cell: empty, words, or a figure (a number or a date)."""

    def one(cell: Any) -> int:
        if is_unknown(cell, Kind.CATEGORY):
            return _EMPTY
        return FIGURE if not isinstance(cell, str) or amounts_in(cell) or is_date(cell) else _WORDS

    return np.array([one(cell) for cell in cells.ravel().tolist()], dtype=int).reshape(cells.shape)


def _corner(cells: np.ndarray) -> tuple[Indices, np.ndarray]:
    """The first rows that hold anything, and their cells in the first columns that do."""
    filled = pd.notna(cells[:1000, :1000])
    rows, columns = np.flatnonzero(filled.any(axis=1)), np.flatnonzero(filled.any(axis=0))
    return rows[:LOOK_ROWS], cells[np.ix_(rows[:LOOK_ROWS], columns[:_LOOK_COLUMNS])]


def known_headings(cells: np.ndarray) -> int:
    """How many different things the texts name that a history has, such as effort or size."""
    headings = [read_heading(cell) for cell in cells.tolist() if isinstance(cell, str) and len(cell) < 50]
    return len(
        {topic for h in headings for topic in h.topics if topic in _TOPICS}
        | {h.unit for h in headings} - {None}
    )


def find_header(cells: np.ndarray) -> int | None:
    """The last full row of words before the figures begin. None where the first row is a project already."""
    rows, corner = _corner(cells)
    texture = texture_of(corner)
    words, figures = (texture == _WORDS).sum(axis=1), (texture == FIGURE).sum(axis=1)
    filled = words + figures
    wide = filled >= max(0.6 * np.percentile(filled, 80), min(2, filled.max()))
    numeric = (texture[wide] == FIGURE).sum(axis=0) > (texture[wide] == _WORDS).sum(axis=0)
    over_figures = (texture[:, numeric] == _WORDS).sum(axis=1)
    is_header = wide & (words > figures) & (over_figures >= (texture[:, numeric] == FIGURE).sum(axis=1))
    if not numeric.any():
        return int(rows[np.argmax(filled >= 0.8 * filled.max())])
    is_header &= over_figures > 0
    if not is_header.any():
        first = int(np.argmax(wide))
        return int(rows[first]) if known_headings(corner[first]) > 1 or not figures[first] else None
    first = last = int(np.argmax(is_header))
    if (wide[:first] & (figures[:first] > 0) & (filled[:first] >= filled[first])).sum() > 3:
        return None
    while last + 1 < len(rows) and is_header[last + 1]:
        last += 1
    scores = [(filled[i] + known_headings(corner[i]), i) for i in range(first, last + 1)]
    return int(rows[max(scores)[1]])


def runs_across(cells: np.ndarray) -> bool:
    """Whether each project is a column: rows are then of one kind, with their headings on the left."""
    _, corner = _corner(cells)
    texture = texture_of(corner)
    filled = (texture > _EMPTY).sum(axis=1)
    full = filled >= 0.6 * filled.max()
    corner, texture = corner[full], texture[full]
    first = int(np.argmax((texture > _EMPTY).mean(axis=0) > 0.5))
    if min(texture.shape) < 2 or (texture[:, first] == FIGURE).any():
        return False
    effort_on_left = names_effort(corner[1:, first]) and not names_effort(corner[0])
    on_left, on_top = known_headings(corner[:, first]), known_headings(corner[0])
    if effort_on_left and on_top <= 1 < on_left:
        return True
    body = texture[1:, first + 1 :]
    down, across = (np.minimum((body == _WORDS).sum(a), (body == FIGURE).sum(a)).sum() for a in (0, 1))
    if abs(down - across) > 0.05 * body.size:
        return bool(across < down and on_left >= on_top)
    return effort_on_left


def names_effort(cells: np.ndarray) -> bool:
    headings = (read_heading(cell) for cell in cells.tolist() if isinstance(cell, str))
    return any(
        heading.says("effort") or re.match("hours|person-", heading.unit or "") for heading in headings
    )


def choose_sheet(source: Source, recipe: Recipe) -> tuple[Sheet, list[str]]:
    """The sheet named or else the likeliest, and the names of the sheets that are as likely, if any are."""
    if recipe.sheet is not None:
        for same in (str, folded):
            if sheet := next((s for s in source.sheets if same(s.name) == same(recipe.sheet)), None):
                return sheet, []
        raise unknown_name("sheet", recipe.sheet, source.sheet_names)
    sheets = [sheet for sheet in source.sheets if sheet.cells.size and pd.notna(sheet.cells[:1000]).any()]
    sheets = [sheet for sheet in sheets if sheet.name != recipe.join_sheet or recipe.join] or sheets
    if not sheets:
        raise EffortDeskError(f"{source.name} is empty, so it has no projects. Choose another file.")
    if len(sheets) == 1:
        return sheets[0], []
    scores = [_promise(sheet, recipe) for sheet in sheets]
    best = max(scores)
    chosen = sheets[scores.index(best)]
    rivals = [
        s.name
        for s, score in zip(sheets, scores, strict=True)
        if score[:3] == best[:3] and (score[3] >= best[3] or _are_alike(s, chosen))
    ]
    return chosen, sorted(rivals, key=lambda name: name != chosen.name) if best[1] and len(rivals) > 1 else []


def _located(sheet: Sheet) -> tuple[np.ndarray, int]:
    cells = sheet.cells.T if runs_across(sheet.cells) else sheet.cells
    return cells, find_header(cells) or 0


def _are_alike(*sheets: Sheet) -> bool:
    """Whether they have much the same headings, as sheets of active and of closed projects do."""
    one, other = (
        {folded(label(cell)) for cell in cells[header] if cell is not None}
        for cells, header in map(_located, sheets)
    )
    return len(one & other) >= 0.6 * len(one | other)


def _promise(sheet: Sheet, recipe: Recipe) -> tuple[int, bool, bool, int, int]:
    """How likely the sheet is to hold the projects, as reasons in order of weight."""
    cells, header = _located(sheet)
    headings, body = cells[header, :_LOOK_COLUMNS], cells[header + 1 : header + 1000]
    chosen = {folded(choice.name) for choice in recipe.columns}
    named = chosen.intersection(folded(label(cell)) for cell in cells[header])
    rows = int((pd.notna(body).sum(axis=1) > 1).sum())
    has_figures = rows > 1 and bool((texture_of(body[:20, :_LOOK_COLUMNS]) == FIGURE).any())
    known = known_headings(headings) if has_figures or not rows else 0
    return len(named), has_figures and names_effort(headings), not sheet.hidden, known, rows
