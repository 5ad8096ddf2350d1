"""A report's content, apart from any format. All text is plain: each writer escapes it."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from effortdesk.charts.chart import Chart


@dataclass(frozen=True)
class Number:
    """A page shows `text`. A workbook holds `value`, in Excel's `number_format`."""

    value: float | date
    text: str
    number_format: str

    def __str__(self) -> str:
        return self.text


Cell = str | Number


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Note:
    """Small print under a table or a chart."""

    text: str


@dataclass(frozen=True)
class Callout:
    """What the reader must not miss."""

    text: str


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]


@dataclass(frozen=True)
class Tile:
    """A headline figure. Two values are the ends of a range."""

    label: str
    values: Sequence[Cell]
    unit: str = ""
    note: str = ""

    @property
    def heading(self) -> str:
        return f"{self.label} ({self.unit})" if self.unit else self.label

    @property
    def text(self) -> str:
        return " – ".join(map(str, self.values))


@dataclass(frozen=True)
class Tiles:
    tiles: Sequence[Tile]


@dataclass(frozen=True)
class Table:
    """Without `headings`, each row is a label and its value. The rows at `strong` stand out."""

    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    strong: Sequence[int] = ()

    @property
    def right(self) -> list[bool]:
        """Which columns hold only numbers, and so align right."""
        return [
            bool(self.headings) and any(column) and all(isinstance(cell, Number) for cell in column if cell)
            for column in zip(*self.rows, strict=True)
        ]

    def without_empty_columns(self) -> "Table":
        kept = [j for j, column in enumerate(zip(*self.rows, strict=True)) if any(column)]
        return Table(
            [self.headings[j] for j in kept], [[row[j] for j in kept] for row in self.rows], self.strong
        )


@dataclass(frozen=True, eq=False)
class Figure:
    """`height` is in pixels of 1/96 inch, across the width of the page."""

    chart: Chart
    height: int = 250

    @classmethod
    def of_rows(cls, chart: Chart, rest: int = 84) -> "Figure":
        """As tall as the chart's categories need, and `rest` for its title and axis."""
        return cls(chart, rest + 24 * min(len(chart.y.categories), 25))


@dataclass(frozen=True)
class Signatures:
    """A line to sign for each role, with the name if it is known."""

    roles: Sequence[tuple[str, str]]
    headings = ("Role", "Name", "Signature", "Date")


Block = Heading | Paragraph | Note | Callout | Bullets | Tiles | Table | Figure | Signatures


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Logo:
    png: bytes
    width: int
    height: int

    @property
    def text(self) -> str:
        """In base 64, as ReportOptions and a web page hold it."""
        return base64.b64encode(self.png).decode("ascii")

    def fitted(self, width: float, height: float) -> tuple[float, float]:
        scale = min(width / self.width, height / self.height)
        return self.width * scale, self.height * scale


@dataclass(frozen=True, eq=False)
class Report:
    """`kind` stands over the `title`, and `byline` under it. A `brief` report runs on from its summary.

    `warning` is for whoever saves the report, and is never printed.
    """

    kind: str
    title: str
    byline: str
    company: str
    logo: Logo | None
    paper: str
    summary: Sequence[Block]
    sections: Sequence[Section]
    brief: bool = False
    warning: str = ""

    @property
    def name(self) -> str:
        return f"{self.title}: {self.kind.lower()}"

    @property
    def figures(self) -> list[Figure]:
        blocks = [*self.summary, *(block for section in self.sections for block in section.blocks)]
        return [block for block in blocks if isinstance(block, Figure)]
