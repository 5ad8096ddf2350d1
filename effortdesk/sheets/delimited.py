"""CSV and other delimited text, as a sheet of raw cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from effortdesk.errors import EffortDeskError
from effortdesk.history.parsing import amounts_in
from effortdesk.progress import Monitor, Step
from effortdesk.sheets.grid import Sheet, check_extent

_DELIMITERS = "\t;,|"
_BLANKS = " \t\r\n\0\xa0\u3000"
_CHUNK_CELLS = 40_000
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t]*(\r\n|\r|\n)', re.IGNORECASE)


def decode(name: str, content: bytes, encoding: str | None) -> str:
    if encoding is None:
        from charset_normalizer import from_bytes

        # Left to itself the library takes a short Windows-1252 file for cp775.
        match = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best()
        encoding = match.encoding if match else "utf_8"
    try:
        return content.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise EffortDeskError(
            f'There is no encoding "{encoding}". Name one such as utf-8 or cp1250.'
        ) from None
    except UnicodeError:
        raise EffortDeskError(
            f"{name} is not a workbook, nor text in {encoding}. Save it from Excel as .xlsx or as CSV UTF-8, "
            "or name its encoding (--encoding)."
        ) from None


def read_text(name: str, text: str, delimiter: str | None, monitor: Monitor) -> Sheet:
    if text.count("\0", 0, 10_000) > min(len(text), 10_000) / 500 + 1 or re.match(
        r"\s*(%PDF|<\?xml|<!doctype|<html|<table|\{\s*\"|\[\s*\{)", text, re.I
    ):
        raise EffortDeskError(
            f"{name} is not a workbook or a table of text. Save it from Excel as .xlsx or CSV."
        )
    first_line = 1
    if declared := _SEP_LINE.match(text):
        text, delimiter, first_line = text[declared.end() :], delimiter or declared[1], 2
    delimiter = {"tab": "\t", "\\t": "\t", "space": " "}.get(delimiter or "", delimiter) or _find_delimiter(
        text
    )
    if len(delimiter) != 1 or delimiter in '"\r\n':
        raise EffortDeskError(f'"{delimiter}" cannot be the delimiter. Give one character, or the word tab.')
    sheet = read_rows(name, text, first_line, monitor, delimiter=delimiter)
    return replace(sheet, decimal="." if delimiter == "," else None)


def _find_delimiter(text: str) -> str:
    """The one that cuts most of the first rows into the same number of fields."""

    def agreement(delimiter: str) -> tuple[float, int]:
        reader = csv.reader(
            io.StringIO(text[:100_000], newline=""), delimiter=delimiter, skipinitialspace=True
        )
        rows = [row for row in islice(reader, 200) if row]
        lengths = Counter(len(row) for row in rows if len(row) > 1)
        # Decimal commas cut the rows evenly too, but leave the true delimiter inside the fields.
        stronger = _DELIMITERS[: _DELIMITERS.index(delimiter)]
        clean = sum(not any(mark in "".join(row) for mark in stronger) for row in rows) / max(len(rows), 1)
        if rows and 3 < len(rows[0]) == max(lengths, key=lengths.__getitem__, default=0):
            # Unless the headings are free of it: Jira writes semicolons inside the fields of every row.
            clean = max(clean, not any(mark in "".join(rows[0]) for mark in stronger))
        return (clean * (lengths.total() + max(lengths.values())), max(lengths)) if lengths else (0, 0)

    best = max(_DELIMITERS, key=agreement)
    if agreement(best)[0]:
        return best
    widths = {len(line.split()) for line in text[:100_000].splitlines()[:200] if line.strip()}
    return " " if len(widths) == 1 and min(widths) > 1 else ","


def read_rows(
    name: str, text: str, first_line: int, monitor: Monitor, strict: bool = True, **dialect: Any
) -> Sheet:
    pieces = _Lines(text)
    reader = csv.reader(pieces, skipinitialspace=True, strict=strict, **dialect)
    blocks: list[np.ndarray] = []
    lengths: list[int] = []
    lines, width = [first_line], 1
    while True:
        rows = []
        try:
            for row in islice(reader, _CHUNK_CELLS // max(width, 20)):
                rows.append(row)
                lines.append(reader.line_num + first_line)
        except csv.Error:
            # Text after a closing mark is harmless within a line. Over several, rows have been swallowed.
            if strict and reader.line_num + first_line - lines[-1] == 1:
                return read_rows(name, text, first_line, monitor, False, **dialect)
            raise _unclosed_quote(name, lines[-1]) from None
        if not rows:
            break
        lengths += map(len, rows)
        width = max(width, *lengths[-len(rows) :])
        check_extent(name, len(lengths), width)
        blocks.append(_block(rows, width))
        monitor.step(Step("Reading", pieces.done, len(text)))
    cells, top = np.empty((len(lengths), width), dtype=object), 0
    while blocks:
        block = blocks.pop(0)
        cells[top : top + len(block), : block.shape[1]] = block
        top += len(block)
    if len(lines) > 1 and lines[-1] - lines[-2] > 1 and lengths[-1] < width and text.count('"') % 2:
        raise _unclosed_quote(name, lines[-2])
    return Sheet(name, cells, lengths=np.array(lengths), lines=np.array(lines[:-1]))


class _Lines:
    """The text's lines, a piece at a time: a StringIO of the whole would take four bytes a character."""

    def __init__(self, text: str) -> None:
        self.text, self.done = text, 0

    def __iter__(self) -> Iterator[str]:
        while self.done < len(self.text):
            start, self.done = self.done, self.text.find("\n", self.done + 500_000) + 1 or len(self.text)
            yield from io.StringIO(self.text[start : self.done], newline="")


def _unclosed_quote(name: str, line: int) -> EffortDeskError:
    return EffortDeskError(
        f"Line {line} of {name} opens a quotation mark that is never closed. Close or remove it."
    )


def _block(rows: list[list[str]], width: int) -> np.ndarray:
    """The rows as an array in which equal texts are one object, so that a long log fits in memory."""
    flat = np.array(
        [row if len(row) == width else row + [""] * (width - len(row)) for row in rows], dtype=object
    )
    codes, texts = pd.factorize(flat.ravel())
    # Programs write ="007" so that Excel keeps a value as it is.
    cells = (text[2:-1] if text[:2] == '="' and text[-1] == '"' else text for text in texts)
    return np.array([cell.strip(_BLANKS) or None for cell in cells], dtype=object)[codes].reshape(flat.shape)


def unpacked(sheet: Sheet, monitor: Monitor) -> Sheet:
    """The table in a sheet that has each line whole in column A, as Excel shows a foreign CSV file."""
    lines = sheet.cells[:, 0].tolist() if sheet.cells.shape[1] == 1 else []
    first = [line for line in lines[:20] if line is not None]
    is_cut = any(all(mark in str(line) for line in first) for mark in _DELIMITERS)
    if len(first) < 2 or not is_cut or amounts_in(first[1]):
        return sheet
    text = "\n".join(str(line or "") for line in lines)
    table = read_text(sheet.name, text, None, monitor)
    return replace(table, hidden=sheet.hidden, hidden_rows=sheet.hidden_rows)
