"""The manual, read from docs/ with no network."""

import re

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QImage,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextImageFormat,
    QTextTable,
)
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from effortdesk.bundled import DOCS
from effortdesk.gui import theme
from effortdesk.gui.widgets.layout import button, column, row
from effortdesk.gui.widgets.text import named

_WIDEST_PICTURE = 760


def _anchor(heading: str) -> QTextCharFormat:
    """What a link such as history.md#roles leads to. Qt's Markdown gives headings no names."""
    look = QTextCharFormat()
    look.setAnchor(True)
    look.setAnchorNames([re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")])
    return look


class HelpWindow(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("EffortDesk manual")
        self.browser = named(QTextBrowser(openLinks=False), "Manual")
        self.browser.document().setDocumentMargin(20)
        self.browser.anchorClicked.connect(self._follow)
        self.browser.sourceChanged.connect(self._dress)
        back = button("Back", self.browser.backward)
        back.setEnabled(False)
        self.browser.backwardAvailable.connect(back.setEnabled)
        contents = button("Contents", lambda: self.show_page("index.md"))
        self.setLayout(
            column(row(back, contents, None, button("Close", self.close)), self.browser, margin=12)
        )
        self.resize(880, min(720, self.screen().availableSize().height() - 80))

    def show_page(self, page: str) -> None:
        self._follow(QUrl.fromLocalFile(DOCS / page))
        self.show()
        self.raise_()
        self.browser.setFocus()

    def _follow(self, link: QUrl) -> None:
        target = self.browser.source().resolved(link)
        if target.isLocalFile() and target.path().endswith(".md"):
            self.browser.setSource(target, QTextDocument.ResourceType.MarkdownResource)
            if target.hasFragment():
                self.browser.scrollToAnchor(target.fragment())

    def _dress(self, page: QUrl) -> None:
        """Markdown has no say in spacing, so give headings, tables and pictures room here."""
        document = self.browser.document()
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                look = frame.format()
                look.setCellPadding(5)
                look.setTopMargin(8)
                look.setBottomMargin(8)
                look.setBorderCollapse(True)
                look.setBorderBrush(QColor(theme.palette().border))
                frame.setFormat(look)
        block = document.begin()
        while block.isValid():
            cursor, spacing = QTextCursor(block), block.blockFormat()
            if spacing.headingLevel():
                spacing.setTopMargin(18)
                spacing.setBottomMargin(6)
                cursor.setBlockFormat(spacing)
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
            if spacing.headingLevel():
                cursor.mergeCharFormat(_anchor(block.text()))
            elif cursor.hasSelection() and cursor.charFormat().isImageFormat():
                picture = cursor.charFormat().toImageFormat()
                self._fit(picture, page.resolved(QUrl(picture.name())))
                cursor.setCharFormat(picture)
            block = block.next()

    def _fit(self, picture: QTextImageFormat, place: QUrl) -> None:
        """Qt's own scaling drops pixels, which leaves the text in a screenshot unreadable."""
        if not (image := QImage(place.toLocalFile())).isNull():
            pixels = round(_WIDEST_PICTURE * self.devicePixelRatioF())
            smooth = image.scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation)
            self.browser.document().addResource(QTextDocument.ResourceType.ImageResource, place, smooth)
            picture.setName(place.toString())
        picture.setWidth(_WIDEST_PICTURE)
