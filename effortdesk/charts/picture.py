"""A Chart as a vector picture in light colours, for a printed or a web page."""

import re
import sys
from dataclasses import dataclass
from functools import cache, cached_property

from PySide6.QtCore import QBuffer, QRect, QSize, QThread
from PySide6.QtGui import QFont, QFontDatabase, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication
from shiboken6 import delete

from effortdesk.charts.chart import Chart
from effortdesk.charts.palette import LIGHT
from effortdesk.errors import EffortDeskError

WIDTH = 660
_FAMILIES = ("Segoe UI", "Helvetica Neue", "Inter", "Noto Sans", "Liberation Sans", "DejaVu Sans")
_TEXT_PIXELS = 11.6
# Empty groups are most of what Qt writes. Its title would show as a tooltip, and XML forbids the characters.
_NEEDLESS = re.compile(
    r'<g [^>]*>\s*</g>|<path [^>]* d=""/>|<(title|desc)>.*?</\1>|[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]'
)
_GROUP = re.compile(r'(<g [^>]*)transform="matrix\(([^)]*)\)"([^>]*>)(.*?</g>)', re.DOTALL)
_POINT = re.compile(r"(-?[\d.]+(?:e[-+]?\d+)?),(-?[\d.]+(?:e[-+]?\d+)?)")
_FIXED_WIDTH = 'vector-effect="non-scaling-stroke"'


@dataclass(frozen=True)
class Picture:
    """`drawn` is SVG as Qt wrote it, WIDTH pixels of 1/96 inch wide."""

    drawn: str

    @cached_property
    def svg(self) -> str:
        """A tidy `<svg>` element. It is made on first use, which keeps that work off the GUI thread."""
        return _tidied(self.drawn)


def start_qt() -> None:
    """Make sure that this thread can draw, in a program that may have no window and no display."""
    app = QApplication.instance()
    if app is None:
        # Windows and macOS draw without a display as they are, and have no fonts offscreen.
        QApplication(
            ["effortdesk", *(() if sys.platform in ("win32", "darwin") else ("-platform", "offscreen"))]
        )
    elif not isinstance(app, QApplication) or app.thread() is not QThread.currentThread():
        raise EffortDeskError(
            "A report's charts need Qt's widgets. Save it from the thread that has the QApplication."
        )


@cache
def _family() -> str:
    return next(filter(QFontDatabase.hasFamily, _FAMILIES), QFont().family())


def print_font() -> QFont:
    """Unhinted, so that it scales exactly, and with no ligatures, so that text can be found and copied."""
    font = QFont()
    font.setFamily(_family())
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    for feature in ("liga", "calt"):
        font.setFeature(QFont.Tag(feature), 0)
    return font


def picture_of(chart: Chart, height: int) -> Picture:
    """Call it on the GUI thread. The picture may go to any."""
    from effortdesk.charts.plot import Plot  # pyqtgraph is slow to import

    dpi, font = round(QApplication.primaryScreen().logicalDotsPerInch()), print_font()
    font.setPointSizeF(_TEXT_PIXELS * 72 / dpi)
    plot, output, generator = Plot(font), QBuffer(), QSvgGenerator()
    generator.setOutputDevice(output)
    generator.setSize(QSize(WIDTH, height))
    generator.setViewBox(QRect(0, 0, WIDTH, height))
    generator.setResolution(dpi)
    painter = QPainter(generator)
    try:
        plot.resize(WIDTH, height)
        plot.draw(chart, LIGHT)
        plot.print_on(painter)
    finally:
        painter.end()
        plot.close()
        delete(plot)
    return Picture(bytes(output.data().data()).decode("utf-8", "replace"))


def _tidied(svg: str) -> str:
    svg = _GROUP.sub(_unstretched, _NEEDLESS.sub("", svg[svg.index("<svg") :]))
    # Drawn into a PDF, a shape with no stroke gets an outline, unless its stroke has no width either.
    return svg.replace(' stroke="none"', ' stroke="none" stroke-width="0"')


def _unstretched(group: re.Match[str]) -> str:
    """Lines in the page's coordinates. Qt leaves them in the data's, which not every viewer can draw."""
    opening, matrix, rest, shapes = group.groups()
    if _FIXED_WIDTH not in shapes or "<rect" in shapes or "<text" in shapes:
        return group[0]
    a, b, c, d, e, f = map(float, matrix.split(","))

    def placed(point: re.Match[str]) -> str:
        x, y = map(float, point.groups())
        return f"{a * x + c * y + e:.2f},{b * x + d * y + f:.2f}"

    return opening + rest + _POINT.sub(placed, shapes.replace(_FIXED_WIDTH, ""))
