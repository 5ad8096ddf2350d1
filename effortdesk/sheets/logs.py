"""Recognises tracker and timesheet exports, which have a row for each issue or time entry."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from effortdesk.arrays import Indices
from effortdesk.errors import EffortDeskError, Message, Severity
from effortdesk.history.cells import Cells
from effortdesk.history.columns import Kind, Role
from effortdesk.history.kinds import detect_kind
from effortdesk.history.units import SIZE_UNITS
from effortdesk.sheets.descriptions import LEFT_OUT
from effortdesk.sheets.recipe import Recipe
from effortdesk.sheets.table import RawColumn, Table
from effortdesk.wording import counted

# Patterns for a heading's words, the best first.
_PROJECT = (
    r"project name|projekt ?name|nom du projet|nombre del proyecto|nome (del |do )?pro[gj]et+o|projectnaam",
    r"(team )?(project|projekt|projet|proyecto|progetto|projeto)|job|engagement",
    r"project (key|code|id|no|number)|projekt ?(schlussel|nummer|nr)",
    r"area path",
)
_GROUPS = (
    r".*epic.*|parent summary|fix versions?.*|area path|iteration path|components?.*|labels|tags|client",
)
_SPENT = r"time spent|benotigte zeit|temps consacre|tiempo (trabajado|empleado)|tempo (impiegato|gasto)"
_HOURS = (
    rf"({_SPENT})( \w+)?|completed work",
    r"((actual|logged|worked|total) )?(hours|hrs|stunden|heures|horas|ore|uren|godziny|timmar)( (actual"
    r"|logged|worked))?",
    r"(duration|time|dauer|duree|zeit) (decimal|h|hours|minutes|seconds)|(time|effort) (logged|worked|hours)"
    r"|effort|aufwand.*|minutes|seconds|duration",
)
_KEY = (
    r"(issue|task|ticket|item|work item) ?(key|id|number|no|nr)|vorgangsschlussel|cle de ticket"
    r"|clave de incidencia",
    r"key|id",
)
_WORK_DATE = (
    r"((work|spent|entry|log) )?(date|day)( worked)?|datum|fecha|data|jour|week( \w+)?|month|period",
)
_CREATED = (r"(date )?created( date| on)?|erstellt|creation|creada|opened",)
_RESOLVED = (
    r"(date )?(resolved|closed|completed|done)( date| on)?|resolution date|erledigt|resolue|resuelta",
)
_STATUS = (r"status category", r"((issue|task|project) )?(status|state)( code)?|etat|statut|estado|stato")
_POINTS = (r"(custom field )?story points?( estimate)?",)
_ESTIMATE = (r"(issue )?original estimate|(hours )?estimated?( hours)?|ursprungliche schatzung",)
ISSUE_TYPE = (r"issue type|vorgangstyp|type de ticket|tipo de incidencia",)
SUBTASK = re.compile(r"^(sub|unter|sous)|sub-?task", re.IGNORECASE)
_ENTRY = (
    r"task|activity|phase|person|employee|user( ?name)?|(full|first|last) name|member|author|worker"
    r"|resource|role|mitarbeiter(in)?|aufgabe|tatigkeit|tache|collaborateur|tarea|empleado|attivita"
    r"|medewerker|taak",
)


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


def headed(table: Table, *patterns: str, sums: bool = False) -> RawColumn | None:
    """The first column whose heading is one of the patterns. Jira's Σ columns are found only with `sums`."""
    for pattern in patterns:
        for raw in table.columns:
            words = raw.heading.words.removeprefix("σ").strip()
            if raw.name.startswith(("Σ", "∑", "?")) == sums and re.fullmatch(pattern, words):
                return raw
    return None


def rows_where(raw: RawColumn | None, test: Callable[[str], bool]) -> Indices:
    if raw is None:
        return np.empty(0, dtype=np.intp)
    return raw.cells.rows_of(k for k, cell in enumerate(raw.cells.distinct) if test(str(cell)))


def _kind(table: Table) -> str | None:
    if headed(table, "work item type") and headed(table, "completed work"):
        return "Azure DevOps export"
    if headed(table, "work date") and headed(table, "issue key"):
        return "Tempo export"
    is_issue = headed(table, _KEY[0].replace("task|ticket|item|work item", "issue"), "issue type")
    is_issue = is_issue or (headed(table, "key") and headed(table, *_CREATED) and headed(table, "project"))
    if is_issue and (headed(table, _HOURS[0]) or headed(table, _SPENT, sums=True)):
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
    ):
        return False
    cells = Cells.of(raw.values[:200])
    return len(cells.distinct) > 1 and detect_kind(raw.name, cells) is Kind.NUMBER


def _is_timesheet(table: Table, project: RawColumn) -> bool:
    """Whether projects recur on rows that are days, people or phases, with no size of their own."""
    names = {str(name).casefold().strip() for name in project.cells.distinct}
    dated, detailed = headed(table, *_WORK_DATE), headed(table, *_ENTRY)
    if len(names) > (0.8 if dated and detailed else 0.6) * (project.cells.codes >= 0).sum():
        return False
    sizes = [raw for raw in table.columns if raw.heading.unit in SIZE_UNITS or raw.heading.says("size")]
    attributes = [raw for raw in table.columns if _is_attribute(raw) and _varies(raw, project)]
    if len(attributes) > 1 or any(_varies(raw, project) for raw in sizes):
        return False
    if sizes:  # One size over several years is one project, where without it each year may be another.
        detailed = detailed or headed(table, "year|quarter|jahr|annee")
    return bool(dated or (detailed and not headed(table, *_ESTIMATE)))


