"""Ranges of cells, to and from the tab-separated text that spreadsheets put on the clipboard."""

import csv
import io
from collections.abc import Sequence

import numpy as np

from effortdesk.arrays import Indices
from effortdesk.errors import EffortDeskError
from effortdesk.history import edits, words
from effortdesk.history.cell_text import texts_of
from effortdesk.history.columns import Kind
from effortdesk.history.table import History
from effortdesk.progress import UNWATCHED, Monitor, Step
from effortdesk.wording import counted

Block = list[list[str]]

_FORMULA_MARKS = ("=", "+", "-", "@")
_GUARDED = tuple(f"'{mark}" for mark in _FORMULA_MARKS)
_WORDS = (Kind.TEXT, Kind.CATEGORY, Kind.RATING)


def copied(
    history: History,
    rows: Indices,
    names: Sequence[str],
    headings: bool = False,
    monitor: Monitor = UNWATCHED,
) -> str:
    """Text that a spreadsheet would take for a formula gets an apostrophe, which `block_of` takes off."""
    columns = []
    for done, name in enumerate(names):
        monitor.step(Step("Copying", done, len(names)))
        texts = texts_of(history.frame[name].iloc[rows]).tolist()
        texts = list(map(_guarded, texts)) if history.column(name).kind in _WORDS else texts
        columns.append([_guarded(name), *texts] if headings else texts)
    out = io.StringIO()
    writer = csv.writer(out, dialect="excel-tab", lineterminator="\n")
    for line in zip(*columns, strict=True):
        writer.writerow(line)
    return out.getvalue()


def _guarded(text: str) -> str:
    return f"'{text}" if text.startswith(_FORMULA_MARKS) else text


def _unguarded(line: list[str]) -> list[str]:
    return [cell[1:] if cell.startswith(_GUARDED) else cell for cell in line]


def block_of(text: str) -> Block:
    """The clipboard's rows, all of one length."""
    try:
        lines = list(map(_unguarded, csv.reader(io.StringIO(text, newline=""), "excel-tab", strict=True)))
    except csv.Error:  # Excel quotes only cells with a line break or a tab, so a lone quotation mark is text.
        lines = [_unguarded(line.split("\t")) for line in text.splitlines()]
    width = max([1, *map(len, lines)])
    for line in lines:
        line += [""] * (width - len(line))
    return lines


def without_headings(block: Block, names: Sequence[str]) -> Block:
    """The block less its first row, if that repeats the headings above it."""
    repeats = len(block) > 1 and list(map(words.folded, block[0])) == [
        words.folded(name) for name in names[: len(block[0])]
    ]
    return block[1:] if repeats else block


def pasted(
    history: History,
    block: Block,
    rows: Indices,
    names: Sequence[str],
    first_id: int = 0,
    day_first: bool | None = None,
    monitor: Monitor = UNWATCHED,
) -> History:
    """Write the block over the first of `rows` and `names`. Lines past the last row become new projects."""
    if (spare := len(block[0]) - len(names)) > 0:
        raise EffortDeskError(
            f"The copied cells reach {counted(spare, 'column')} past the last one. "
            "Paste further left, or add columns first."
        )
    if (more := len(block) - len(rows)) > 0:
        rows = np.append(rows, len(history) + np.arange(more))
        history = edits.add_projects(history, more, first_id)
    for place, name in enumerate(names[: len(block[0])]):
        monitor.step(Step("Pasting", place, len(block[0])))
        texts = [line[place] for line in block]
        history = edits.set_cells(history, rows[: len(block)], name, texts, day_first, monitor)
    return history
