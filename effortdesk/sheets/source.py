"""Reads a file or pasted text into raw sheets, whatever its name says that it is."""

from functools import partial
from pathlib import Path

from effortdesk.errors import EffortDeskError
from effortdesk.files import read_file
from effortdesk.progress import UNWATCHED, Monitor
from effortdesk.sheets.arff import read_arff
from effortdesk.sheets.delimited import decode, read_text, unpacked
from effortdesk.sheets.descriptions import with_descriptions
from effortdesk.sheets.grid import Source, check_bytes
from effortdesk.sheets.recipe import Recipe
from effortdesk.sheets.web_tables import read_web_tables
from effortdesk.sheets.workbooks import read_workbook

SUFFIXES = (".xlsx", ".xlsm", ".xls", ".xlsb", ".ods", ".csv", ".tsv", ".txt", ".arff")
_WORKBOOK_STARTS = (b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0")


def read_source(path: str | Path, recipe: Recipe | None = None, monitor: Monitor = UNWATCHED) -> Source:
    """Of the recipe, only the encoding and the delimiter matter here."""
    path, recipe = Path(path).expanduser(), recipe or Recipe()
    content = _content(path)
    if content.startswith(_WORKBOOK_STARTS):
        sheets = read_workbook(path.name, content, monitor)
        return Source(
            path.name, with_descriptions(sheets) if len(sheets) != 1 else (unpacked(sheets[0], monitor),)
        )
    text = decode(path.name, content, recipe.encoding)
    del content
    if text[:100].lstrip().startswith("<") and (tables := read_web_tables(path.name, text, monitor)):
        return Source(path.name, tables)
    return _text_source(path.name, text, recipe, monitor)


def pasted_source(text: str, recipe: Recipe | None = None, monitor: Monitor = UNWATCHED) -> Source:
    return _text_source("the pasted table", text, recipe or Recipe(), monitor)


def _text_source(name: str, text: str, recipe: Recipe, monitor: Monitor) -> Source:
    sheet = read_arff(name, text, monitor) or read_text(name, text, recipe.delimiter, monitor)
    return Source(name, (sheet if recipe.delimiter else unpacked(sheet, monitor),))


def _content(path: Path) -> bytes:
    if path.is_dir():
        raise EffortDeskError(f"{path} is a folder. Choose a workbook or a CSV file in it.")
    content = read_file(path, partial(check_bytes, path.name))
    if not content:
        raise EffortDeskError(
            f"{path.name} is empty, so it has no projects. Choose another file, or save it again."
        )
    return content