def _varies(raw: RawColumn, project: RawColumn) -> bool:
    """Whether some project's rows differ in it."""
    return bool((pd.Series(raw.cells.codes).groupby(project.cells.codes).nunique() > 1).any())


def find_log(table: Table, recipe: Recipe, unasked: bool) -> Log | None:
    """The table as a log to roll up: if the recipe asks, or with `unasked` if it plainly is one."""
    asked = recipe.roll_up or (recipe.roll_up is None and bool(recipe.roll_up_by or recipe.cut_off))
    if not table.length or not (asked or (unasked and recipe.roll_up is None)):
        return None
    kind = _kind(table)
    chosen = (table.find(choice.name) for choice in recipe.columns if choice.role is Role.EFFORT)
    hours = next(chosen, None) or headed(table, _HOURS[0]) or headed(table, _SPENT, sums=True)
    hours = hours or headed(table, *_HOURS)
    project = table.column(recipe.roll_up_by) if recipe.roll_up_by else _project_column(table)
    if project is None and kind in ("Jira export", "Tempo export"):
        project = _from_keys(headed(table, *_KEY))
    elif project and not kind:
        project = _filled_down(project, headed(table, *_ENTRY, *_WORK_DATE))
    if not asked and not (kind or (hours and project and _is_timesheet(table, project))):
        return None
    if project is None:
        raise EffortDeskError(
            f"No column of {table.name} says which project a row belongs to. Choose it (--roll-up COLUMN), "
            "or take each row as a project (--no-roll-up)."
        )
    if hours is None:
        raise EffortDeskError(f"No column of hours was found in {table.name}. Choose it (--effort COLUMN).")
    points = (*_POINTS, "effort|size") if kind == "Azure DevOps export" else _POINTS
    filled = replace(table, columns=tuple(r for r in table.columns if r is not hours and r is not project))
    return Log(
        kind or "log",
        project,
        hours,
        hours.name.startswith(("Σ", "∑")),
        headed(table, *(_KEY if kind else _KEY[:1])),
        work_date=_first_filled(filled, _WORK_DATE),
        created=_first_filled(filled, _CREATED),
        resolved=headed(filled, *_RESOLVED),
        status=_first_filled(filled, _STATUS),
        points=_first_filled(filled, points),
        estimate=_first_filled(filled, _ESTIMATE),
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


def _first_filled(table: Table, patterns: tuple[str, ...]) -> RawColumn | None:
    """Trackers export fields that nobody uses, such as a second kind of story points."""
    while (raw := headed(table, *patterns)) and not len(raw.cells.distinct):
        table = replace(table, columns=tuple(other for other in table.columns if other is not raw))
    return raw


def _project_column(table: Table) -> RawColumn | None:
    found = list(filter(None, (headed(table, pattern) for pattern in _PROJECT)))
    return next((raw for raw in found if len(raw.cells.distinct) > 1), found[0] if found else None)


def other_groupings(table: Table) -> list[str]:
    """Columns that could tell projects apart where a tracker keeps them all in one, such as the epic."""
    columns = (raw for raw in table.columns if re.fullmatch(_GROUPS[0], raw.heading.words))
    return [raw.name for raw in columns if len(raw.cells.distinct) > 1]


def repeated_items(key: RawColumn, hours: RawColumn, date: RawColumn | None) -> Indices:
    """Rows that repeat an earlier row's item and hours, as where each developer on a task has a row.

    Time entries on one issue differ in their hours or dates, and then there is none.
    """
    codes = key.cells.codes
    again = np.flatnonzero(pd.Series(codes).duplicated().to_numpy() & (codes >= 0))
    first = np.zeros(len(key.cells.distinct), dtype=np.intp)
    first[codes[codes >= 0][::-1]] = np.flatnonzero(codes >= 0)[::-1]
    same = (raw.cells.codes[again] == raw.cells.codes[first[codes[again]]] for raw in (hours, date) if raw)
    return again if all(matches.all() for matches in same) else again[:0]


def with_repeats_left_out(table: Table) -> Table:
    """A table of tasks that is not rolled up, with each task learnt from only once."""
    key, hours = headed(table, _KEY[0]), headed(table, *_HOURS)
    if not key or not hours or table.find(LEFT_OUT):
        return table
    again = repeated_items(key, hours, headed(table, *_WORK_DATE))
    if not len(again):
        return table
    marks = np.full(table.length, None, dtype=object)
    marks[again] = True
    text = (
        f'{counted(len(again), "row")} repeat an earlier "{key.name}" with the same "{hours.name}", so they '
        f'are not learnt from. Sum them by "{key.name}" for one row each'
    )
    if project := _project_column(table):
        text += f', or by "{project.name}" for projects'
    message = Message(
        Severity.WARNING, f"{text} (--roll-up COLUMN).", key.address(again[0]), key.name, int(again[0])
    )
    return replace(
        table, columns=(*table.columns, RawColumn(LEFT_OUT, marks)), messages=(*table.messages, message)
    )
