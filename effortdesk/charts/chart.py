"""A chart as plain data. The window draws it with pyqtgraph, and the reports draw the same value.

All text is plain, and all coordinates are real values, on a log axis too.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from effortdesk.arrays import Floats
from effortdesk.charts.palette import Colour, Tone

Numbers = Sequence[float] | Floats


@dataclass(frozen=True)
class Axis:
    """With `categories`, they name the positions 0, 1, 2...; on the y axis, from the top down."""

    label: str = ""
    log: bool = False
    percent: bool = False
    categories: Sequence[str] = ()
    limits: tuple[float, float] | None = None
    hidden: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class Mark:
    """A mark with a `label` appears in the legend."""

    label: str = ""
    colour: Colour = Tone.ACCENT


@dataclass(frozen=True, eq=False)
class Points(Mark):
    """`names` show under the pointer. `symbol` is "o", "d" (diamond) or "s" (square)."""

    x: Numbers
    y: Numbers
    size: float = 7
    symbol: str = "o"
    names: Sequence[str] = ()


@dataclass(frozen=True, eq=False)
class Line(Mark):
    x: Numbers
    y: Numbers
    dashed: bool = False
    width: float = 2


@dataclass(frozen=True, eq=False)
class Band(Mark):
    """The area between two curves, in a pale shade."""

    x: Numbers
    low: Numbers
    high: Numbers


@dataclass(frozen=True, eq=False)
class Boxes(Mark):
    """Filled rectangles: bars in either direction, or a histogram."""

    left: Numbers
    right: Numbers
    bottom: Numbers
    top: Numbers


@dataclass(frozen=True, eq=False)
class Segments(Mark):
    """Separate straight lines, such as whiskers."""

    x0: Numbers
    y0: Numbers
    x1: Numbers
    y1: Numbers
    width: float = 2
    dashed: bool = False


@dataclass(frozen=True, eq=False)
class Rule(Mark):
    """A dashed line across the whole chart."""

    at: float
    vertical: bool = True


@dataclass(frozen=True, eq=False)
class Notes(Mark):
    """Text beside points. `anchor` is the text's own corner to place: (0, 0.5) puts it to the right."""

    x: Numbers
    y: Numbers
    texts: Sequence[str]
    anchor: tuple[float, float] = (0, 0.5)


@dataclass(frozen=True, eq=False)
class Chart:
    title: str
    x: Axis
    y: Axis
    marks: Sequence[Mark]


def bars(starts: Numbers, ends: Numbers, at: Numbers, colour: Colour = Tone.ACCENT, label: str = "") -> Boxes:
    """Horizontal bars at positions of a category axis."""
    return Boxes(starts, ends, [y - 0.32 for y in at], [y + 0.32 for y in at], colour=colour, label=label)
