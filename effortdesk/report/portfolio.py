"""The estimates of many projects as an Excel workbook."""

from pathlib import Path

from openpyxl.worksheet.worksheet import Worksheet

from effortdesk.errors import EffortDeskError
from effortdesk.estimate.display import Shown
from effortdesk.estimate.plan import Plan
from effortdesk.estimate.planning import phrases
from effortdesk.estimate.planning.costing import currency_of
from effortdesk.estimate.planning.portfolio import Portfolio
from effortdesk.estimate.planning.portfolio_text import portfolio_costing, portfolio_sentences
from effortdesk.history.new_projects import new_project_columns
from effortdesk.history.table import History
from effortdesk.progress import UNWATCHED, Monitor
from effortdesk.sheets import writing
from effortdesk.sheets.writing import add_sheet, put, put_table

_LEVELS = (0.1, 0.25, 0.5, 0.75, 0.9)
_CHARACTERS_A_LINE = 80


def save_portfolio(
    portfolio: Portfolio, path: str | Path, plan: Plan | None = None, monitor: Monitor = UNWATCHED
) -> None:
    """A sheet of the projects, and one of their total, at the plan's confidence and in its unit and rates."""
    if Path(path).suffix.lower() != ".xlsx":
        raise EffortDeskError(f"Many projects are saved as a workbook. Give {path} a name ending in .xlsx.")
    plan, workbook = plan or Plan(), writing.new_workbook()
    _projects(add_sheet(workbook, "Projects"), portfolio, plan, monitor)
    _total(add_sheet(workbook, "Total"), portfolio, plan)
    writing.fit_to_page(workbook, landscape=True)
    monitor.check()
    writing.save_workbook(workbook, path)


def save_blank_projects(history: History, path: str | Path) -> None:
    """A sheet with the headings that new projects need."""
    workbook = writing.new_workbook()
    put_table(add_sheet(workbook, "Projects"), [column.name for column in new_project_columns(history)], [])
    writing.save_workbook(workbook, path)


def _format(effort: float) -> str:
    return writing.WHOLE if effort >= 100 else writing.DECIMAL


def _projects(sheet: Worksheet, portfolio: Portfolio, plan: Plan, monitor: Monitor) -> None:
    history, level = portfolio.model.history, phrases.level(plan.confidence)
    shown, costing = Shown.of(history, plan.effort_unit), portfolio_costing(portfolio, plan)
    table = portfolio.table(plan.confidence)
    titles = {
        "effort": "Even odds",
        "p10": "Rarely under",
        "p90": "Rarely over",
        "budget": f"Budget at {level}",
        "mean": "Mean, which adds up",
    }
    headings, figures = [*map(shown.heading, titles.values())], table[list(titles)] * shown.factor
    if costing:
        headings.append(Shown(currency_of(history, plan)).heading(f"Cost at {level}"))
        figures["cost"] = table["budget"] * costing.per_effort
    rows = zip(
        portfolio.names, figures.to_numpy(), portfolio.notes, portfolio.inputs.to_numpy(object), strict=True
    )
    put_table(
        sheet,
        ["Project", *headings, "Note", *portfolio.inputs.columns],
        ([name, *numbers, note or None, *inputs] for name, numbers, note, inputs in rows),
        formats=[None, *map(_format, figures.median())],
        monitor=monitor,
    )


def _total(sheet: Worksheet, portfolio: Portfolio, plan: Plan) -> None:
    model = portfolio.model
    shown, costing = Shown.of(model.history, plan.effort_unit), portfolio_costing(portfolio, plan)
    put(sheet, 1, 1, "Total of the projects", font=writing.TITLE)
    headings = ["Chance of staying within", shown.heading("Effort")]
    headings += [Shown(currency_of(model.history, plan)).heading("Cost")] * bool(costing)
    totals = {level: portfolio.quantile(level) for level in sorted({*_LEVELS, plan.confidence})}
    rows = [
        [level, effort * shown.factor, *([costing.cost(effort)] if costing else [])]
        for level, effort in totals.items()
    ]
    formats = [writing.PERCENT, _format(portfolio.effort * shown.factor), writing.WHOLE]
    free = put_table(sheet, headings, rows, top=3, formats=formats)
    method = f"Method: {model.method.label}, seed {model.seed}. {model.track_record}"
    for row, text in enumerate([*portfolio_sentences(portfolio, plan), method], free + 1):
        put(sheet, row, 1, text).alignment = writing.WRAPPED
        sheet.merge_cells(start_row=row, end_row=row, start_column=1, end_column=6)
        sheet.row_dimensions[row].height = 16 * (len(text) // _CHARACTERS_A_LINE + 1)
