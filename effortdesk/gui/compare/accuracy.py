"""Methods side by side on the open history: the verdict, the scores and their charts."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QAbstractItemView, QCheckBox, QSplitter

from effortdesk.charts.comparison import error_boxes, estimated_against_actual
from effortdesk.evaluation.compare import STAGE, USUAL, compare
from effortdesk.evaluation.comparison import Comparison
from effortdesk.gui.compare.options import Options
from effortdesk.gui.compare.page import RunPage
from effortdesk.gui.compare.ticks import Ticks
from effortdesk.gui.desk import Desk
from effortdesk.gui.widgets import dialogs
from effortdesk.gui.widgets.chart_view import ChartView
from effortdesk.gui.widgets.layout import button, column, panel, row
from effortdesk.gui.widgets.table import Table
from effortdesk.gui.widgets.text import label
from effortdesk.methods.registry import METHODS
from effortdesk.progress import Monitor

_INVITATION = (
    "See which method works best on your own projects.\n"
    "Press Compare: each method estimates past projects that it was not shown."
)
_BRIEF = ("mdmre", "log_error", "coverage")


class AccuracyPage(RunPage[Comparison]):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Compare", STAGE, _INVITATION)
        self._names: list[str] = []
        self._picked: str | None = None
        self._asked: dict[str, dict[str, Any]] = {}
        labels = {name: (method.label, method.summary) for name, method in METHODS.items()}
        self.methods = Ticks("method", labels, USUAL)
        self.methods.tick({*USUAL, desk.workspace.method})
        self.options = Options()

        self.headline, self.details = label(look="heading", wrap=True), label(wrap=True)
        self.table = Table("Scores", stretch=0)
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.table.selectionModel().selectionChanged.connect(self._pick)
        self.remark = label(look="quiet", wrap=True)
        self.use_button = button("Use this method", self._use)
        self.export_button = button("Export to Excel…", self._export)
        self.all_scores = QCheckBox("All scores")
        self.all_scores.toggled.connect(self._change_scores)
        self.scatter, self.boxes = ChartView("Estimated against actual"), ChartView("Errors of each method")
        self._charts = panel(column((self.scatter, 5), (self.boxes, 6)))

        actions = row(self.use_button, self.export_button, None, self.all_scores)
        split = QSplitter(childrenCollapsible=False)
        split.addWidget(panel(column((self.table, 1), self.remark, actions)))
        split.addWidget(self._charts)
        split.setHandleWidth(12)
        split.setSizes([6150, 3850])
        results = panel(column(column(self.headline, self.details, gap=2), (split, 1)))
        self.arrange(row(self.run_button, self.methods, self.options, None), results)

    def job(self) -> Callable[..., Comparison]:
        workspace, self._picked = self.desk.workspace, None
        # The method in use is tested as the user has set it up.
        self._asked = {
            name: workspace.settings if name == workspace.method else {} for name in self.methods.ticked
        }
        return partial(compare, workspace.history, self._asked, seed=workspace.seed, **self.options.values)

    def refresh(self) -> None:
        super().refresh()
        if self.result:
            self._show_state(self.result)

    def draw(self, result: Comparison) -> None:
        measures = [one for name in _BRIEF for one in result.measures if one.name == name]
        if self.all_scores.isChecked():
            measures += [one for one in result.measures if one.name not in _BRIEF]
        blank = [""] * len(measures)
        rows = {
            trial.name: [
                trial.label,
                result.standing(trial.name),
                *(measure.text(result.figures[trial.name][measure.name]) for measure in measures),
            ]
            for trial in result.trials
        }
        rows |= {name: [METHODS[name].label, "Not finished", *blank] for name in result.pending}
        rows |= {name: [METHODS[name].label, "Does not apply", *blank] for name in result.skipped}
        picked, self._names = self._picked, list(rows)
        self.table.show_rows(
            ["Method", "Against the best", *(measure.label for measure in measures)],
            list(rows.values()),
            range(2, 2 + len(measures)),
            ["", "A paired test over your projects.", *(f"{one.help} ({one.technical})" for one in measures)],
        )
        self.table.selectRow(self._names.index(picked) if picked in rows else 0)
        # Until the user picks a row, the selection follows the leader.
        self._picked = picked

    @property
    def selected(self) -> str:
        return self._names[next(iter(self.table.selected_rows()), 0)]

    def _pick(self) -> None:
        if self.result:
            name = self._picked = self.selected
            tested = name in self.result.figures
            self.scatter.show_chart(estimated_against_actual(self.result, name) if tested else None)
            self.boxes.show_chart(error_boxes(self.result, name))
            self._show_state(self.result)

    def _show_state(self, result: Comparison) -> None:
        verdict, name, workspace = result.verdict, self.selected, self.desk.workspace
        done = sum(not trial.is_baseline for trial in result.trials)
        so_far = f"{done} of {done + len(result.pending)} methods tested."
        self.headline.setText(verdict.headline if verdict else so_far)
        self.details.setText(" ".join(verdict.details) if verdict else "The verdict needs all of them.")
        self.remark.setText(result.skipped.get(name, f"{result.test} Ranked by log error."))
        usable = name in METHODS and name in result.figures
        in_use = usable and (workspace.method, workspace.settings) == (name, self._asked[name])
        self.use_button.setText("In use" if in_use else "Use this method")
        self.use_button.setEnabled(usable and not in_use)
        self.export_button.setEnabled(done > 0 and not self.running)

    def _change_scores(self, everything: bool) -> None:
        self._charts.setVisible(not everything)
        if self.result:
            self.draw(self.result)

    def _use(self) -> None:
        name = self.selected
        self.desk.edit("changing the method", method=name, settings=self._asked[name])
        self.desk.say(f"Estimates now use {METHODS[name].label}.")

    def _export(self) -> None:
        result = self.result
        path = dialogs.file_to_save(
            self, "Export comparison", "Comparison of methods", {"Excel workbook": ".xlsx"}
        )
        if not (path and result):
            return

        def work(monitor: Monitor) -> None:
            from effortdesk.report.comparison import save_comparison  # openpyxl is slow to import

            save_comparison(result, path, monitor)

        self.desk.tasks.start(("export", path), "Exporting", work, lambda _: self.desk.say(f"Saved {path}."))
