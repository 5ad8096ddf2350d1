"""Second opinions, worked out in the background while this view is open."""

from collections.abc import Sequence

from effortdesk.charts.opinions import opinion_ranges
from effortdesk.errors import Cancelled, EffortDeskError
from effortdesk.estimate.model import Model
from effortdesk.estimate.opinions import (
    Opinion,
    disagreement,
    models_ready,
    opinion_table,
    opinions_of,
    other_models,
)
from effortdesk.gui.desk import Desk
from effortdesk.gui.widgets.chart_view import ChartView
from effortdesk.gui.widgets.layout import column, empty_state, panel, row
from effortdesk.gui.widgets.table import Table
from effortdesk.gui.widgets.text import label, set_look
from effortdesk.gui.widgets.view import View

_TIPS = ("", "At even odds.", "Half the method's estimates of your past projects were within this (MdMRE).")


class OpinionsView(View):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._asked: Model | None = None
        self._problem = ""
        self.chart, self.table = (
            ChartView("Second opinions"),
            Table("Each method's estimate and track record"),
        )
        self.verdict = label(wrap=True)
        self._content = panel(
            row((self.chart, 11), (column((self.table, 1), self.verdict, gap=4), 8), gap=10)
        )
        self._empty = empty_state(
            "Second opinions follow once the method has been tested on your past projects."
        )
        self.setLayout(column(self._content, self._empty))
        desk.fit_started.connect(lambda: desk.tasks.cancel("opinions"))

    def refresh(self) -> None:
        estimate, tasks = self.desk.ready_estimate, self.desk.tasks
        if estimate is None or (estimate.model.can_backtest and estimate.model.tested is None):
            self._content.hide()
            self._empty.show()
            return
        model = estimate.model
        if model is not self._asked:
            self._asked, self._problem = model, ""
            tasks.start(
                "opinions",
                "Asking other methods",
                lambda monitor: list(other_models(model, monitor)),
                lambda _: self.refresh(),
                failed=self._give_up,
                progress=lambda _: self.refresh(),
            )
        others = models_ready(model)
        tasks.start("opinion figures", "", lambda _: opinions_of(estimate, others), self._show)

    def _show(self, opinions: Sequence[Opinion]) -> None:
        shown = self.desk.shown
        self._empty.hide()
        self._content.show()
        self.chart.show_chart(opinion_ranges(opinions, shown))
        headings, *rows = opinion_table(opinions, shown)
        self.table.show_rows(headings, rows, (1, 2), _TIPS)
        warning = self._problem or disagreement(opinions)
        if self.desk.tasks.running("opinions"):
            calm = "More are on their way…"
        elif len(opinions) > 1:
            calm = "None disagrees strongly. They share your history, so they can still be wrong together."
        else:
            calm = "No other method applies to this history."
        self.verdict.setText(warning or calm)
        set_look(self.verdict, "warning" if warning else "quiet")

    def _give_up(self, error: EffortDeskError) -> None:
        self._problem = "Stopped. Press Run to ask again." if isinstance(error, Cancelled) else str(error)
        self.refresh()
