"""Excel and OpenDocument workbooks, as sheets of raw cells."""

import io
import struct
import threading
import zipfile
import zlib
from collections.abc import Callable
from concurrent.futures import Future, wait
from datetime import date, datetime, time, timedelta
from itertools import islice
from typing import TypeVar

import numpy as np
import pandas as pd
import python_calamine as calamine
from defusedxml import ElementTree  # type: ignore[import-untyped]

from effortdesk.errors import EffortDeskError
from effortdesk.history.dates import EARLIEST_YEAR
from effortdesk.progress import UNWATCHED, Monitor, Step
from effortdesk.sheets.grid import Place, Sheet, check_bytes, check_extent
from effortdesk.sheets.markup import Markup, protected, read_markup, stored_time, xls_markup

T = TypeVar("T")

_DAMAGE = (
    calamine.CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    ElementTree.ParseError,
    KeyError,
    ValueError,
    EOFError,
    OSError,
    RuntimeError,
)
_CHUNK_CELLS = 40_000


def read_workbook(name: str, content: bytes, monitor: Monitor) -> list[Sheet]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(content)) if content.startswith(b"PK") else None
        if archive:
            check_bytes(name, sum(part.file_size for part in archive.infolist()))
        markup, from_1904 = _watched(lambda: read_markup(name, archive), monitor) if archive else ({}, False)
        workbook = _watched(lambda: calamine.CalamineWorkbook.from_filelike(io.BytesIO(content)), monitor)
        if not archive:
            markup = _watched(lambda: xls_markup(content), monitor)
        return [
            _read_sheet(name, workbook, about, markup.get(about.name), archive, from_1904, monitor)
            for about in workbook.sheets_metadata
            if about.typ == calamine.SheetTypeEnum.WorkSheet
        ]
    except _DAMAGE as error:
        if isinstance(error, calamine.PasswordError) or "EncryptedPackage".encode("utf-16-le") in content:
            raise protected(name) from error
        raise EffortDeskError(
            f"{name} is damaged or incomplete, or is not a workbook. Copy or download it again, or open it "
            "in Excel and save it as .xlsx."
        ) from error


def _watched(job: Callable[[], T], monitor: Monitor) -> T:
    """Run a long library call that cannot be interrupted aside, so that Stop need not wait for it."""
    if monitor is UNWATCHED:
        return job()
    result: Future[T] = Future()

    def work() -> None:
        try:
            result.set_result(job())
        except BaseException as error:
            result.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    while not wait([result], timeout=0.03).done:
        monitor.check()
    return result.result()


def _read_sheet(
    name: str,
    workbook: calamine.CalamineWorkbook,
    about: calamine.SheetMetadata,
    markup: Markup | None,
    archive: zipfile.ZipFile | None,
    from_1904: bool,
    monitor: Monitor,
) -> Sheet:
    monitor.step(Step("Reading", 0, 1))
    ask_merged = not (markup and markup.part) and not (archive and "content.xml" in archive.namelist())
    sheet = _watched(lambda: workbook.get_sheet_by_name(about.name, load_merged_cells=ask_merged), monitor)
    markup = markup or Markup()
    if ask_merged:
        markup.merged = sheet.merged_cell_ranges or []
    if sheet.start is None or sheet.end is None:
        return Sheet(about.name, np.empty((0, 0), dtype=object))
    height, width, left = sheet.end[0] + 1, sheet.end[1] + 1, sheet.start[1]
    check_extent(name, height, width)
    cells, top = np.empty((height, width), dtype=object), 0
    doubtful: list[Place] = []
    rows = sheet.iter_rows(preserve_errors=True, empty_as_none=True)
    while chunk := list(islice(rows, _CHUNK_CELLS // width + 1)):
        block = cells[top : top + len(chunk), left:]
        block[:] = chunk
        for j in range(block.shape[1]):
            doubtful += [(top + i, left + j) for i in _standardise(block[:, j], from_1904)]
        top += len(chunk)
        monitor.step(Step("Reading", top, height))
    if doubtful and archive and markup.part:
        xml = archive.read(markup.part)
        for place in doubtful:
            cells[place] = stored_time(xml, *place) or cells[place]
    hidden = about.visible != calamine.SheetVisibleEnum.Visible
    return Sheet(about.name, cells, hidden, markup.hidden_rows, tuple(markup.merged), markup.uncalculated)


def _standardise(column: np.ndarray, from_1904: bool) -> list[int]:
    """Turn errors into their text, blank text into None, and dates that are elapsed time into time spans.

    Returns the rows on day 59 or 60, which calamine reads alike because Excel invents 29 February 1900.
    """
    if pd.api.types.infer_dtype(column) in ("floating", "integer", "mixed-integer-float", "empty"):
        return []
    early = []
    for i, cell in enumerate(column.tolist()):
        if type(cell) is str:
            if not cell or cell.isspace():
                column[i] = None
        elif isinstance(cell, date) and cell.year < EARLIEST_YEAR:
            column[i] = _elapsed(cell, from_1904)
            early.append(i)
        elif type(cell) is calamine.CellError:
            column[i] = cell.value
    spans = (cell for cell in column.tolist() if isinstance(cell, time | timedelta))
    if early and all(isinstance(span, timedelta) and not span.seconds for span in spans):
        column[early] = [float(span.days) for span in column[early]]  # Plain numbers, in a date's format.
        return []
    return [i for i in early if column[i].days == 59]


def _elapsed(cell: date, from_1904: bool) -> timedelta:
    moment = cell if isinstance(cell, datetime) else datetime(cell.year, cell.month, cell.day)
    if from_1904:
        return moment - datetime(1904, 1, 1)
    return moment - datetime(1899, 12, 31 if moment < datetime(1900, 3, 1) else 30)
