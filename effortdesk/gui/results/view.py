"""The Estimate tab."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QWidget

from effortdesk.charts.estimate import chance_of_finishing, effort_against_size
from effortdesk.estimate.model import Model
from effortdesk.gui.desk import Desk
from effortdesk.gui.results.drivers import DriversView
from effortdesk.gui.results.headline import Headline
from effortdesk.gui.results.similar import SimilarProjects
from effortdesk.gui.widgets.chart_view import ChartView
from effortdesk.gui.widgets.layout import column, empty_state, panel, row
from effortdesk.gui.widgets.tabs import Tabs
from effortdesk.gui.widgets.text import label
from effortdesk.gui.widgets.view import View


def _opinions(desk: Desk) -> QWidget:
    from effortdesk.gui.results.opinions import OpinionsView

    return OpinionsView(desk)


def _details(desk: Desk) -> QWidget:
    from effortdesk.gui.details.view import DetailsView

    return DetailsView(desk)


class EstimateView(View):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._drawn: object = None
        self._announced: Model | None = None
        self.headline = Headline(desk)
        self.scatter, self.chance = ChartView("Effort against size"), ChartView("Chance of finishing")
        self.similar = SimilarProjects(desk)
        self.similar.selection_changed.connect(self.refresh)
        pages: dict[str, Callable[[], QWidget]] = {
            "Similar projects": lambda: self.similar,
            "Drivers": partial(DriversView, desk),
            "Second opinions": partial(_opinions, desk),
            "Method details": partial(_details, desk),
        }
        self.tabs = Tabs("About the estimate", pages, inset=6)
        halves = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        halves.addWidget(panel(row((self.scatter, 11), (self.chance, 8), gap=10)))
        halves.addWidget(self.tabs)
        halves.setSizes([1000, 1100])
        self.content = panel(column(self.headline, (halves, 1), gap=6))
        self.notice, self.empty = label(look="warning", wrap=True), empty_state()
        layout = column(self.notice, (self.content, 1), (self.empty, 1), gap=2)
        layout.setContentsMargins(16, 8, 16, 6)
        self.setLayout(layout)

    def refresh(self) -> None:
        desk, estimate = self.desk, self.desk.estimate
        self.empty.setText(desk.problem or "Learning from your history…")
        self.empty.setVisible(estimate is None)
        self.content.setVisible(estimate is not None)
        self.content.setEnabled(not desk.stale)
        self.notice.setText(f"These figures are out of date. {desk.problem}")
        self.notice.setVisible(estimate is not None and desk.stale and desk.problem is not None)
        if estimate is None:
            return
        if estimate.model is not self._announced:
            self._announced = estimate.model
            if estimate.model.messages:
                desk.say(*estimate.model.messages)
        if self.similar.isVisible():
            self.similar.refresh()

        confidence, shown = desk.workspace.plan.confidence, desk.shown
        state = (estimate, desk.workspace.plan, shown, self.similar.selected, desk.problem)
        if state == self._drawn:
            return
        self._drawn = state
        self.headline.show_estimate(estimate)
        has_history = len(estimate.model.training) > 0
        self.scatter.setVisible(has_history)
        self.scatter.show_chart(
            effort_against_size(estimate, shown, self.similar.selected) if has_history else None
        )
        self.chance.show_chart(
            chance_of_finishing(estimate, shown, confidence) if estimate.model.range_ready else None
        )
