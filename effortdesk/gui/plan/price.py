"""The Price page: what to bid at a confidence, or what a given price earns and risks."""

from effortdesk.charts.planning import loss_curve
from effortdesk.estimate.plan import RATE_UNITS, FixedCost, StaffRole
from effortdesk.estimate.planning import sentences
from effortdesk.estimate.planning.decision import Decision
from effortdesk.gui.desk import Desk
from effortdesk.gui.plan.entries import Cell
from effortdesk.gui.plan.formats import SHARE
from effortdesk.gui.plan.page import Page, heading
from effortdesk.gui.widgets.chart_view import ChartView
from effortdesk.gui.widgets.text import label


class PricePage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.chart = ChartView("Chance of a loss at each price")
        per = label(look="quiet")
        self.follow(lambda: per.setText(RATE_UNITS[self.plan.rate_unit]))
        shares = Cell("share", "Share", SHARE)
        rates = Cell("rate", "Cost", self.money), Cell("selling_rate", "Selling", self.money)
        inputs = [
            heading("What it costs you"),
            self.rate_fields(),
            self.unless_money(self.items("roles", "role", self._new_role, shares, *rates)),
            self.items("fixed_costs", "fixed cost", FixedCost, Cell("amount", "Amount", self.money, 0.0)),
            heading("What you charge", "Fill in one. With none, the price only covers the cost."),
            self.field(
                "Price", "price", self.money, "", "A price that you have in mind, to see what it risks."
            ),
            self.field("Margin", "margin", SHARE, "such as 20%", "The share of the price to keep."),
            self.unless_money(self.field("Selling rate", "selling_rate", self.money, beside=per)),
        ]
        self.arrange(inputs, (self.chart, 1))

    def _new_role(self, name: str) -> StaffRole:
        left = round(1 - sum(role.share for role in self.plan.roles), 6)
        return StaffRole(name, left if left > 0 else 0.5)

    def lacking(self, decision: Decision) -> str | None:
        return None if decision.price else decision.no_cost

    def show_decision(self, decision: Decision) -> None:
        assert decision.price
        included, mix = sentences.included_sentence(decision), sentences.mix_sentence(decision)
        self.answer.say(
            decision.money(decision.price.amount, exact=True),
            sentences.price_basis(decision),
            [*sentences.price_sentences(decision), included, mix],
        )
        self.chart.show_chart(loss_curve(decision))
