"""Paints a report's pages: into a PDF, or into pictures for the preview. Both may run on a worker thread."""

from collections.abc import Mapping

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgRenderer

from effortdesk.charts.picture import WIDTH, Picture, print_font
from effortdesk.progress import Monitor
from effortdesk.report.blocks import Figure, Logo, Report
from effortdesk.report.ink import MAGNIFIED, Fill, Image, Words
from effortdesk.report.pages import PAPER_SIZES, Page, lay_out

_HINTS = QPainter.RenderHint


def pdf_bytes(report: Report, pictures: Mapping[Figure, Picture], monitor: Monitor) -> bytes:
    pages, output = lay_out(report, pictures, monitor), QBuffer()
    output.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(output)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId[report.paper]))
    writer.setPageMargins(QMarginsF())
    writer.setResolution(96)
    writer.setTitle(report.name)
    writer.setAuthor(report.company)
    writer.setCreator("EffortDesk")
    with QPainter(writer) as painter:
        for number, page in enumerate(pages):
            if number:
                writer.newPage()
            _paint(painter, page, report.paper, monitor)
    return bytes(output.data().data())


def page_images(
    report: Report, pictures: Mapping[Figure, Picture], width: int, monitor: Monitor
) -> list[QImage]:
    """Each page as a picture, `width` pixels wide."""
    paper_width, paper_height = PAPER_SIZES[report.paper]
    scale, images = width / paper_width, []
    for page in lay_out(report, pictures, monitor):
        image = QImage(width, round(paper_height * scale), QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(QColor("white"))
        with QPainter(image) as painter:
            painter.scale(scale, scale)
            _paint(painter, page, report.paper, monitor)
        images.append(image)
    return images


def _paint(painter: QPainter, page: Page, paper: str, monitor: Monitor) -> None:
    painter.setRenderHints(_HINTS.Antialiasing | _HINTS.SmoothPixmapTransform | _HINTS.LosslessImageRendering)
    margin = (PAPER_SIZES[paper][0] - WIDTH) / 2
    for ink in page:
        monitor.check()
        painter.save()
        painter.translate(margin + ink.x, ink.y)
        match ink:
            case Words(text=text, style=style):
                painter.scale(1 / MAGNIFIED, 1 / MAGNIFIED)
                painter.setFont(style.font())
                painter.setPen(QColor(style.colour))
                painter.drawText(QPointF(0, (style.leading / 2 + 0.36 * style.size) * MAGNIFIED), text)
            case Fill():
                painter.fillRect(QRectF(0, 0, ink.width, ink.height), QColor(ink.colour))
            case Image(content=Logo(png=png)):
                painter.drawImage(QRectF(0, 0, ink.width, ink.height), QImage.fromData(png))
            case Image(content=Picture(svg=svg)):
                painter.setFont(print_font())  # SVG names only the family, and takes its features from here.
                QSvgRenderer(svg.encode()).render(painter, QRectF(0, 0, ink.width, ink.height))
        painter.restore()
