"""A Report as an Excel workbook: a sheet for each section, with real numbers and Excel's own charts."""

import io
import math
import textwrap
from collections.abc import Sequence

from openpyxl import Workbook
from openpyxl.drawing.image import Image
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, TwoCellAnchor
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from effortdesk.progress import Monitor
from effortdesk.report.blocks import (
    Block,
    Bullets,
    Callout,
    Cell,
    Figure,
    Heading,
    Logo,
    Note,
    Number,
    Paragraph,
    Report,
    Signatures,
    Table,
    Tiles,
)
from effortdesk.report.excel_charts import ChartData, excel_chart
from effortdesk.sheets.writing import add_sheet, fit_to_page, new_workbook, put, workbook_bytes

# Widths are in characters, and heights in points.
_WIDTH, _LINE, _TALLEST = 112, 15, 409
_NAVY, _QUIET = "12304F", "5A6575"


def _font(size: float = 11, colour: str = "1B2330", bold: bool = False) -> Font:
    return Font(name="Calibri", size=size, color=colour, bold=bold)


_BODY, _STRONG, _SMALL = _font(), _font(bold=True), _font(10, _QUIET)
_HEADING, _SECTION, _TITLE = _font(12, _NAVY, True), _font(16, _NAVY, True), _font(20, _NAVY, True)
_PALE, _AMBER, _DARK = (PatternFill("solid", fgColor=colour) for colour in ("EEF4FA", "FFF4DC", _NAVY))
_RULE = Border(bottom=Side("thin", color="D8DDE5"))


class _Title(Heading):
    """A section's title, where sections share a sheet."""


def workbook_of(report: Report, monitor: Monitor) -> bytes:
    workbook = new_workbook()
    workbook.properties.title = "".join(filter(str.isprintable, report.name))[:250]
    data = ChartData(workbook)
    first, sections = list(report.summary), report.sections
    if report.brief:
        first += [block for section in sections for block in (_Title(section.title), *section.blocks)]
        sections = ()
    summary = _Sheet(workbook, report.kind if report.brief else "Summary", first, data)
    if report.logo:
        summary.logo(report.logo)
    for text, font in (
        (report.company, _HEADING),
        (report.kind, _font(12, "0B66B2", True)),
        (report.title, _TITLE),
        (report.byline, _SMALL),
    ):
        if text:
            summary.text(text, font)
    summary.write()
    for section in sections:
        monitor.check()
        sheet = _Sheet(workbook, section.title, section.blocks, data)
        sheet.text(section.title, _SECTION)
        sheet.write()
    data.move_last()
    fit_to_page(workbook)
    for page in workbook.worksheets:
        page.page_setup.paperSize = page.PAPERSIZE_A4 if report.paper == "A4" else page.PAPERSIZE_LETTER
        if page.oddFooter:
            page.oddFooter.left.text, page.oddFooter.right.text = "&A", "Page &P of &N"
    return workbook_bytes(workbook)


def _as_table(block: Block) -> Block:
    if isinstance(block, Signatures):
        return Table(block.headings, [[*role, "", ""] for role in block.roles])
    if not isinstance(block, Tiles):
        return block
    rows: list[list[Cell]] = []
    for tile in block.tiles:
        ends = (", low", ", high") if len(tile.values) == 2 else ("",)
        rows += [[tile.heading + end, value, tile.note] for end, value in zip(ends, tile.values, strict=True)]
    return Table((), rows, strong=range(len(rows)))


def _column_widths(tables: Sequence[Table]) -> list[float]:
    """Shared by a sheet's tables, and adding up to the width of its text."""
    # LibreOffice does not shrink a lone column to fit the paper, but cuts it off.
    wanted = [12.0] * max((len(table.rows[0]) for table in tables), default=2)
    for table in tables:
        for row in (table.headings, *table.rows):
            for j, cell in enumerate(row if len(row) == len(wanted) else row[:-1]):
                wanted[j] = max(wanted[j], min(len(str(cell)) + 5, 20 if row is table.headings else 44))
    return [max(width * _WIDTH / sum(wanted), min(width, 14)) for width in wanted]


def _lines(text: str, width: float, font: Font) -> int:
    """Excel does not fit a merged row to its text, so the lines are counted here, generously."""
    wide = "".join(character * (2 if ord(character) > 0x2E7F else 1) for character in text)
    across = max(int((width - 1.5) * 11 / (font.sz or 11) / (1.1 if font.b else 1)), 1)
    return sum(len(textwrap.wrap(line, across)) or 1 for line in wide.split("\n"))


