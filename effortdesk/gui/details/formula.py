"""The evolved formula: as mathematics or as a tree, with a choice of sizes and export to Excel."""

import math
import re
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFrame, QScrollArea, QStackedWidget

from effortdesk import wording
from effortdesk.gui.desk import Desk
from effortdesk.gui.details.formula_tree import FormulaTree
from effortdesk.gui.widgets import dialogs
from effortdesk.gui.widgets.inputs import Select
from effortdesk.gui.widgets.layout import button, column, panel, row, scrolling
from effortdesk.gui.widgets.text import label, tip
from effortdesk.gui.widgets.view import View
from effortdesk.methods.gp.expression import written
from effortdesk.methods.gp.formula import Evolved, Formula, Offer
from effortdesk.report.formula import excel_line, save_formula

_SIZE_HELP = (
    "The best formula found at each size: its count of numbers, inputs and operators. Choosing one puts it "
    "in use. The fit is the usual factor of error on the projects that it learnt from, so it flatters the "
    "longer formulas."
)


def _unbroken(markup: str) -> str:
    """A name or an exponent reads best on one line, unless it is too long for one."""
    return markup.replace(" ", "\N{NO-BREAK SPACE}") if len(markup) < 60 else markup


def _markup(formula: Formula) -> str:
    mathematics = written(
        formula.expression,
        lambda name: _unbroken(escape(name)),
        lambda power: f"<sup>{_unbroken(power)}</sup>",
    )
    # Raised text is drawn small, so a line with names in its exponents stays large however long it is.
    raised_names = re.search(r"<sup>[^<]*[^\W\d]", mathematics)
    size = "x-large" if raised_names or len(str(formula)) < 120 else "large"
    return f'<span style="font-size: {size}">{escape(formula.subject)} = {mathematics}</span>'


def _offer_text(offer: Offer, best: Formula) -> str:
    text = f"{wording.counted(offer.formula.size, 'part')}, fit ×{wording.fixed(math.exp(offer.error), 2)}"
    return f"{text} (default)" if offer.formula == best else text


class FormulaDetails(View):
    help_page = "methods/genetic-programming.md"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._shown: Evolved | None = None
        self._sizes = Select("Formula in use")
        self._sizes.setToolTip(tip(_SIZE_HELP))
        self._sizes.activated.connect(self._use_size)

        self._mathematics, self._notes = label(wrap=True), label(look="quiet", wrap=True)
        self._mathematics.setTextFormat(Qt.TextFormat.RichText)
        self._mathematics.setAccessibleName("Formula")
        self._tree, tree_area = FormulaTree(), QScrollArea()
        tree_area.setAccessibleName("Formula as a tree")
        tree_area.setFrameShape(QFrame.Shape.NoFrame)
        tree_area.setAlignment(Qt.AlignmentFlag.AlignCenter)
        tree_area.setWidget(self._tree)
        self._tree.setAutoFillBackground(False)
        tree_area.viewport().setAutoFillBackground(False)
        pages = QStackedWidget()
        pages.addWidget(scrolling(panel(column(self._mathematics, self._notes, None, margin=4))))
        pages.addWidget(tree_area)
        look = Select("Show as", {0: "Formula", 1: "Tree"})
        look.activated.connect(pages.setCurrentIndex)

        self._exports = panel(
            row(
                button("Copy", self._copy_text),
                button("Copy for Excel", self._copy_for_excel),
                button("Save workbook…", self._save_workbook),
            )
        )
        self.setLayout(column(row((self._sizes, 1), look, self._exports), (pages, 1)))

    def refresh(self) -> None:
        fitted = self.desk.model.fitted if self.desk.model else None
        self._exports.setEnabled(isinstance(fitted, Evolved) and not self.desk.stale)
        if not isinstance(fitted, Evolved) or fitted is self._shown:
            return
        self._shown, formula = fitted, fitted.formula
        self._sizes.offer({each.formula.size: _offer_text(each, fitted.best) for each in fitted.offers})
        self._sizes.choose(formula.size)
        self._mathematics.setText(_markup(formula))
        self._mathematics.setAccessibleDescription(str(formula))
        self._notes.setText(" ".join(formula.notes))
        self._tree.show_expression(formula.expression)

    @property
    def _evolved(self) -> Evolved:
        assert self._shown is not None
        return self._shown

    def _use_size(self) -> None:
        settings = {
            name: value for name, value in self.desk.workspace.settings.items() if name != "formula_size"
        }
        if self._sizes.value != self._evolved.best.size:
            settings["formula_size"] = self._sizes.value
        if settings != self.desk.workspace.settings:
            self.desk.edit("choice of formula", settings=settings)

    def _copy_text(self) -> None:
        formula = self._evolved.formula
        QGuiApplication.clipboard().setText("\n".join([str(formula), *formula.notes]))
        self.desk.say("Copied the formula as text.")

    def _copy_for_excel(self) -> None:
        line, cells = excel_line(self._evolved.formula)
        QGuiApplication.clipboard().setText(line)
        places = wording.listed([f"{name} in {cell}" for name, cell in cells.items()], len(cells))
        self.desk.say(f"Copied. Paste it outside column B, and put {places}." if cells else "Copied.")

    def _save_workbook(self) -> None:
        formula, project = (
            self._evolved.formula,
            self.desk.workspace.project.fitting(self.desk.workspace.history),
        )
        if path := dialogs.file_to_save(self, "Save formula", "Effort formula", {"Excel workbook": ".xlsx"}):
            save_formula(formula, path, project.likely)
            self.desk.say(f"Saved {path.name}.")
