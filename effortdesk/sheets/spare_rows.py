"""Rows inside a table that are not projects: totals, subtotals, notes and repeated headings."""

import re
from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd

from effortdesk.arrays import Indices, Mask
from effortdesk.history.headings import read_heading
from effortdesk.history.parsing import amounts_in, label
from effortdesk.history.words import plain, quoted
from effortdesk.progress import Monitor
from effortdesk.sheets.locating import names_effort
from effortdesk.sheets.outlying import figures_of, group_rows, outline_rows, part_rows, rows_below

_TOTAL = (
    r"(grand |sub[- ]?|sous[- ]|zwischen|gesamt|end|eind|del)?(totals?|totale?s?|totaux|totaal|totalt|summe"
    r"|summa|sum|suma|somme|somma|soma|gesamt|ergebnis|razem|yhteensa|i alt|average|avg|mean|median"
    r"|mittelwert|durchschnitt|moyenne|promedio|gemiddelde|minimum|maximum|std\.? ?dev|overall)( (general"
    r"|generale|geral|all|projects|all projects|hours|effort))?"
)
_ONLY_TOTAL = re.compile(rf"\W*{_TOTAL}\W*(\d+\W*(\w+\W*)?)?")
_WITH_TOTAL = re.compile(rf"\W*{_TOTAL}\b.*|.*\b{_TOTAL}\W*")
_HINT = re.compile(
    r"tota|su?o?m|gesamt|ergebnis|razem|yhteens|i alt|av[eg]|me[ad]|mittelw|durchs|moyen|imum|dev|overall"
    r"|gemid"
)
_NOTE = re.compile(
    r"[*#†(`]|//|(notes?|source|quelle|hinweis|generated|exported|printed|prepared|last updated)\b"
)
_LABEL_COLUMNS = 4
_MOST_CHECKED = 5_000


def spare_rows(
    cells: np.ndarray, filled: Mask, rows: Indices, headings: list[str], monitor: Monitor
) -> dict[int, str]:
    """What each spare row among `rows` is, by its row in `cells`."""
    if not len(rows):
        return {}
    counts = filled.sum(axis=1)
    usual = float(np.median(counts[rows]))
    places = np.flatnonzero(filled[rows[:_MOST_CHECKED]].any(axis=0))
    spare: dict[int, str] = {}
    labelled: dict[int, int] = {}
    searched = rows if len(rows) < 2 * _MOST_CHECKED else _unusual(filled, rows)
    for j in places[:_LABEL_COLUMNS]:
        monitor.check()
        codes, distinct = pd.factorize(cells[searched, j])
        texts = [(k, cell) for k, cell in enumerate(distinct.tolist()) if type(cell) is str]
        for k, text in texts:
            if text == headings[j]:
                spare |= {
                    int(row): "repeated headings"
                    for row in searched[codes == k]
                    if _repeats(cells[row], headings)
                }
        hinted = [k for k, text in texts if _HINT.search(text.lower()) and _WITH_TOTAL.fullmatch(plain(text))]
        labelled |= {int(row): j for row in searched[np.isin(codes, hinted)] if row not in labelled}
    if len(labelled) > max(0.5 * len(rows), 3):  # "Average" is also a rating.
        labelled = {row: j for row, j in labelled.items() if j == places[0]}
    sample = cells[rows[:200]]
    texty = np.array([_mostly_words(sample[:, j]) for j in range(cells.shape[1])])
    for row, j in labelled.items():
        others = filled[row] & texty
        only_label = others.sum() - others[j] == 0 and texty.sum() > 1
        exact = _ONLY_TOTAL.fullmatch(plain(cells[row, j])) is not None and not filled[row, :j].any()
        sparse = counts[row] < usual and others.sum() < texty.sum()
        if (
            (exact and j == places[0])
            or (exact and sparse)
            or only_label
            or _adds_up(cells, rows, row, labelled, 1)
        ):
            spare[row] = f"the totals in {quoted([label(cells[row, j])])[0]}"
    if texty.any() and len(rows) < _MOST_CHECKED:
        for row in rows[~filled[rows][:, texty].any(axis=1)][-50:].tolist():
            if _adds_up(cells, rows, row, spare, 2):
                spare[row] = "a row that adds up those above it"
    spare |= _rules(cells, filled, rows[:_MOST_CHECKED])
    if usual >= 3:
        spare |= _lone_cells(cells, filled, rows, counts, headings)
    if len(rows) < _MOST_CHECKED:
        spare |= rows_below(cells, filled, rows, texty, spare)
        name = next((j for j, heading in enumerate(headings) if read_heading(heading).says("project")), None)
        if name is not None and len(rest := rows[~np.isin(rows, list(spare))]):
            spare |= part_rows(cells, filled, rest, texty, name)
        if len(rest := rows[~np.isin(rows, list(spare))]):
            spare |= group_rows(cells, filled, rest, texty)
        efforts = [j for j in places if not texty[j] and names_effort(np.array(headings[j : j + 1], object))]
        if efforts and texty.any() and len(rest := rows[~np.isin(rows, list(spare))]):
            spare |= outline_rows(cells, rest, int(texty.argmax()), int(efforts[-1]))
    return dict(sorted(spare.items()))