class _Png(Image):
    """openpyxl's own Image needs Pillow, only to learn the size and format."""

    def __init__(self, logo: Logo) -> None:
        self.ref, self.format = io.BytesIO(logo.png), "png"
        self.width, self.height = map(math.ceil, logo.fitted(190, 42))

    def _data(self) -> bytes:
        return self.ref.getvalue()  # type: ignore[union-attr]


class _Sheet:
    def __init__(self, workbook: Workbook, title: str, blocks: Sequence[Block], data: ChartData) -> None:
        self._sheet: Worksheet = add_sheet(workbook, title)
        self._blocks, self._data, self._row = blocks, data, 1
        self._widths = _column_widths([table for table in map(_as_table, blocks) if isinstance(table, Table)])
        self._sheet.sheet_view.showGridLines = False
        for j, width in enumerate(self._widths, 1):
            self._sheet.column_dimensions[get_column_letter(j)].width = width

    def logo(self, logo: Logo) -> None:
        self._sheet.add_image(_Png(logo), "A1")
        self._end_row(38)

    def text(self, text: str, font: Font = _BODY, fill: PatternFill | None = None) -> None:
        cell = put(self._sheet, self._row, 1, text, font=font)
        cell.alignment = Alignment(wrap_text=True, vertical="center")
        if fill:
            cell.fill = fill
        if len(self._widths) > 1:
            self._sheet.merge_cells(None, self._row, 1, self._row, len(self._widths))
        self._end_row(_lines(text, sum(self._widths), font) * _LINE * (font.sz or 11) / 11 + 4)

    def write(self) -> None:
        after_heading = False
        for block in self._blocks:
            if not after_heading:
                self._end_row(8)
            self._block(block)
            after_heading = isinstance(block, Heading)

    def _end_row(self, height: float) -> None:
        self._sheet.row_dimensions[self._row].height = min(height, _TALLEST)
        self._row += 1

    def _block(self, block: Block) -> None:
        match _as_table(block):
            case _Title(text):
                self.text(text, _SECTION)
            case Heading(text):
                self.text(text, _HEADING)
            case Paragraph(text):
                self.text(text)
            case Note(text):
                self.text(text, _SMALL)
            case Callout(text):
                self.text(text, fill=_AMBER)
            case Bullets(items):
                for item in items:
                    self.text(f"• {item}")
            case Table() as table:
                self._table(table, padding=22 if isinstance(block, Signatures) else 4)
            case Figure(chart, height):
                rows = math.ceil((height + 90) / 20)
                drawn = excel_chart(chart, self._data, sum(self._widths) * 7, rows * 20)
                corners = (
                    AnchorMarker(row=self._row - 1),
                    AnchorMarker(len(self._widths), row=self._row - 1 + rows),
                )
                drawn.anchor = TwoCellAnchor("twoCell", *corners)
                self._sheet.add_chart(drawn)
                for _ in range(rows):
                    self._end_row(_LINE)

    def _table(self, table: Table, padding: float) -> None:
        right = table.right
        if table.headings:
            self._cells(table.headings, right, _font(11, "FFFFFF", True), _DARK, 4)
        for place, row in enumerate(table.rows):
            strong = place in table.strong
            self._cells(row, right, _STRONG if strong else _BODY, _PALE if strong else None, padding)

    def _cells(
        self, row: Sequence[Cell], right: Sequence[bool], font: Font, fill: PatternFill | None, padding: float
    ) -> None:
        lines, last = 1, len(row) - 1
        widths = [*self._widths[:last], sum(self._widths[last:])]
        for j, content in enumerate(row):
            if isinstance(content, Number):
                cell = put(self._sheet, self._row, j + 1, content.value, content.number_format, font)
            else:
                cell = put(self._sheet, self._row, j + 1, content or None, font=font)
                lines = max(lines, _lines(content, widths[j] - 1, font))
            cell.alignment = Alignment(
                "right" if right[j] else "left", "center", wrap_text=True, indent=int(not right[j])
            )
            cell.border = _RULE
            if fill:
                cell.fill = fill
        if len(row) < len(self._widths):
            self._sheet.merge_cells(None, self._row, len(row), self._row, len(self._widths))
        self._end_row(lines * _LINE + padding)
