"""Excel and OpenDocument workbooks, as sheets of raw cells."""

import io
import re
import threading
import zipfile
import zlib
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from itertools import islice
from typing import TypeVar

import numpy as np
import pandas as pd
import python_calamine as calamine
from defusedxml import ElementTree  # type: ignore[import-untyped]

from effortdesk.errors import EffortDeskError
from effortdesk.history.dates import EARLIEST_YEAR
from effortdesk.progress import UNWATCHED, Monitor, Step
from effortdesk.sheets.grid import MOST_CELLS, Place, Sheet, address, check_bytes, check_extent, place_of

T = TypeVar("T")

_DAMAGE = (
    calamine.CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    ElementTree.ParseError,
    KeyError,
    ValueError,
    EOFError,
    OSError,
    RuntimeError,
)
_CHUNK_CELLS = 40_000
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_HIDDEN_ROW = re.compile(rb'<(?:\w+:)?row [^>]*?hidden="(?:1|true)"[^>]*')
_FORMULA_WITHOUT_VALUE = re.compile(rb"(?:</f>|<f [^>]*/>)(?:<v ?/>|<v></v>)?</c>")
_WIDE_CELL = re.compile(rb'<c r="([A-Z]{2,3})\d+"[^>/]*>')


@dataclass
class _Markup:
    """What a sheet's XML says that calamine does not pass on."""

    hidden_rows: frozenset[int] = frozenset()
    uncalculated: tuple[Place, ...] = ()
    merged: list[tuple[Place, Place]] = field(default_factory=list)
    part: str | None = None


def read_workbook(name: str, content: bytes, monitor: Monitor) -> list[Sheet]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(content)) if content.startswith(b"PK") else None
        if archive:
            check_bytes(name, sum(part.file_size for part in archive.infolist()))
        markup, from_1904 = _watched(lambda: _read_markup(name, archive), monitor) if archive else ({}, False)
        workbook = _watched(lambda: calamine.CalamineWorkbook.from_filelike(io.BytesIO(content)), monitor)
        if not archive:
            markup = _watched(lambda: _xls_markup(content), monitor)
        return [
            _read_sheet(name, workbook, about, markup.get(about.name), archive, from_1904, monitor)
            for about in workbook.sheets_metadata
            if about.typ == calamine.SheetTypeEnum.WorkSheet
        ]
    except _DAMAGE as error:
        if isinstance(error, calamine.PasswordError) or "EncryptedPackage".encode("utf-16-le") in content:
            raise _protected(name) from error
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


def _protected(name: str) -> EffortDeskError:
    return EffortDeskError(
        f"{name} is protected by a password. Open it in Excel and save a copy without one."
    )


def _read_markup(name: str, archive: zipfile.ZipFile) -> tuple[dict[str, _Markup], bool]:
    """Each sheet's markup by its name, and whether the workbook counts its dates from 1904."""
    parts = set(archive.namelist())
    if "content.xml" in parts:
        if b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise _protected(name)
        return _ods_markup(archive.read("content.xml")), False
    if "encrypted-package" in parts:
        raise _protected(name)
    if not {"xl/workbook.xml", "xl/_rels/workbook.xml.rels"} <= parts:
        return {}, False
    book = archive.read("xl/workbook.xml")
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    markup = {}
    for sheet in ElementTree.fromstring(book).iterfind(".//{*}sheet"):
        target = targets.get(next((value for key, value in sheet.items() if key.endswith("}id")), None), "")
        part = target[1:] if target.startswith("/") else f"xl/{target}"
        if part in parts:
            markup[sheet.get("name", "")] = _xlsx_markup(name, archive.read(part), part)
    return markup, re.search(rb'date1904="(1|true)"', book) is not None


def _cell_before(xml: bytes, end: int) -> tuple[Place, bytes] | None:
    start = xml.rfind(b"<c ", 0, end)
    tag = xml[start : xml.find(b">", start)]
    cell = re.search(rb' r="([A-Z]{1,3}\d+)"', tag)
    return (place_of(cell[1].decode()), tag) if start >= 0 and cell else None


