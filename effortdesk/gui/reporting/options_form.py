"""The controls for a report's options."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QGridLayout, QLineEdit, QPlainTextEdit, QWidget

from effortdesk.errors import EffortDeskError
from effortdesk.gui.widgets import dialogs
from effortdesk.gui.widgets.inputs import Select
from effortdesk.gui.widgets.layout import button, column, panel, row, scrolling
from effortdesk.gui.widgets.tabs import Tabs
from effortdesk.gui.widgets.text import label
from effortdesk.report.logo import read_logo
from effortdesk.workspace.report_options import CLIENT_SECTIONS, PAPERS, SECTIONS, ReportOptions

_PRESETS = {False: "Full report", True: "Client"}
_ABOUT = {
    False: "A summary page, then the basis of the estimate. It shows past projects, costs and margins.",
    True: "Only scope, assumptions, price and dates. It holds no past project, cost, margin or reserve.",
}
_NAMES = {"company": "Company", "author": "Prepared by", "recipient": "Prepared for"}
_TEXTS = {
    "purpose": ("Purpose", "The decision that this estimate supports. A client does not see it."),
    "scope": ("Scope", "What will be delivered"),
    "assumptions": ("Assumptions", "One a line"),
    "exclusions": ("Exclusions", "What is not included, one a line"),
}
_PICTURES = {"Pictures": (".png", ".jpg", ".jpeg", ".svg", ".bmp", ".gif")}


class OptionsForm(QWidget):
    changed = Signal()
    refused = Signal(object)

    def __init__(self, options: ReportOptions) -> None:
        super().__init__()
        self.options = options
        self._preset, self._about = Select("Preset", _PRESETS), label(look="quiet", wrap=True)
        self._preset.choose(options.for_client)
        self._preset.activated.connect(lambda: self._set(for_client=self._preset.value))
        self._logo = button("", self._choose_logo)
        self._no_logo = button("Remove", lambda: self._set(logo=""), "link")
        self._ticks = {key: QCheckBox(title) for key, title in SECTIONS.items()}
        layout, words = self._layout_page(), self._words_page()
        tabs = Tabs("Report options", {"Layout": lambda: layout, "Your words": lambda: words})
        # A page that joins the dialog later would come after its buttons in the order of the Tab key.
        tabs.open("Your words")
        tabs.open("Layout")
        self.setLayout(column(row(label("Preset"), (self._preset, 1)), self._about, (tabs, 1)))
        self._follow()

    def _layout_page(self) -> QWidget:
        form = QFormLayout()
        for name, title in _NAMES.items():
            line = QLineEdit(getattr(self.options, name))
            line.setAccessibleName(title)
            line.textEdited.connect(lambda text, name=name: self._set(**{name: text}))
            form.addRow(title, line)
        paper = Select("Paper", {name: name for name in PAPERS})
        paper.choose(self.options.paper)
        paper.activated.connect(lambda: self._set(paper=paper.value))
        form.addRow("Logo", row(self._logo, self._no_logo, None))
        form.addRow("Paper", paper)
        grid, rows = QGridLayout(), -(-len(SECTIONS) // 2)
        for place, (key, tick) in enumerate(self._ticks.items()):
            tick.clicked.connect(lambda wanted, key=key: self._choose_section(key, wanted))
            grid.addWidget(tick, place % rows, place // rows)
        return scrolling(panel(column(form, label("Sections", "heading"), grid, None, margin=10, gap=10)))

    def _words_page(self) -> QWidget:
        parts = column(margin=10, gap=4)
        for name, (title, hint) in _TEXTS.items():
            box = QPlainTextEdit()
            box.setPlainText(getattr(self.options, name))
            box.setAccessibleName(title)
            box.setPlaceholderText(hint)
            box.setTabChangesFocus(True)
            box.setMinimumHeight(48)
            box.textChanged.connect(lambda name=name, box=box: self._set(**{name: box.toPlainText()}))
            parts.addWidget(label(title))
            parts.addWidget(box)
        return panel(parts)

    def _choose_section(self, key: str, wanted: bool) -> None:
        kept = {*self.options.sections, key} if wanted else set(self.options.sections) - {key}
        self._set(sections=tuple(name for name in SECTIONS if name in kept))

    def _choose_logo(self) -> None:
        if path := dialogs.file_to_open(self, "Choose a logo", _PICTURES):
            try:
                self._set(logo=read_logo(self.options.with_logo(path).logo).text)
            except EffortDeskError as error:
                self.refused.emit(error)

    def _set(self, **changes: Any) -> None:
        self.options = replace(self.options, **changes)
        self._follow()
        self.changed.emit()

    def _follow(self) -> None:
        options = self.options
        self._about.setText(_ABOUT[options.for_client])
        self._logo.setText("Change logo…" if options.logo else "Choose logo…")
        self._no_logo.setVisible(bool(options.logo))
        for key, tick in self._ticks.items():
            tick.setChecked(key in options.chosen)
            tick.setEnabled(not options.for_client or key in CLIENT_SECTIONS)
