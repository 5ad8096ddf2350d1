"""Grey relational analysis as its paper lays it out: normalised values, coefficients, grades and ranks."""

import numpy as np
from PySide6.QtCore import Qt

from effortdesk import wording
from effortdesk.arrays import Floats
from effortdesk.gui.desk import Desk
from effortdesk.gui.widgets.inputs import Select
from effortdesk.gui.widgets.layout import column, row
from effortdesk.gui.widgets.table import Table
from effortdesk.gui.widgets.text import label
from effortdesk.gui.widgets.view import View
from effortdesk.methods.grey import Grey

_MOST_ROWS = 100
_WIDEST_HEADING = 170
_TABLES = {"coefficients": "Coefficients", "normalised": "Normalised values"}
_MEANINGS = {
    "coefficients": "How close each project is to yours in this column: 1 is the closest found.",
    "normalised": "The column scaled from 0 to 1. Categories only match or differ, so they are left empty.",
}


def _cells(values: Floats) -> list[str]:
    return ["" if np.isnan(value) else wording.fixed(value, 3) for value in values.tolist()]


class GreyDetails(View):
    help_page = "methods/grey.md"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.summary = label(look="quiet", wrap=True)
        self.choice = Select("Values shown", _TABLES)
        self.choice.setMinimumContentsLength(max(map(len, _TABLES.values())))
        self.choice.activated.connect(lambda _: self.refresh())
        self.table = Table("Grey relational grades", stretch=1)
        self.setLayout(column(row((self.summary, 1), self.choice), (self.table, 1), gap=4))

    def refresh(self) -> None:
        estimate = self.desk.estimate
        if not (estimate and isinstance(fitted := estimate.model.fitted, Grey)):
            return
        analysis, training, shown = fitted.analyse(estimate.likely), fitted.training, self.desk.shown
        if not len(analysis.shares):
            self.summary.setText("Fill in the form to grade the past projects against yours.")
            self.table.show_rows([], [])
            return

        compared = ~np.isnan(analysis.coefficients[0])
        order, values, rows = analysis.order[:_MOST_ROWS], analysis.coefficients, []
        if self.choice.value == "normalised":
            normalised = fitted.normalised(estimate.likely)
            values = normalised[1:]
            rows.append(["", "Your project", "", "", "", *_cells(normalised[0, compared])])
        names = estimate.model.history.names.loc[training.ids[order].tolist()]
        for rank, (place, name) in enumerate(zip(order, names, strict=True)):
            share = wording.percent(analysis.shares[rank]) if rank < len(analysis.shares) else ""
            grade, effort = wording.fixed(analysis.grades[place], 3), shown.recorded(training.effort[place])
            rows.append([str(rank + 1), name, grade, share, effort, *_cells(values[place, compared])])

        tips = {
            "Rank": "Grey relational rank.",
            "Project": "",
            "Grade": "Grey relational grade: the mean of the coefficients, by the columns' weights.",
            "Share": "The project's weight in the estimate: its grade over the sum of the grades used.",
            shown.heading("Took"): "",
        }
        inputs = [training.names[j] for j in np.flatnonzero(compared)]
        elide = self.fontMetrics().elidedText
        headings = [*tips, *(elide(name, Qt.TextElideMode.ElideRight, _WIDEST_HEADING) for name in inputs)]
        meanings = [*tips.values(), *(f"{name}\n{_MEANINGS[self.choice.value]}" for name in inputs)]
        self.table.show_rows(headings, rows, range(2, len(headings)), meanings)
        cut = (
            f" The top {len(order)} of {wording.fixed(len(training))} are listed."
            if len(order) < len(training)
            else ""
        )
        self.summary.setText(
            f"The estimate is the mean effort of the top {len(analysis.shares)}, weighted by grade.{cut}"
        )
