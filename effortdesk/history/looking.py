"""Sorting, filtering and finding. None of them changes a history."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd

from effortdesk import wording
from effortdesk.arrays import Floats, Indices, Mask
from effortdesk.errors import EffortDeskError
from effortdesk.history.cell_text import shown_text, text_of, texts_of
from effortdesk.history.columns import Kind
from effortdesk.history.parsing import amounts_in, parse_value
from effortdesk.history.table import History
from effortdesk.progress import UNWATCHED, Monitor


@dataclass(frozen=True, eq=False)
class Filter:
    """The ids of the projects that a condition hides. As in a spreadsheet, later edits hide no more."""

    words: str
    hidden: pd.Index


def sorted_rows(history: History, name: str, rows: Indices, descending: bool = False) -> Indices:
    """`rows` by a column: ratings by their scale, and unknown values last. Ties keep their order."""
    column, values = history.column(name), history.frame[name]
    if column.kind in (Kind.TEXT, Kind.CATEGORY, Kind.RATING):
        codes, distinct = pd.factorize(values)
        if column.kind is Kind.RATING:
            ranks = pd.Index(column.levels).get_indexer(distinct)
        else:
            keys = _text_keys(distinct.tolist())
            ranks = np.argsort(sorted(range(len(keys)), key=keys.__getitem__))
        key = np.append(ranks, np.nan)[codes]
    else:
        numbers = values.to_numpy().view(np.int64) if column.kind is Kind.DATE else values.astype(float)
        key = np.where(values.isna(), np.nan, numbers)
    return rows[np.argsort(-key[rows] if descending else key[rows], kind="stable")]


def _text_keys(texts: list[str]) -> list[str]:
    """Case is ignored, and a number at the end counts as one: "Release 9" comes before "Release 10"."""
    stems = [text.rstrip("0123456789") for text in texts]
    return [
        f"{stem.casefold()}\0{text[len(stem) :].zfill(12)}" for text, stem in zip(texts, stems, strict=True)
    ]


def choices_of(history: History, name: str) -> list[str]:
    """The values that a category, rating or yes/no column offers."""
    column = history.column(name)
    if column.kind is Kind.CATEGORY:
        return sorted(history.frame[name].dropna().unique(), key=str.casefold)
    return ["Yes", "No"] if column.kind is Kind.YES_NO else list(column.levels)


def _filter(history: History, words: str, keep: Mask | pd.Series) -> Filter:
    return Filter(words, history.frame.index[~np.asarray(keep, dtype=bool)])


def between(history: History, name: str, low: str, high: str, unknown: bool = False) -> Filter:
    """Numbers or dates from `low` to `high`, as typed. Either may be empty, and a year is all of it."""
    column, values = history.column(name), history.frame[name]
    if column.kind is Kind.DATE:
        low, high = (
            f"{text}-{day}" if len(text) == 4 and text.isdigit() else text
            for text, day in ((low.strip(), "01-01"), (high.strip(), "12-31"))
        )
    first, last = (parse_value(text, column, history.work_time) for text in (low, high))
    if first is None and last is None:
        if not unknown:
            raise EffortDeskError("Enter a lowest value, a highest value or both.")
        return _filter(history, f"{name} unknown", values.isna())
    keep, words = values.notna(), name
    if first is not None:
        keep, words = keep & (values >= first), f"{words} from {shown_text(first)}"
    if last is not None:
        keep, words = keep & (values <= last), f"{words} up to {shown_text(last)}"
    return _filter(history, words + " or unknown" * unknown, keep | (values.isna() & unknown))


def among(history: History, name: str, texts: Collection[str]) -> Filter:
    """Values with one of these texts. The empty one is unknown."""
    if not texts:
        raise EffortDeskError("Tick at least one value.")
    words = f"{name}: {wording.listed([text or 'unknown' for text in texts], 3)}"
    return _filter(history, words, pd.Series(texts_of(history.frame[name]), dtype=object).isin(texts))


def containing(history: History, name: str, text: str) -> Filter:
    if not text.strip():
        raise EffortDeskError("Enter the text to look for.")
    return _filter(history, f'{name} contains "{text.strip()}"', _holds(history.frame[name], text))


def _holds(values: pd.Series, text: str) -> Mask:
    wanted = text.strip().casefold()
    if values.dtype == float:
        return _begin_with(values.to_numpy(), wanted)
    codes, distinct = pd.factorize(values)
    texts = (v if isinstance(v, str) else f"{shown_text(v)}\n{text_of(v)}" for v in distinct.tolist())
    return np.array([*(wanted in text.casefold() for text in texts), False])[codes]


def _begin_with(numbers: Floats, text: str) -> Mask:
    """Which are the typed number, to as many decimals as it has: 12 finds 12.5, and not 120."""
    if len(parts := amounts_in(text)) != 1:
        return np.zeros(len(numbers), dtype=bool)
    wanted = parts[0].value(wording.MARKS.decimal)
    scale = 10.0 ** len(np.format_float_positional(wanted).partition(".")[2])
    scaled, digits = np.round(numbers * scale, 6), np.round(wanted * scale)
    return np.asarray((np.trunc(scaled) == digits) | ((np.round(scaled) == digits) & (scale > 1)))


def find(history: History, rows: Indices, text: str, monitor: Monitor = UNWATCHED) -> Indices:
    """The cells of `rows` that show `text`, numbered row by row."""
    found = np.zeros((len(rows), len(history.columns)), dtype=bool)
    for place, column in enumerate(history.columns):
        monitor.check()
        found[:, place] = _holds(history.frame[column.name], text)[rows]
    return np.flatnonzero(found)
