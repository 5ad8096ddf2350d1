"""COCOMO's working for the new project: its effort and schedule equations, and each driver's part."""

import numpy as np

from effortdesk import wording
from effortdesk.arrays import Floats
from effortdesk.gui.desk import Desk
from effortdesk.gui.widgets.layout import column, panel, row, scrolling
from effortdesk.gui.widgets.table import Table
from effortdesk.gui.widgets.text import label
from effortdesk.gui.widgets.view import View
from effortdesk.methods.cocomo.equations import Terms
from effortdesk.methods.cocomo.glossary import DRIVERS
from effortdesk.methods.cocomo.model import Cocomo
from effortdesk.methods.cocomo.tables import RATINGS, SCALE_FACTORS

_HEADINGS = {
    "Driver": "A driver that the history lacks, or that is unknown, counts as nominal.",
    "Rating": "",
    "Value": "The published multiplier. A scale factor adds a hundredth of its value to the size exponent.",
    "Effort": "The change in effort against a nominal rating.",
}


def _figure(values: Floats, digits: int = 3) -> str:
    return wording.rounded(float(values[0]), digits)


def _driver_rows(fitted: Cocomo, terms: Terms, values: Floats) -> list[list[str]]:
    """The drivers that change the effort most come first."""
    effects = {
        code: terms.kloc ** (0.01 * (factor - SCALE_FACTORS[code].at(np.zeros(1))))
        for code, factor in terms.scale_factors.items()
    } | dict(terms.multipliers)
    published = {**terms.scale_factors, **terms.multipliers}
    rows = []
    for code in sorted(effects, key=lambda code: -abs(np.log(effects[code][0]))):
        step = fitted.found.drivers[code].steps(values)[0]
        rating = "Unknown" if np.isnan(step) else RATINGS[int(np.clip(round(step), -3, 3))]
        value = wording.fixed(published[code][0], 2)
        rows.append([f"{DRIVERS[code].name} ({code})", rating, value, wording.change(effects[code][0])])
    return rows


class CocomoDetails(View):
    help_page = "methods/cocomo.md"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.title = label(look="heading", wrap=True)
        self.working = label(wrap=True)
        self.basis = label(look="quiet", wrap=True)
        self.table = Table("COCOMO drivers")
        words = scrolling(panel(column(self.title, self.working, self.basis, None, gap=6)))
        self.setLayout(row((words, 2), (self.table, 3), gap=12))

    def refresh(self) -> None:
        estimate = self.desk.estimate
        if not (estimate and isinstance(fitted := estimate.model.fitted, Cocomo)):
            return
        terms = fitted.terms(estimate.likely)
        effort, months = terms.person_months, terms.months
        assumed = np.isnan(fitted.sizing.known(estimate.likely.values)[0])
        self.title.setText(fitted.title)
        lines = (
            f"Size: {_figure(terms.kloc)} KLOC{', assumed because it is unknown' if assumed else ''}",
            f"Effort: {_figure(terms.a)} × {_figure(terms.kloc)}^{_figure(terms.b, 4)} × "
            f"{_figure(terms.adjustment)} = {_figure(effort, 2)} person-months",
            f"Schedule: {_figure(terms.c)} × effort^{_figure(terms.d)} = {_figure(months, 2)} months",
            f"Average team: {_figure(effort / months, 2)}",
        )
        self.working.setText("\n".join(lines))
        rows = _driver_rows(fitted, terms, estimate.likely.values)
        basis = [
            "These figures are at even odds.",
            *(
                f"{name}: {text[:1].lower()}{text[1:]}."
                for name, text in fitted.facts
                if name in ("Coefficients", "Mode")
            ),
            "The schedule equation is the published one.",
        ]
        self.basis.setText(" ".join(basis if rows else [*basis, "Every driver counts as nominal."]))
        self.table.show_rows(list(_HEADINGS), rows, (2, 3), list(_HEADINGS.values()))
        self.table.setVisible(bool(rows))