def _unusual(filled: Mask, rows: Indices) -> Indices:
    """Of a long table's rows, those near its ends and those that lack a usual value."""
    usual = filled[rows[:_MOST_CHECKED]].mean(axis=0) > 0.9
    odd = ~np.asarray(filled[:, usual].all(axis=1))[rows]
    odd[:_MOST_CHECKED] = odd[-_MOST_CHECKED:] = True
    return rows[odd]


def _repeats(row: np.ndarray, headings: list[str]) -> bool:
    same = [label(cell) == heading for cell, heading in zip(row, headings, strict=True) if heading]
    return sum(same) > len(same) / 2


def _rules(cells: np.ndarray, filled: Mask, rows: Indices) -> dict[int, str]:
    """Rows of nothing but dashes or the like."""

    def is_rule(cell: Any) -> bool:
        return cell is None or (type(cell) is str and not cell.strip("-–—=_:*+| "))

    firsts = cells[rows, filled[rows].argmax(axis=1)].tolist()
    doubtful = (row for row, cell in zip(rows.tolist(), firsts, strict=True) if is_rule(cell))
    return {row: "a row of dashes" for row in doubtful if all(map(is_rule, cells[row]))}


def _mostly_words(cells: np.ndarray) -> bool:
    known = [cell for cell in cells[:40].tolist() if cell is not None]
    return sum(isinstance(cell, str) and not amounts_in(cell) for cell in known) > len(known) / 2


def _adds_up(cells: np.ndarray, rows: Indices, row: int, totals: Collection[int], least: int) -> bool:
    """Whether the row sums all projects above it, or the `least` or more since the last total."""
    above = rows[rows < row]
    if len(above) > _MOST_CHECKED or len(totals) > 200:
        return False
    is_total = np.isin(above, list(totals))
    since = int(np.flatnonzero(is_total)[-1]) + 1 if is_total.any() else 0
    own = figures_of(cells[row])
    places = np.flatnonzero(own[0])[:6]
    for group, fewest in ((above[since:], least), (above[~is_total], 2)):
        if len(group) >= fewest and len(places):
            sums = figures_of(cells[np.ix_(group, places)]).sum(axis=1)
            if np.isclose(sums, own[:, places], rtol=1e-3).any(axis=0).mean() > 0.5:
                return True
    return False


def _lone_cells(
    cells: np.ndarray, filled: Mask, rows: Indices, counts: Indices, headings: list[str]
) -> dict[int, str]:
    """Notes and group titles. A lone name among the projects is kept: it may not be filled in yet."""
    lone, full = rows[counts[rows] == 1], rows[counts[rows] > 1]
    spare = {}
    for row in lone[:_MOST_CHECKED].tolist():
        j = int(filled[row].argmax())
        text = cells[row, j]
        if not isinstance(text, str) or amounts_in(text):
            continue
        apart = not counts[row - 1] or row - 1 in spare or row < full.min(initial=len(cells))
        is_name = read_heading(headings[j]).says("project", "name")
        if apart or not is_name or len(text) > 60 or ":" in text or _NOTE.match(plain(text)):
            spare[row] = f"the note {quoted([label(text)])[0]}"
    return spare
