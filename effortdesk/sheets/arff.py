"""ARFF, the format of the public data sets, as a sheet of raw cells."""

import re
from dataclasses import replace

from effortdesk.errors import EffortDeskError
from effortdesk.history.columns import Column, Kind
from effortdesk.history.dates import read_date
from effortdesk.progress import Monitor
from effortdesk.sheets.delimited import read_rows
from effortdesk.sheets.grid import Sheet

_DATA = re.compile(r"^[ \t]*@data\b.*\n?", re.IGNORECASE | re.MULTILINE)
_VALUE = r"""(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[^,}]*)"""
_ATTRIBUTE = re.compile(
    r"""^[ \t]*@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))\s*"""
    rf"""(?:(\{{)\s*({_VALUE})|date[ \t]+['"]?(\S+))?""",
    re.IGNORECASE | re.MULTILINE,
)
_SPARSE_ROW = re.compile(r"^[ \t]*\{([^\r\n]*?)\}(?:\s*,\s*\{[\d.]*\})?[ \t]*(?=\r?$)", re.MULTILINE)
_SPARSE_VALUE = re.compile(rf"(\d+)\s+({_VALUE})")


def read_arff(name: str, text: str, monitor: Monitor) -> Sheet | None:
    """None if the text is not ARFF."""
    if not _ATTRIBUTE.search(text[:200_000]) or not (start := _DATA.search(text)):
        return None
    head, data = text[: start.end()], text[start.end() :]
    found = _ATTRIBUTE.findall(head)
    attributes = {a or b or c: bool(nominal) for a, b, c, nominal, *_ in found}
    data = re.sub(r"(?m)^[ \t]*%.*$|[ \t]+%[^'\"\n]*$", "", data)
    defaults = [first or "0" for *_, first, _ in found]
    data = _SPARSE_ROW.sub(lambda row: _written_out(name, row[1], defaults), data)
    delimiter = "," if "," in data else "\t" if "\t" in data else " "
    quote = "'" if re.search(r"(?m)(^|[,\s])'", data) else '"'
    text = delimiter.join(["_"] * len(attributes)) + "\n" + data
    sheet = read_rows(
        name, text, head.count("\n"), monitor, delimiter=delimiter, quotechar=quote, escapechar="\\"
    )
    sheet.cells[0, : len(attributes)] = list(attributes)
    for place, (*_, pattern) in enumerate(found):
        if order := re.match(r"(d+)\W(M+)\Wy|M+\Wd+\Wy", pattern):
            days = (read_date(cell or "") for cell in sheet.cells[1:, place])
            for row, day in enumerate(days, 1):
                sheet.cells[row, place] = (day and day[not order[1]]) or sheet.cells[row, place]
    declared = {heading: Column(heading, Kind.CATEGORY) for heading, nominal in attributes.items() if nominal}
    return replace(sheet, decimal=".", declared=declared)


def _written_out(name: str, row: str, defaults: list[str]) -> str:
    """A sparse row in full. What it omits is 0, or a category's first value, and not unknown."""
    given = {int(place): value for place, value in _SPARSE_VALUE.findall(row)}
    if max(given, default=0) >= len(defaults):
        raise EffortDeskError(
            f"A row of {name} has a value for attribute {max(given)}, but they run from 0 to "
            f"{len(defaults) - 1}. Declare the attribute, or remove the value."
        )
    return ",".join(given.get(place, default) for place, default in enumerate(defaults))
