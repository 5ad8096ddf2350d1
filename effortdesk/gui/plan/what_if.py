"""The What if page: the inputs that move the estimate most, and the scope that fits a budget."""

from functools import partial

from effortdesk import wording
from effortdesk.charts.planning import tornado_bars
from effortdesk.estimate.planning import sentences
from effortdesk.estimate.planning.decision import Decision
from effortdesk.estimate.planning.what_if import Scope
from effortdesk.gui.desk import Desk
from effortdesk.gui.plan.page import Page, heading
from effortdesk.gui.widgets.chart_view import ChartView
from effortdesk.gui.widgets.layout import empty_state
from effortdesk.gui.widgets.text import label

_TASK = "scope that fits"
_BOUNDS = (
    "Each bar runs from a low to a high value in your history (1 project in 10 lies beyond each), or over "
    "your own range if you type one in the form, such as 200..300..450."
)
_OWN_BOUNDS = "Each bar runs over the range that you typed in the form."
_NO_BARS = (
    "To see how far an input moves the estimate, type its low, likely and high in the form, "
    "such as 200..300..450."
)


class WhatIfPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.chart, self.note = ChartView("What moves the estimate"), label(look="quiet", wrap=True)
        self.scope, self.chance = label(look="title", wrap=True), label(wrap=True)
        self.scope.setAccessibleName("Scope that fits")
        self.no_bars = empty_state(_NO_BARS)
        inputs = [
            heading("How much scope fits?", "Enter a budget to see the largest size that stays within it."),
            self.budget_fields(),
            self.rate_fields(),
        ]
        self.arrange(inputs, self.scope, self.chance, (self.chart, 1), (self.no_bars, 1), self.note)

    def show_decision(self, decision: Decision) -> None:
        swings = decision.tornado.swings
        together = [
            f"{wording.listed(swing.moved_along, 3)} with {swing.column}"
            for swing in swings
            if swing.moved_along
        ]
        moved = f" Measures of the same thing move together: {'; '.join(together[:3])}." if together else ""
        bounds = _BOUNDS if len(decision.estimate.model.training) else _OWN_BOUNDS
        self.note.setText(bounds + moved if swings else "")
        self.no_bars.setVisible(not swings)
        self.chart.setVisible(bool(swings))
        self.chart.show_chart(tornado_bars(decision))
        self.chance.setText("\n".join(sentences.chance_sentences(decision)))
        self.chance.setVisible(bool(self.chance.text()))
        if decision.effort_allowed is None:
            self.desk.tasks.cancel(_TASK)
            self.scope.hide()
        else:
            self.scope.setEnabled(False)
            self.desk.tasks.start(_TASK, "", decision.find_scope, partial(self._show_scope, decision))

    def _show_scope(self, decision: Decision, scope: Scope | None) -> None:
        self.scope.setText(sentences.scope_sentence(decision, scope) or "")
        self.scope.setEnabled(True)
        self.scope.show()
