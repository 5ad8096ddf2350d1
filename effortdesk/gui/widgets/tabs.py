"""Tabs whose pages are built when first shown, so that opening a history waits for one view only."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtWidgets import QTabWidget, QWidget

from effortdesk.gui.widgets.layout import column, panel
from effortdesk.gui.widgets.text import caption


class Tabs(QTabWidget):
    """`inset` is the space between the tabs and a page."""

    def __init__(
        self, name: str, pages: Mapping[str, Callable[[], QWidget]], look: str = "", inset: int = 0
    ) -> None:
        super().__init__()
        self._makers = dict(pages)
        self._pages: dict[str, QWidget] = {}
        self.setAccessibleName(name)
        self.tabBar().setAccessibleName(name)
        self.tabBar().setProperty("look", look)
        self.tabBar().setDrawBase(False)
        for title in pages:
            holder = column()
            holder.setContentsMargins(0, inset, 0, 0)
            self.addTab(panel(holder), caption(title))
        self.currentChanged.connect(self._build_current)
        self._build_current()

    @property
    def title(self) -> str:
        return list(self._makers)[self.currentIndex()]

    @property
    def page(self) -> QWidget:
        return self._pages[self.title]

    def open(self, title: str) -> Any:
        """Go to a page, and return it."""
        self.setCurrentIndex(list(self._makers).index(title))
        return self.page

    def _build_current(self) -> None:
        if self.title not in self._pages:
            self._pages[self.title] = self._makers[self.title]()
            layout = self.currentWidget().layout()
            assert layout is not None
            layout.addWidget(self.page)
            self.page.show()
