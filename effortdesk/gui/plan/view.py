"""The Plan tab: a page for each question, under one confidence and one unit."""

from functools import partial
from typing import Any

from effortdesk import wording
from effortdesk.gui.desk import Desk
from effortdesk.gui.plan.budget import BudgetPage
from effortdesk.gui.plan.judgement import JudgementPage
from effortdesk.gui.plan.portfolio import PortfolioPage
from effortdesk.gui.plan.price import PricePage
from effortdesk.gui.plan.scenarios import ScenariosPage
from effortdesk.gui.plan.schedule import SchedulePage
from effortdesk.gui.plan.what_if import WhatIfPage
from effortdesk.gui.widgets.inputs import Select
from effortdesk.gui.widgets.layout import column, panel, row
from effortdesk.gui.widgets.tabs import Tabs
from effortdesk.gui.widgets.text import label, tip
from effortdesk.gui.widgets.view import View

_MANY = "Many projects"
_PAGES = {
    "Budget": BudgetPage,
    "Price": PricePage,
    "Judgement": JudgementPage,
    "Schedule": SchedulePage,
    "What if": WhatIfPage,
    "Scenarios": ScenariosPage,
    _MANY: PortfolioPage,
}
_CONFIDENCES = (0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95)
_UNITS = ("hours", "person-days", "person-weeks", "person-months")


class PlanView(View):
    help_page = "planning.md"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.confidence, self.unit = Select("Confidence of the plan"), Select("Show effort in")
        self.confidence.setMinimumContentsLength(4)
        self.confidence.setToolTip(
            tip("At 80%, 8 projects in 10 like this one stay within the figures shown.")
        )
        self.unit.setMinimumContentsLength(12)
        self.confidence.activated.connect(
            lambda: self._change("the confidence", confidence=self.confidence.value)
        )
        self.unit.activated.connect(lambda: self._change("the unit", effort_unit=self.unit.value))
        self.tabs = Tabs("Plan", {title: partial(page, desk) for title, page in _PAGES.items()}, inset=8)
        settings = row(label("Confidence"), self.confidence, self.unit)
        settings.setContentsMargins(0, 0, 0, 1)
        self.tabs.setCornerWidget(panel(settings))
        self.tabs.currentChanged.connect(self.refresh)
        self.notice = label(look="warning", wrap=True)
        layout = column((self.tabs, 1), self.notice, gap=4)
        layout.setContentsMargins(16, 8, 16, 8)
        self.setLayout(layout)

    def refresh(self) -> None:
        desk, confidence = self.desk, self.desk.workspace.plan.confidence
        if self.confidence.value != confidence:
            levels = sorted({*_CONFIDENCES, confidence})
            self.confidence.offer({level: f"{wording.rounded(100 * level, 3)}%" for level in levels})
            self.confidence.choose(confidence)
        history, unit = desk.workspace.history, desk.shown.unit
        self.unit.setVisible(history.work_time.hours_in(history.effort_unit) is not None)
        if self.unit.value != unit:
            self.unit.offer({name: name for name in (*_UNITS, unit) if name})
            self.unit.choose(unit)
        self.notice.setText(self._caution())
        self.notice.setVisible(bool(self.notice.text()))

    def _caution(self) -> str:
        """What would make every figure on the page mislead."""
        desk, estimate = self.desk, self.desk.estimate
        if estimate and desk.stale and desk.problem:
            return f"These figures are out of date. {desk.problem}"
        if estimate is None or self.tabs.title == _MANY:
            return ""
        if not estimate.project.values:
            return "This is only a typical project so far. Describe yours in the form on the left."
        if not len(estimate.model.training):
            return estimate.model.track_record
        return next((message.text for message in estimate.cautions), "")

    def _change(self, what: str, **changes: Any) -> None:
        self.desk.edit(f"changing {what}", plan=self.desk.workspace.plan.changed(**changes))
