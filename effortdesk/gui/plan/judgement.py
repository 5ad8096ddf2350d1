"""The Judgement page: adjustments and risks beside the model's figure, and the figure committed to."""

from effortdesk.charts.planning import judgement_curves
from effortdesk.estimate.plan import Adjustment, Risk
from effortdesk.estimate.planning import phrases, sentences
from effortdesk.estimate.planning.decision import Decision
from effortdesk.gui.desk import Desk
from effortdesk.gui.plan.entries import Cell
from effortdesk.gui.plan.formats import SHARE
from effortdesk.gui.plan.page import Page, heading
from effortdesk.gui.widgets.chart_view import ChartView


class JudgementPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.chart = ChartView("Effort with your judgement")
        risk = Cell("probability", "Chance", SHARE, 0.0), Cell("impact", "Adds", self.effort, 0.0)
        inputs = [
            heading("Adjustments", "Work that your past projects did not have. A saving is negative."),
            self.items("adjustments", "adjustment", Adjustment, Cell("effort", "Adds", self.effort, 0.0)),
            heading("Risks", "Only unusual ones: the range already holds what went wrong in the past."),
            self.items("risks", "risk", Risk, *risk),
            heading("Your figure", "Recorded beside the model's, which it does not change."),
            self.field("Committed effort", "committed", self.effort),
        ]
        self.arrange(inputs, (self.chart, 1))

    def show_decision(self, decision: Decision) -> None:
        budget, shown = decision.budget, decision.shown
        if decision.judgement.applies:
            alone, whole = phrases.first_of_two(shown, decision.estimate.effort), shown.amount(budget.median)
            first = f"At even odds the model alone says {alone}; with judgement added, {whole}."
        else:
            first = "This is the model alone. What you add goes into the budget, price and schedule."
        meaning = f"at {phrases.level(budget.confidence)}"
        self.answer.say(
            shown.amount(budget.effort), meaning, [first, *sentences.judgement_sentences(decision)]
        )
        self.chart.show_chart(judgement_curves(decision))
