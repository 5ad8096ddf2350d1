"""The company's logo, as a small PNG that carries none of its file's metadata."""

from functools import lru_cache

from PySide6.QtCore import QBuffer, QByteArray, QSize, Qt
from PySide6.QtGui import QImage, QImageReader

from effortdesk.errors import EffortDeskError
from effortdesk.report.blocks import Logo

_LARGEST = QSize(900, 300)


@lru_cache(maxsize=2)
def read_logo(encoded: str) -> Logo:
    """From `ReportOptions.logo`."""
    source = QBuffer()
    source.setData(QByteArray.fromBase64(encoded.encode("ascii", "ignore")))
    reader = QImageReader(source)
    reader.setAutoTransform(True)
    size = reader.size()
    if reader.format().data() == b"svg" or size.boundedTo(_LARGEST) != size:
        reader.setScaledSize(
            size.scaled(_LARGEST, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
        )
    image = reader.read().convertToFormat(QImage.Format.Format_ARGB32)
    if image.isNull():
        raise EffortDeskError("The logo is not a picture that can be read. Choose a PNG, JPEG or SVG file.")
    pixels, png = bytes(image.constBits()), QBuffer()
    QImage(pixels, image.width(), image.height(), image.format()).save(png, "PNG")  # type: ignore[call-overload]
    return Logo(bytes(png.data().data()), image.width(), image.height())
