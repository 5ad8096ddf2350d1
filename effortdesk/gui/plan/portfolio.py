"""The Many projects page: a sheet of candidates, each estimated, and their total."""

from pathlib import Path

from effortdesk import wording
from effortdesk.charts.planning import portfolio_curve
from effortdesk.errors import EffortDeskError
from effortdesk.estimate.planning import phrases, portfolio_text, tables
from effortdesk.estimate.planning.decision import Decision
from effortdesk.estimate.planning.portfolio import Portfolio, estimate_many
from effortdesk.files import refuse_to_replace
from effortdesk.gui.desk import Desk
from effortdesk.gui.plan.page import Page, heading
from effortdesk.gui.widgets import dialogs
from effortdesk.gui.widgets.chart_view import ChartView
from effortdesk.gui.widgets.layout import Part, button, empty_state, row
from effortdesk.gui.widgets.table import Table
from effortdesk.gui.widgets.text import label
from effortdesk.progress import Monitor
from effortdesk.workspace.candidates import Candidates

_TASK, _READING = "many projects", "read many projects"
_INVITATION = "Open a sheet of projects to estimate them all at once, with a total for the portfolio."
_SHEETS = {"Workbooks and text files": [".xlsx", ".xlsm", ".xls", ".xlsb", ".ods", ".csv", ".tsv", ".txt"]}
_WORKBOOK = {"Excel workbook": ".xlsx"}


class PortfolioPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.portfolio: Portfolio | None = None
        self._sheet: Path | None = None
        self._estimated: Candidates | None = None
        self._asked: object = None
        self.chart, self.table = ChartView("Total of the projects"), Table("Projects", stretch=4)
        self.source, self.basis = label(look="quiet", wrap=True), label(look="hint", wrap=True)
        self.export = button("Export…", self._export)
        self.waiting = empty_state()
        self.remove = button("Remove", self._remove, "link")
        inputs: list[Part] = [
            heading(
                "A sheet of projects", "One project in each row, under the same headings as your history."
            ),
            row(button("Open a sheet…", self._open), self.export, self.remove, None),
            row(button("Save an empty sheet to fill in…", self._save_blank, "link"), None),
            self.source,
            self.unless_money(heading("What the work costs")),
            self.rate_fields(),
        ]
        self.arrange(inputs, (self.chart, 100), self.basis, (self.waiting, 100), None, below=self.table)
        self.follow(self._show_source)
        desk.opened.connect(self._forget)
        self._forget()

    def show_decision(self, decision: Decision) -> None:
        """The page is not about the project in the form."""

    def refresh(self) -> None:
        super().refresh()
        self._estimate()
        self.table.setVisible(self.portfolio is not None and not self.results.isHidden())
        self.table.setEnabled(not self.desk.stale)

    def _forget(self) -> None:
        self.desk.tasks.cancel(_READING)
        self._sheet = self._asked = None
        self._clear(_INVITATION)

    def _clear(self, line: str | None, warning: str | None = None) -> None:
        self.desk.tasks.cancel(_TASK)
        self.portfolio = None
        self.answer.say("", "", [], warning)
        self.waiting.setText(line or "")
        self.waiting.setVisible(bool(line))
        self.export.setEnabled(False)
        for widget in (self.chart, self.table, self.basis):
            widget.hide()

    def _show_source(self) -> None:
        candidates = self.desk.workspace.candidates
        self.source.setVisible(candidates is not None)
        self.remove.setVisible(candidates is not None)
        if candidates:
            skipped = f" Not used: {wording.listed(candidates.unused)}." if candidates.unused else ""
            self.source.setText(
                f"{wording.counted(candidates.count, 'project')} copied from {candidates.source}. "
                f"Open that file again after you change it.{skipped}"
            )

    def _open(self) -> None:
        path = dialogs.file_to_open(self, "Projects to estimate", _SHEETS)
        if path is None:
            return
        history = self.desk.workspace.history

        def read(monitor: Monitor) -> Candidates:
            from effortdesk.sheets.reading import read_projects

            return Candidates.of(path.name, read_projects(path, history, monitor=monitor))

        def keep(candidates: Candidates) -> None:
            self._sheet, self._asked = path, None
            self.desk.edit("opening a sheet of projects", candidates=candidates)

        self.desk.tasks.start(_READING, "Reading the projects", read, keep, failed=self._refuse)

    def _refuse(self, error: EffortDeskError) -> None:
        """The projects that were open stay."""
        self.answer.warn(str(error))

    def _remove(self) -> None:
        self.desk.edit("removing the sheet of projects", candidates=None)

    def _estimate(self) -> None:
        model, plan, candidates = self.desk.model, self.plan, self.desk.workspace.candidates
        # While the model is stale, the candidates may have headings and units that it does not know yet.
        if model is None or self.desk.stale or (model, plan, candidates) == self._asked:
            return
        if candidates and model.can_backtest and model.tested is None:
            self._asked = None
            self._clear(self.desk.problem or "Testing on your past projects…")
            return
        self._asked = model, plan, candidates
        if candidates is None:
            self._clear(_INVITATION)
            return
        same = self.portfolio and self.portfolio.model is model and self._estimated == candidates
        known = self.portfolio if same else None
        if known is None:
            self._clear("Estimating…")

        def work(monitor: Monitor) -> tuple[Portfolio, tables.TextTable]:
            portfolio = known or estimate_many(model, candidates.frame, monitor)
            return portfolio, portfolio_text.portfolio_table(portfolio, plan)

        self._estimated, title = candidates, "" if known else "Estimating the projects"
        self.desk.tasks.start(_TASK, title, work, lambda result: self._show(*result), failed=self._fail)

    def _fail(self, error: EffortDeskError) -> None:
        self._clear(None, str(error))

    def _show(self, portfolio: Portfolio, table: tables.TextTable) -> None:
        self.portfolio, plan = portfolio, self.plan
        _, even, basis = portfolio_text.portfolio_sentences(portfolio, plan)
        figure = portfolio_text.portfolio_total(portfolio, plan, plan.confidence)
        self.answer.say(figure, f"in all, at {phrases.level(plan.confidence)}", [even])
        self.basis.setText(basis)
        self.waiting.hide()
        self.export.setEnabled(True)
        for widget in (self.chart, self.table, self.basis):
            widget.show()
        self.table.show_rows(*table)
        self.chart.show_chart(portfolio_curve(portfolio, plan))

    def _export(self) -> None:
        from effortdesk.report.portfolio import save_portfolio  # openpyxl is slow to import

        portfolio, plan, candidates = self.portfolio, self.plan, self._estimated
        if portfolio is None or candidates is None:
            return
        name = f"{Path(candidates.source).stem} estimates"
        path = dialogs.file_to_save(self, "Export the estimates", name, _WORKBOOK)
        if path is None:
            return
        refuse_to_replace(path, self._sheet)
        self.desk.tasks.start(
            "export projects",
            "Exporting the estimates",
            lambda monitor: save_portfolio(portfolio, path, plan, monitor),
            lambda _: self.desk.say(f"Saved {path.name}."),
        )

    def _save_blank(self) -> None:
        from effortdesk.report.portfolio import save_blank_projects

        if path := dialogs.file_to_save(self, "Save an empty sheet", "New projects", _WORKBOOK):
            save_blank_projects(self.desk.workspace.history, path)
            self.desk.say(f"Saved {path.name}. Fill it in, then open it here.")
