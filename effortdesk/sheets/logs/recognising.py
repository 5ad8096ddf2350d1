"""Recognises tracker and timesheet exports, which have a row for each issue or time entry."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from effortdesk.errors import EffortDeskError
from effortdesk.history.cells import Cells
from effortdesk.history.columns import Kind
from effortdesk.history.kinds import detect_kind
from effortdesk.history.parsing import amounts_in
from effortdesk.history.units import SIZE_UNITS
from effortdesk.sheets.logs.fields import (
    CREATED,
    ENTRY,
    ESTIMATE,
    HOURS,
    ISSUE_KEY,
    KEY,
    PERSON,
    POINTS,
    RESOLVED,
    SPENT,
    WORK_DATE,
    entry_column,
    first_filled,
    headed,
    hours_column,
    project_column,
    recurs,
    status_column,
)
from effortdesk.sheets.recipe import Recipe
from effortdesk.sheets.table import RawColumn, Table

_LONGEST_ENTRY = 12


@dataclass(frozen=True, eq=False)
class Log:
    """Which of a log's columns hold what. With `includes_subtasks`, a parent's hours hold theirs too."""

    kind: str
    project: RawColumn
    hours: RawColumn
    includes_subtasks: bool
    key: RawColumn | None
    work_date: RawColumn | None
    created: RawColumn | None
    resolved: RawColumn | None
    status: RawColumn | None
    points: RawColumn | None
    estimate: RawColumn | None


def _kind(table: Table) -> str | None:
    if headed(table, "work item type") and headed(table, "completed work"):
        return "Azure DevOps export"
    if headed(table, "work date") and headed(table, "issue key"):
        return "Tempo export"
    is_issue = headed(table, ISSUE_KEY, "issue type")
    is_issue = is_issue or (headed(table, "key") and headed(table, *CREATED) and headed(table, "project"))
    if is_issue and (headed(table, HOURS[0]) or headed(table, SPENT, sums=True)):
        return "Jira export"
    if all(headed(table, word) for word in ("date", "client", "project", "task", "hours")):
        return "Harvest export"
    return None


def _is_attribute(raw: RawColumn) -> bool:
    """Whether it holds numbers that a timesheet would not: neither time nor money, nor a key or a period."""
    heading, usual = (
        raw.heading,
        ("effort", "duration", "cost", "ratio", "outcome", "id", "code", "year", "date"),
    )
    if (
        heading.unit
        or heading.says(*usual)
        or re.search("amount|week|month|quarter|betrag|montant", heading.words)
        or re.fullmatch("(mon|tue|wed|thu|fri|sat|sun)(|[a-z]*day)", heading.words)
    ):
        return False
    cells = Cells.of(raw.values[:200])
    return len(cells.distinct) > 1 and detect_kind(raw.name, cells) is Kind.NUMBER


def _is_timesheet(table: Table, project: RawColumn) -> bool:
    """Whether projects recur on rows that are days, people or phases, with no size of their own."""
    dated, detailed = headed(table, *WORK_DATE), entry_column(table)
    if not recurs(project, 0.8 if dated and detailed else 0.6):
        return False
    if headed(table, *CREATED) and headed(table, KEY[0], *RESOLVED):  # Issues, from some other tracker.
        return True
    sizes = _sizes(table)
    attributes = [raw for raw in table.columns if _is_attribute(raw) and _varies(raw, project)]
    if len(attributes) > 1 or any(_varies(raw, project) for raw in sizes):
        return False
    if sizes:  # One size over several years is one project, where without it each year may be another.
        detailed = detailed or headed(table, "year|quarter|jahr|annee")
    return bool(dated or headed(table, "phase") or (detailed and not headed(table, *ESTIMATE)))


def _has_time_entries(table: Table, hours: RawColumn) -> bool:
    """Whether its rows are a few hours of one person's day, which no project is."""
    person = headed(table, PERSON)
    if not person or not headed(table, *WORK_DATE) or headed(table, *ESTIMATE, KEY[0]) or not recurs(person):
        return False
    if _sizes(table):
        return False
    amounts = [parts[0].value(".") for parts in map(amounts_in, hours.values[:200]) if parts]
    return bool(amounts and hours.heading.unit in (None, "hours") and np.median(amounts) <= _LONGEST_ENTRY)


def _sizes(table: Table) -> list[RawColumn]:
    return [raw for raw in table.columns if raw.heading.unit in SIZE_UNITS or raw.heading.says("size")]


def _varies(raw: RawColumn, project: RawColumn) -> bool:
    """Whether some project's rows differ in it."""
    return bool((pd.Series(raw.cells.codes).groupby(project.cells.codes).nunique() > 1).any())


def find_log(table: Table, recipe: Recipe, unasked: bool) -> Log | None:
    """The table as a log to roll up: if the recipe asks, or with `unasked` if it plainly is one."""
    asked = recipe.roll_up or (recipe.roll_up is None and bool(recipe.roll_up_by or recipe.cut_off))
    if not table.length or not (asked or (unasked and recipe.roll_up is None)):
        return None
    kind = _kind(table)
    hours = hours_column(table, recipe)
    project = table.column(recipe.roll_up_by) if recipe.roll_up_by else project_column(table)
    if project is None and kind in ("Jira export", "Tempo export"):
        project = _from_keys(headed(table, *KEY))
    elif project and not kind:
        project = _filled_down(project, headed(table, *ENTRY, *WORK_DATE))
    if (
        not asked
        and not kind
        and not (hours and (_is_timesheet(table, project) if project else _has_time_entries(table, hours)))
    ):
        return None
    if project is None:
        raise EffortDeskError(
            f"No column of {table.name} says which project a row belongs to. Choose it (--roll-up COLUMN), "
            "or take each row as a project (--no-roll-up)."
        )
    if hours is None:
        raise EffortDeskError(f"No column of hours was found in {table.name}. Choose it (--effort COLUMN).")
    points = (*POINTS, "effort|size") if kind == "Azure DevOps export" else POINTS
    filled = replace(table, columns=tuple(r for r in table.columns if r is not hours and r is not project))
    return Log(
        kind or "log",
        project,
        hours,
        hours.name.startswith(("Σ", "∑")),
        headed(table, *(KEY if kind else KEY[:1])),
        work_date=first_filled(filled, WORK_DATE),
        created=first_filled(filled, CREATED),
        resolved=headed(filled, *RESOLVED),
        status=status_column(filled),
        points=first_filled(filled, points),
        estimate=first_filled(filled, ESTIMATE),
    )


def _from_keys(key: RawColumn | None) -> RawColumn | None:
    """Jira's keys, such as WEB-12, start with their project's."""
    if key is None:
        return None
    projects = pd.Series(key.values).astype("str").str.extract(r"^(\w+)-\d+$", expand=False)
    return replace(key, values=projects) if projects.notna().any() else None


def _filled_down(project: RawColumn, detail: RawColumn | None) -> RawColumn:
    """A report may name each project only on the first of its rows."""
    codes = project.cells.codes
    named = codes >= 0
    if detail is None or not named[0] or named.mean() > 0.5 or named.sum() > len(project.cells.distinct):
        return project
    if (detail.cells.codes[named] < 0).any():
        return project
    return project.take(np.maximum.accumulate(np.where(named, np.arange(len(codes)), 0)))
