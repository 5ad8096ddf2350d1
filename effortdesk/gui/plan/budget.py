"""The Budget page: the effort and cost at a confidence, and the chance of meeting a limit."""

from dataclasses import replace

from PySide6.QtWidgets import QLineEdit, QWidget

from effortdesk import wording
from effortdesk.charts.planning import budget_curve
from effortdesk.errors import EffortDeskError
from effortdesk.estimate.planning import phrases, schedule_text, sentences
from effortdesk.estimate.planning.decision import Decision
from effortdesk.estimate.planning.entry import read_number
from effortdesk.gui.desk import Desk
from effortdesk.gui.plan.entries import fault_label
from effortdesk.gui.plan.page import Page, heading, labelled
from effortdesk.gui.widgets.chart_view import ChartView
from effortdesk.gui.widgets.text import label


class BudgetPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.chart = ChartView("Chance of staying within a budget")
        inputs = [
            self.unless_money(
                heading("What the work costs", "For a mix of roles and fixed costs, see Price.")
            ),
            self.rate_fields(),
            heading("Have you been given a limit?", "Enter it to see the chance of meeting it."),
            self.budget_fields(),
            self.deadline_field(),
            self.unless_money(
                heading("Working time", "For converting between hours, days and months."),
                self._hours("Hours a day", "hours_per_day", 24),
                self._hours("Hours a month", "hours_per_month", 744),
            ),
        ]
        self.arrange(inputs, (self.chart, 1))

    def show_decision(self, decision: Decision) -> None:
        budget = decision.budget
        meaning = f"at {phrases.level(budget.confidence)}"
        figure = decision.shown.amount(budget.effort)
        if decision.costing and budget.cost is not None:
            figure, meaning = (
                decision.money(budget.cost),
                f"for {figure}, {meaning}" if decision.costing.rate else meaning,
            )
        lines = [
            sentences.reserve_sentence(decision),
            sentences.included_sentence(decision),
            sentences.mix_sentence(decision),
            *sentences.chance_sentences(decision),
            schedule_text.deadline_sentence(decision),
            decision.no_cost if (self.plan.rate or self.plan.roles) and not self.plan.budget else None,
        ]
        self.answer.say(figure, meaning, lines, schedule_text.compression_warning(decision))
        self.chart.show_chart(budget_curve(decision))

    def _hours(self, name: str, key: str, most: float) -> QWidget:
        """Applied on leaving the field, because it changes the history and so fits the model again."""
        line, fault = QLineEdit(), fault_label()
        line.setAccessibleName(name)

        def show() -> None:
            if not line.isModified():
                line.setText(wording.typed(getattr(self.desk.workspace.history.work_time, key)))

        def apply() -> None:
            if not line.isModified():
                return
            history = self.desk.workspace.history
            try:
                hours = read_number(line.text(), name, "hours")
                if hours is None or not 0 < hours <= most:
                    raise EffortDeskError(f"{name} must be a number above 0 and up to {most}.")
            except EffortDeskError as error:
                fault.setText(str(error))
                fault.show()
                return
            fault.hide()
            line.setModified(False)
            if (work_time := replace(history.work_time, **{key: hours})) != history.work_time:
                self.desk.edit("changing the working time", history=replace(history, work_time=work_time))

        line.editingFinished.connect(apply)
        self.follow(show)
        return labelled(name, line, label(), fault)