def _xlsx_markup(name: str, xml: bytes, part: str) -> _Markup:
    # Calamine would allocate the whole rectangle out to a stray cell, so its extent is checked first.
    last = _cell_before(xml, max(xml.rfind(b"</c>"), 0))
    if last and last[0][0] * 16_384 > MOST_CELLS:
        wide = (place_of(letters.decode() + "1")[1] for letters in set(_WIDE_CELL.findall(xml)))
        check_extent(name, last[0][0] + 1, max(wide, default=last[0][1]) + 1)
    markup = _Markup(part=part)
    if b' hidden="1"' in xml or b' hidden="true"' in xml:
        numbers = (re.search(rb' r="(\d+)"', tag) for tag in _HIDDEN_ROW.findall(xml))
        markup.hidden_rows = frozenset(int(number[1]) - 1 for number in numbers if number)
    if b"</f>" in xml:
        cells = (_cell_before(xml, match.start()) for match in _FORMULA_WITHOUT_VALUE.finditer(xml))
        # A formula whose result is empty text has been calculated.
        markup.uncalculated = tuple(cell[0] for cell in cells if cell and b't="str"' not in cell[1])
    tail = xml[xml.rfind(b"sheetData>") :]
    for first, final in re.findall(rb'mergeCell ref="([A-Z]+\d+):([A-Z]+\d+)"', tail):
        markup.merged.append((place_of(first.decode()), place_of(final.decode())))
    return markup


def _ods_markup(xml: bytes) -> dict[str, _Markup]:
    markup: dict[str, _Markup] = {}
    if b"table:visibility" not in xml and b"rows-spanned" not in xml:
        return markup
    for table in ElementTree.fromstring(xml).iter(f"{_ODS}table"):
        hidden: list[int] = []
        merged, i = [], 0
        for row in table.iter(f"{_ODS}table-row"):
            repeats, j = int(row.get(f"{_ODS}number-rows-repeated", 1)), 0
            if row.get(f"{_ODS}visibility") in ("collapse", "filter"):
                hidden += range(i, i + min(repeats, 10_000))
            for cell in row:
                down, across = (
                    int(cell.get(f"{_ODS}number-{way}-spanned", 1)) for way in ("rows", "columns")
                )
                if down * across > 1:
                    merged.append(((i, j), (i + down - 1, j + across - 1)))
                j += int(cell.get(f"{_ODS}number-columns-repeated", 1))
            i += repeats
        markup[table.get(f"{_ODS}name", "")] = _Markup(frozenset(hidden), merged=merged)
    return markup


def _xls_markup(content: bytes) -> dict[str, _Markup]:
    import xlrd

    try:
        book = xlrd.open_workbook(file_contents=content, formatting_info=True, logfile=io.StringIO())
    except Exception:  # It is stricter than calamine, which has the cells, and has no one error for that.
        return {}
    return {
        sheet.name: _Markup(frozenset(row for row, about in sheet.rowinfo_map.items() if about.hidden))
        for sheet in book.sheets()
    }


def _read_sheet(
    name: str,
    workbook: calamine.CalamineWorkbook,
    about: calamine.SheetMetadata,
    markup: _Markup | None,
    archive: zipfile.ZipFile | None,
    from_1904: bool,
    monitor: Monitor,
) -> Sheet:
    monitor.step(Step("Reading", 0, 1))
    ask_merged = not (markup and markup.part) and not (archive and "content.xml" in archive.namelist())
    sheet = _watched(lambda: workbook.get_sheet_by_name(about.name, load_merged_cells=ask_merged), monitor)
    markup = markup or _Markup()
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
            cells[place] = _stored_time(xml, *place) or cells[place]
    hidden = about.visible != calamine.SheetVisibleEnum.Visible
    return Sheet(about.name, cells, hidden, markup.hidden_rows, tuple(markup.merged), markup.uncalculated)


def _standardise(column: np.ndarray, from_1904: bool) -> list[int]:
    """Turn errors into their text, blank text into None, and dates that are elapsed time into time spans.

    Returns the rows on day 59 or 60, which calamine reads alike because Excel invents 29 February 1900.
    """
    doubtful: list[int] = []
    if pd.api.types.infer_dtype(column) in ("floating", "integer", "mixed-integer-float", "empty"):
        return doubtful
    for i, cell in enumerate(column.tolist()):
        if type(cell) is str:
            if not cell or cell.isspace():
                column[i] = None
        elif isinstance(cell, date) and cell.year < EARLIEST_YEAR:
            column[i] = _elapsed(cell, from_1904)
            if column[i].days == 59:
                doubtful.append(i)
        elif type(cell) is calamine.CellError:
            column[i] = cell.value
    return doubtful


def _elapsed(cell: date, from_1904: bool) -> timedelta:
    moment = cell if isinstance(cell, datetime) else datetime(cell.year, cell.month, cell.day)
    if from_1904:
        return moment - datetime(1904, 1, 1)
    return moment - datetime(1899, 12, 31 if moment < datetime(1900, 3, 1) else 30)


def _stored_time(xml: bytes, row: int, column: int) -> timedelta | None:
    cell = re.search(rb'<c r="%b"[^>]*>(?:<f.*?)?<v>([\d.]+)</v>' % address(row, column).encode(), xml)
    return timedelta(days=float(cell[1])) if cell else None
