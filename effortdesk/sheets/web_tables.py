"""The tables of a web page, which is what many trackers save when asked for an Excel file."""

from html.parser import HTMLParser

import numpy as np

from effortdesk.history.words import tidy
from effortdesk.progress import Monitor, Step
from effortdesk.sheets.grid import MOST_COLUMNS, Sheet, check_extent

_PIECE = 50_000


class _Tables(HTMLParser):
    """Collects each table's text by (row, column)."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name
        self.tables: list[dict[tuple[int, int], list[str]]] = []
        self.depth, self.row, self.column = 0, -1, 0
        self.cell: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.depth += tag == "table"
        if self.depth != 1 or tag in ("br", "p", "div"):
            self.cell.append(" ")
        elif tag == "table":
            self.tables.append({})
            self.row, self.column = -1, 0
        elif tag == "tr":
            self.row, self.column = self.row + 1, 0
        elif tag in ("td", "th"):
            self._open_cell(dict(attrs))

    def _open_cell(self, attributes: dict[str, str | None]) -> None:
        spans = (attributes.get(key) or "" for key in ("rowspan", "colspan"))
        down, across = (min(int(span), MOST_COLUMNS) if span.isdecimal() else 1 for span in spans)
        table, self.cell, self.row = self.tables[-1], [], max(self.row, 0)
        while (self.row, self.column) in table:
            self.column += 1
        check_extent(self.name, self.row + down, self.column + across)
        table |= {(self.row + i, self.column + j): [] for i in range(down) for j in range(across)}
        table[self.row, self.column] = self.cell

    def handle_endtag(self, tag: str) -> None:
        if self.depth == 1 and tag in ("td", "th", "table"):
            self.cell = []
        self.depth = max(self.depth - (tag == "table"), 0)

    def handle_data(self, data: str) -> None:
        self.cell.append(data)


def read_web_tables(name: str, text: str, monitor: Monitor) -> tuple[Sheet, ...]:
    parser, sheets = _Tables(name), []
    for start in range(0, len(text), _PIECE):
        monitor.step(Step("Reading", start, len(text)))
        parser.feed(text[start : start + _PIECE])
    for number, table in enumerate(filter(None, parser.tables), 1):
        height, width = (max(places) + 1 for places in zip(*table, strict=True))
        check_extent(name, height, width)
        cells = np.empty((height, width), dtype=object)
        for place, pieces in table.items():
            cells[place] = tidy("".join(pieces)) or None
        sheets.append(Sheet(f"Table {number}", cells))
    return tuple(sheets)
