"""The report's pages, one under another."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from effortdesk.gui import theme

PAGE_WIDTH = 620
_GAP = 14


class _Pages(QWidget):
    images: Sequence[QImage] = ()

    def places(self) -> list[QRectF]:
        height = PAGE_WIDTH * self.images[0].height() // self.images[0].width() if self.images else 0
        return [QRectF(_GAP, _GAP + n * (height + _GAP), PAGE_WIDTH, height) for n in range(len(self.images))]

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(QColor(theme.palette().muted))
            for image, place in zip(self.images, self.places(), strict=True):
                if place.intersects(event.rect()):
                    painter.drawImage(place, image)
                    painter.drawRect(place)


class Preview(QScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self._pages = _Pages()
        self.setAccessibleName("Preview")
        self.setWidget(self._pages)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setAlignment(Qt.AlignmentFlag.AlignHCenter)

    def sizeHint(self) -> QSize:
        return QSize(PAGE_WIDTH + 4 * _GAP, 560)

    @property
    def images(self) -> Sequence[QImage]:
        return self._pages.images

    def show_pages(self, images: Sequence[QImage]) -> None:
        self._pages.images = images
        bottom = max((place.bottom() for place in self._pages.places()), default=0)
        self._pages.resize(PAGE_WIDTH + 2 * _GAP, round(bottom) + _GAP)
        self._pages.update()
