"""The Many projects page: a sheet of candidates, each estimated, and their total."""

from pathlib import Path

from effortdesk import wording
from effortdesk.charts.planning import portfolio_curve
from effortdesk.errors import EffortDeskError
from effortdesk.estimate.model import Model
from effortdesk.estimate.planning import phrases, tables
from effortdesk.estimate.planning.decision import Decision
from effortdesk.estimate.planning.portfolio import Portfolio, estimate_many
from effortdesk.files import refuse_to_replace
from effortdesk.gui.desk import Desk
from effortdesk.gui.plan.page import Page, heading
from effortdesk.gui.widgets import dialogs
from effortdesk.gui.widgets.chart_view import ChartView
from effortdesk.gui.widgets.layout import Part, button, column, empty_state, panel, row
from effortdesk.gui.widgets.table import Table
from effortdesk.gui.widgets.text import label
from effortdesk.progress import Monitor

_TASK = "many projects"
_SHEETS = {"Workbooks and text files": [".xlsx", ".xlsm", ".xls", ".xlsb", ".ods", ".csv", ".tsv", ".txt"]}
_WORKBOOK = {"Excel workbook": ".xlsx"}


class PortfolioPage(Page):
    """The sheet stays a file of the user's: it is read again whenever the model changes."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.portfolio: Portfolio | None = None
        self._path: Path | None = None
        self._unused: list[str] = []
        self._asked: object = None
        self.chart, self.table = ChartView("Total of the projects"), Table("Projects", stretch=4)
        self.source, self.basis = label(look="quiet", wrap=True), label(look="hint", wrap=True)
        self.export = button("Export…", self._export)
        self.waiting = empty_state()
        self.details = panel(column((self.chart, 4), (self.table, 5)))
        inputs: list[Part] = [
            heading(
                "A sheet of projects", "One project in each row, under the same headings as your history."
            ),
            row(button("Open a sheet…", self._open), self.export, None),
            row(button("Save an empty sheet to fill in…", self._save_blank, "link"), None),
            self.source,
            self.unless_money(heading("What the work costs")),
            self.rate_fields(),
            self.basis,
        ]
        self.arrange(inputs, (self.details, 100), (self.waiting, 100), None)
        desk.opened.connect(self._forget)
        self._forget()

    def show_decision(self, decision: Decision) -> None:
        self._estimate()

    def _forget(self) -> None:
        self.desk.tasks.cancel(_TASK)
        self._path = self._asked = None
        self._clear("Open a sheet of projects to estimate them all at once, with a total for the portfolio.")

    def _clear(self, line: str | None, warning: str | None = None) -> None:
        self.portfolio = None
        self.answer.say("", "", [], warning)
        self.waiting.setText(line or "")
        self.waiting.setVisible(bool(line))
        self.export.setEnabled(False)
        for widget in (self.details, self.source, self.basis):
            widget.hide()

    def _open(self) -> None:
        if path := dialogs.file_to_open(self, "Projects to estimate", _SHEETS):
            self._path, self._asked = path, None
            self._clear("Estimating…")
            self._estimate()

    def _estimate(self) -> None:
        model, plan, path = self.desk.model, self.plan, self._path
        if model is None or path is None or (model, plan) == self._asked:
            return
        if model.can_backtest and model.tested is None:
            self._clear(self.desk.problem or "Testing on your past projects…")
            return
        self._asked = model, plan
        known = (self.portfolio, self._unused) if self.portfolio and self.portfolio.model is model else None

        def work(monitor: Monitor) -> tuple[Portfolio, list[str], tables.TextTable]:
            portfolio, unused = known or _read(path, model, monitor)
            return portfolio, unused, tables.portfolio_table(portfolio, plan)

        self.details.setEnabled(known is not None)
        title = "" if known else "Estimating the projects"
        self.desk.tasks.start(_TASK, title, work, lambda result: self._show(*result), failed=self._fail)

    def _fail(self, error: EffortDeskError) -> None:
        self._clear(None, str(error))

    def _show(self, portfolio: Portfolio, unused: list[str], table: tables.TextTable) -> None:
        assert self._path
        self.portfolio, self._unused, plan = portfolio, unused, self.plan
        _, even, basis = tables.portfolio_sentences(portfolio, plan)
        figure = tables.portfolio_total(portfolio, plan, plan.confidence)
        self.answer.say(figure, f"in all, at {phrases.level(plan.confidence)}", [even])
        skipped = f" Not used: {wording.listed(unused)}." if unused else ""
        self.source.setText(f"{wording.counted(len(portfolio), 'project')} from {self._path.name}.{skipped}")
        self.basis.setText(basis)
        self.waiting.hide()
        for widget in (self.details, self.source, self.basis, self.export):
            widget.show()
            widget.setEnabled(True)
        self.table.show_rows(*table)
        self.chart.show_chart(portfolio_curve(portfolio, plan))

    def _export(self) -> None:
        from effortdesk.report.portfolio import save_portfolio  # openpyxl is slow to import

        portfolio, plan, source = self.portfolio, self.plan, self._path
        if portfolio is None or source is None:
            return
        path = dialogs.file_to_save(self, "Export the estimates", f"{source.stem} estimates", _WORKBOOK)
        if path is None:
            return
        refuse_to_replace(path, source)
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


def _read(path: Path, model: Model, monitor: Monitor) -> tuple[Portfolio, list[str]]:
    """The estimates, and the sheet's headings that the history does not have."""
    from effortdesk.sheets.reading import read_projects

    frame = read_projects(path, model.history, monitor=monitor)
    return estimate_many(model, frame, monitor), list(frame.attrs.get("unused", ()))
