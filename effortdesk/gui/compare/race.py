"""Several optimizers on one convergence chart."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QSpinBox, QSplitter

from effortdesk.charts.comparison import race_curves
from effortdesk.evaluation.race import CAUTION, RUNS, STAGE, Race, race, searches, searching_methods
from effortdesk.gui.compare.page import RunPage
from effortdesk.gui.compare.ticks import Ticks
from effortdesk.gui.desk import Desk
from effortdesk.gui.widgets.chart_view import ChartView
from effortdesk.gui.widgets.inputs import Select
from effortdesk.gui.widgets.layout import column, panel, row
from effortdesk.gui.widgets.table import Table
from effortdesk.gui.widgets.text import label
from effortdesk.methods.registry import METHODS
from effortdesk.search.registry import OPTIMIZERS

_INVITATION = (
    "See which optimizer searches best on your history.\n"
    "Press Race: each gets the same number of tries, in several runs."
)
_BANDS = "Lines are the median run. A band holds the middle half of the runs: select rows to see theirs."


class RacePage(RunPage[Race]):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Race", STAGE, _INVITATION)
        self.optimizers = Ticks(
            "optimizer", {name: (one.label, "") for name, one in OPTIMIZERS.items()}, OPTIMIZERS
        )
        self.method = Select("Method to tune")
        self.method.setMinimumContentsLength(20)
        self.runs = QSpinBox(minimum=RUNS.low, maximum=RUNS.high, value=RUNS.default)
        self.runs.setAccessibleName(RUNS.label)
        self.runs.setToolTip(RUNS.help)
        self.chart, self.table = ChartView("Optimizer race"), Table("Where the searches ended")
        self.table.selectionModel().selectionChanged.connect(self._single_out)
        self._offered: dict[str, str] = {}

        split = QSplitter(childrenCollapsible=False)
        split.addWidget(self.chart)
        split.addWidget(self.table)
        split.setHandleWidth(12)
        split.setSizes([5700, 4300])
        controls = row(
            self.run_button, self.optimizers, label("Tuning"), self.method, label("Runs"), self.runs, None
        )
        self.arrange(controls, panel(column((split, 1), label(f"{_BANDS} {CAUTION}", "quiet", wrap=True))))

    def refresh(self) -> None:
        super().refresh()
        workspace = self.desk.workspace
        methods, own = searching_methods(), METHODS[workspace.method]
        # Any method that the user has set up to search can be raced too.
        if searches(own, own.settings(workspace.settings)):
            methods.insert(0, own)
        if (offered := {method.name: method.label for method in methods}) != self._offered:
            self._offered = offered
            self.method.offer(offered)

    def job(self) -> Callable[..., Race]:
        workspace, method = self.desk.workspace, self.method.value
        settings = workspace.settings if method == workspace.method else {}
        chosen = self.optimizers.ticked
        return partial(
            race, workspace.history, method, chosen, runs=self.runs.value(), seed=workspace.seed, **settings
        )

    def draw(self, result: Race) -> None:
        self.chart.show_chart(race_curves(result))
        headings, *rows = result.table
        self.table.show_rows(headings, rows, range(1, len(headings)))

    def _single_out(self) -> None:
        if self.result:
            names = self.result.scores.index[self.table.selected_rows()].tolist()
            self.chart.show_chart(race_curves(self.result, names))
