"""Formatted Excel workbooks in which users' text stays text, and cannot break the file."""

import io
import math
import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from openpyxl import Workbook
from openpyxl.cell.cell import Cell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from effortdesk.files import write_file
from effortdesk.progress import UNWATCHED, Monitor, Step

WHOLE, DECIMAL, PERCENT, DAY = "#,##0", "#,##0.00", "0%", "yyyy-mm-dd"
BOLD, TITLE = Font(name="Calibri", size=11, bold=True), Font(name="Calibri", size=15, bold=True)
WRAPPED = Alignment(wrap_text=True, vertical="top")

_HEADING_FONT = Font(name="Calibri", size=11, bold=True, color="FFFFFF")
_HEADING_FILL = PatternFill("solid", fgColor="1F4E79")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LONGEST_TEXT, _LONGEST_SHEET_NAME = 32_767, 31


def new_workbook() -> Workbook:
    """A workbook with no sheets yet."""
    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    workbook.properties.creator = "EffortDesk"
    return workbook


def add_sheet(workbook: Workbook, name: str) -> Worksheet:
    """A new sheet, under the nearest name that Excel allows."""
    stem = re.sub(r"[\\/*?:\[\]]", " ", _NOT_XML.sub("", name))[:_LONGEST_SHEET_NAME].strip("' ") or "Sheet"
    taken, title, copy = (
        {"history", *map(str.casefold, workbook.sheetnames)},
        stem,
        1,
    )  # Excel reserves History.
    while title.casefold() in taken:
        copy += 1
        title = f"{stem[: _LONGEST_SHEET_NAME - 5]} {copy}"
    sheet: Worksheet = workbook.create_sheet(title)
    return sheet


def put(
    sheet: Worksheet,
    row: int,
    column: int,
    value: Any,
    number_format: str | None = None,
    font: Font | None = None,
) -> Cell:
    """Write one cell, counting from 1. An unknown value leaves it empty, and text is never a formula."""
    cell = sheet.cell(row, column)
    assert isinstance(cell, Cell)
    if isinstance(value, np.generic):
        value = pd.Timestamp(value) if isinstance(value, np.datetime64) else value.item()
    if value is None or value is pd.NA or value is pd.NaT:
        pass
    elif isinstance(value, int | float):
        cell.value = value if math.isfinite(value) else None
    elif isinstance(value, date):
        cell.value = value.replace(tzinfo=None) if isinstance(value, datetime) else value
        number_format = number_format or DAY
    else:
        text = _NOT_XML.sub(" ", str(value))[:_LONGEST_TEXT]
        cell.value, cell.data_type = text, "s"
        if text.startswith(("=", "+", "-", "@")):
            cell.quotePrefix = True  # It stays text even after someone edits the cell.
    if number_format:
        cell.number_format = number_format
    if font:
        cell.font = font
    return cell


def put_table(
    sheet: Worksheet,
    headings: Sequence[str],
    rows: Iterable[Sequence[Any]],
    *,
    top: int = 1,
    formats: Sequence[str | None] = (),
    monitor: Monitor = UNWATCHED,
) -> int:
    """Write a table with its headings in row `top`, and return the first free row under it.

    `formats` has a number format for each column. Columns widen to fit. A table at the top of its sheet also
    gets frozen headings and a filter.
    """
    rows, formats = list(rows), [*formats, *[None] * len(headings)]
    for j, heading in enumerate(headings):
        put(sheet, top, j + 1, heading, font=_HEADING_FONT).fill = _HEADING_FILL
        shown = (len(row[j]) if isinstance(row[j], str) else 9 for row in rows[:200] if j < len(row))
        widen(sheet, j + 1, min(max([len(heading) + 2, *shown]) + 2, 60))
    for i, row in enumerate(rows):
        if i % 50 == 0:
            monitor.step(Step("Writing", i, len(rows)))
        for j, value in enumerate(row):
            put(sheet, top + 1 + i, j + 1, value, formats[j])
    if top == 1 and headings:
        sheet.freeze_panes = "A2"
        sheet.auto_filter.ref = f"A1:{get_column_letter(len(headings))}{len(rows) + 1}"
    return top + len(rows) + 1


def widen(sheet: Worksheet, column: int, characters: float) -> None:
    """Make a column at least this wide."""
    dimension = sheet.column_dimensions[get_column_letter(column)]
    dimension.width = max(dimension.width, characters)


def fit_to_page(workbook: Workbook, *, landscape: bool = False) -> None:
    """Each sheet prints one page wide, and as many long as it needs."""
    for sheet in workbook.worksheets:
        sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
        sheet.page_setup.fitToHeight = 0
        sheet.page_setup.orientation = "landscape" if landscape else "portrait"


def workbook_bytes(workbook: Workbook) -> bytes:
    stream = io.BytesIO()
    workbook.save(stream)
    return stream.getvalue()


def save_workbook(workbook: Workbook, path: str | Path) -> None:
    write_file(path, workbook_bytes(workbook))
