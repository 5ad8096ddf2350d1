"""What a workbook's own records say that calamine does not pass on, such as which rows are hidden."""

import io
import re
import struct
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import timedelta

from defusedxml import ElementTree  # type: ignore[import-untyped]

from effortdesk.errors import EffortDeskError
from effortdesk.sheets.grid import MOST_CELLS, Place, address, check_extent, place_of

_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_HIDDEN_ROW = re.compile(rb'<(?:\w+:)?row [^>]*?hidden="(?:1|true)"[^>]*')
_FORMULA_WITHOUT_VALUE = re.compile(rb"(?:</f>|<f [^>]*/>)(?:<v ?/>|<v></v>)?</c>")
_XLSB_ROW, _XLSB_SETTINGS, _XLSB_SHEET = 0, 153, 156
# A glance for bytes like a hidden row's record spares a walk over every cell of a sheet that has none.
_XLSB_MAY_HIDE = re.compile(rb"\0[\x11-\x7f]..[\0-\x0f]\0..\0\0...[\x10-\x1f\x30-\x3f\x50-\x7f]", re.DOTALL)
_WIDE_CELL = re.compile(rb'<c r="([A-Z]{2,3})\d+"[^>/]*>')


@dataclass
class Markup:
    """Of one sheet. `part` is its XML in an xlsx archive."""

    hidden_rows: frozenset[int] = frozenset()
    uncalculated: tuple[Place, ...] = ()
    merged: list[tuple[Place, Place]] = field(default_factory=list)
    part: str | None = None


def protected(name: str) -> EffortDeskError:
    return EffortDeskError(
        f"{name} is protected by a password. Open it in Excel and save a copy without one."
    )


def read_markup(name: str, archive: zipfile.ZipFile) -> tuple[dict[str, Markup], bool]:
    """Each sheet's markup by its name, and whether the workbook counts its dates from 1904."""
    parts = set(archive.namelist())
    if "content.xml" in parts:
        if b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise protected(name)
        return _ods_markup(archive.read("content.xml")), False
    if "encrypted-package" in parts:
        raise protected(name)
    if {"xl/workbook.bin", "xl/_rels/workbook.bin.rels"} <= parts:
        return _xlsb_markup(archive)
    if not {"xl/workbook.xml", "xl/_rels/workbook.xml.rels"} <= parts:
        return {}, False
    book, linked = archive.read("xl/workbook.xml"), _linked_parts(archive, "xl/_rels/workbook.xml.rels")
    markup = {}
    for sheet in ElementTree.fromstring(book).iterfind(".//{*}sheet"):
        if part := linked.get(next((value for key, value in sheet.items() if key.endswith("}id")), "")):
            markup[sheet.get("name", "")] = _xlsx_markup(name, archive.read(part), part)
    return markup, re.search(rb'date1904="(1|true)"', book) is not None


def _linked_parts(archive: zipfile.ZipFile, links: str) -> dict[str, str]:
    """The parts of the archive that the workbook refers to, by the id of each link."""
    targets = {link.get("Id"): link.get("Target", "") for link in ElementTree.fromstring(archive.read(links))}
    parts = {key: path[1:] if path.startswith("/") else f"xl/{path}" for key, path in targets.items()}
    return {key: part for key, part in parts.items() if part in archive.NameToInfo}


def _cell_before(xml: bytes, end: int) -> tuple[Place, bytes] | None:
    start = xml.rfind(b"<c ", 0, end)
    tag = xml[start : xml.find(b">", start)]
    cell = re.search(rb' r="([A-Z]{1,3}\d+)"', tag)
    return (place_of(cell[1].decode()), tag) if start >= 0 and cell else None


def _xlsx_markup(name: str, xml: bytes, part: str) -> Markup:
    # Calamine would allocate the whole rectangle out to a stray cell, so its extent is checked first.
    last = _cell_before(xml, max(xml.rfind(b"</c>"), 0))
    if last and last[0][0] * 16_384 > MOST_CELLS:
        wide = (place_of(letters.decode() + "1")[1] for letters in set(_WIDE_CELL.findall(xml)))
        check_extent(name, last[0][0] + 1, max(wide, default=last[0][1]) + 1)
    markup = Markup(part=part)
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


def _ods_markup(xml: bytes) -> dict[str, Markup]:
    markup: dict[str, Markup] = {}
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
        markup[table.get(f"{_ODS}name", "")] = Markup(frozenset(hidden), merged=merged)
    return markup


def _xlsb_markup(archive: zipfile.ZipFile) -> tuple[dict[str, Markup], bool]:
    linked, book = _linked_parts(archive, "xl/_rels/workbook.bin.rels"), archive.read("xl/workbook.bin")
    markup = {}
    for sheet in _records(book, _XLSB_SHEET):
        end = 12 + 2 * struct.unpack_from("<I", sheet, 8)[0]
        part = linked.get(sheet[12:end].decode("utf-16-le"))
        if part and _XLSB_MAY_HIDE.search(data := archive.read(part)):
            rows = (struct.unpack_from("<I7xB", row) for row in _records(data, _XLSB_ROW))
            hidden = frozenset(row for row, flags in rows if flags & 0x10)
            markup[sheet[end + 4 :].decode("utf-16-le")] = Markup(hidden)
    return markup, any(settings[0] & 1 for settings in _records(book, _XLSB_SETTINGS))


def _records(data: bytes, wanted: int) -> Iterator[bytes]:
    """The xlsb records of one type. Each starts with its type and its length, at seven bits a byte."""
    place = 0

    def number() -> int:
        nonlocal place
        value = shift = 0
        for byte in data[place : place + 4]:
            value, shift, place = value | (byte & 0x7F) << shift, shift + 7, place + 1
            if byte < 0x80:
                break
        return value

    while place < len(data):
        kind, length = number(), number()
        if kind == wanted and length:
            yield data[place : place + length]
        place += length


def xls_markup(content: bytes) -> dict[str, Markup]:
    import xlrd

    try:
        book = xlrd.open_workbook(file_contents=content, formatting_info=True, logfile=io.StringIO())
    except Exception:  # It is stricter than calamine, which has the cells, and has no one error for that.
        return {}
    return {
        sheet.name: Markup(frozenset(row for row, about in sheet.rowinfo_map.items() if about.hidden))
        for sheet in book.sheets()
    }


def stored_time(xml: bytes, row: int, column: int) -> timedelta | None:
    cell = re.search(rb'<c r="%b"[^>]*>(?:<f.*?)?<v>([\d.]+)</v>' % address(row, column).encode(), xml)
    return timedelta(days=float(cell[1])) if cell else None
