"""Finds a log's columns by the headings that trackers and timesheets give them."""

import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from effortdesk.arrays import Indices
from effortdesk.history.columns import Role
from effortdesk.history.units import EFFORT_UNITS
from effortdesk.sheets.recipe import Recipe
from effortdesk.sheets.table import RawColumn, Table

# Patterns for a heading's words, the best first.
PROJECT_CODE = r"project (key|code|id|no|number)|projekt ?(schlussel|nummer|nr)"
_PROJECT = (
    r"project (name|title)|projekt ?(name|bezeichnung|titel)|nom du projet|"
    r"nombre del proyecto|nome (del |do )?pro[gj]et+o|projectnaam",
    r"(team )?(project|projekt|projet|proyecto|progetto|projeto)|job|engagement",
    PROJECT_CODE,
    r"area path|projects|job (name|code|no|number)|wbs element|psp element|affaire",
)
_GROUPS = r".*epic.*|parent summary|fix versions?.*|area path|iteration path|components?.*|labels|tags|client"
SPENT = (
    r"time ?spent|spent time|benotigte zeit|temps consacre|tiempo (trabajado|empleado)"
    r"|tempo (impiegato|gasto)"
)
HOURS = (
    rf"({SPENT})( \w+)?|completed work",
    r"((actual|logged|worked|total) )?(hours|hrs|stunden|heures|horas|ore|uren|godziny|timmar)( (actual"
    r"|logged|worked))?",
    r"(duration|time|dauer|duree|zeit) (decimal|h|hours|minutes|seconds)|(time|effort) (logged|worked|hours)"
    r"|effort|aufwand.*|minutes|seconds|duration|dauer|duree|actual time",
)
_RUNNING_WORDS = {"to", "date", "so", "far", "cumulative", "kumuliert", "running"}
_NUMBERED = r" ?(key|id|number|no|nr)"
ISSUE_KEY = rf"issue{_NUMBERED}|vorgangsschlussel|cle de ticket|clave de incidencia"
KEY = (rf"{ISSUE_KEY}|(task|ticket|item|work item){_NUMBERED}", r"key|id")
WORK_DATE = (
    r"((work|spent|entry|log|activity|timesheet|booking|posting|report|reporting) )?(date|day)( worked)?"
    r"|(buchungs|leistungs)?datum|fecha|data|jour|week( \w+)?|month|period|monat|woche|mois|semaine",
)
CREATED = (r"(date )?created( date| on| at)?|erstellt|creation|creada|opened",)
RESOLVED = (
    r"(date )?(resolved|closed|completed|done)( date| on| at)?|resolution ?date"
    r"|erledigt|resolue|resuelta",
)
_STATUS = (r"status category", r"((issue|task|project) )?(status|state)( code)?|etat|statut|estado|stato")
POINTS = (r"(custom field )?story points?( estimate)?",)
ESTIMATE = (
    r"(issue |time)?original ?estimate|(hours |time )?estimated?( hours| time)?|ursprungliche schatzung",
)
ISSUE_TYPE = (r"issue type|vorgangstyp|type de ticket|tipo de incidencia",)
SUBTASK = re.compile(r"^(sub|unter|sous)|sub-?task", re.IGNORECASE)
PERSON = (
    r"(person|personnel|employee|user|(team |staff )?member|author|worker|consultant)( ?name| id| no)?"
    r"|(full|first|last) name|mitarbeiter(in)?|collaborateur|empleado|medewerker"
)
ENTRY = (PERSON, r"task|activity|phase|resource|role|aufgabe|tatigkeit|tache|tarea|attivita|taak")
_APPROVAL = re.compile("approv|submit|invoic|billed|genehm|freigeg|abgerechnet|valid", re.IGNORECASE)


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


def entry_column(table: Table) -> RawColumn | None:
    """The column that tells a project's rows apart by person, task or phase."""
    return headed(table, *ENTRY)


def recurs(raw: RawColumn, share: float = 0.6) -> bool:
    names = {str(name).casefold().strip() for name in raw.cells.distinct}
    return bool(len(names) <= share * (raw.cells.codes >= 0).sum())


def hours_column(table: Table, recipe: Recipe) -> RawColumn | None:
    def is_work(raw: RawColumn) -> bool:
        h = raw.heading
        is_time = h.says("effort") or h.unit in (*EFFORT_UNITS, "days")
        return is_time and set(h.rest("effort", "actual", "total", "project")) <= _RUNNING_WORDS

    chosen = (table.find(choice.name) for choice in recipe.columns if choice.role is Role.EFFORT)
    hours = next(chosen, None) or headed(table, HOURS[0]) or headed(table, SPENT, sums=True)
    work = list(filter(is_work, table.columns))
    hours = (
        hours or headed(table, HOURS[1]) or next((r for r in work if r.heading.unit in EFFORT_UNITS), None)
    )
    return hours or headed(table, HOURS[2]) or next(iter(work), None)


def status_column(table: Table) -> RawColumn | None:
    """A time entry's own status, such as Approved or Invoiced, says nothing of its project."""
    status = first_filled(table, _STATUS)
    if status is None or headed(table, *KEY[:1], *CREATED) or status.heading.says("project"):
        return status
    return None if any(_APPROVAL.search(str(cell)) for cell in status.cells.distinct[:50]) else status


def first_filled(table: Table, patterns: tuple[str, ...]) -> RawColumn | None:
    """Trackers export fields that nobody uses, such as a second kind of story points."""
    while (raw := headed(table, *patterns)) and not len(raw.cells.distinct):
        table = replace(table, columns=tuple(other for other in table.columns if other is not raw))
    return raw


def project_column(table: Table) -> RawColumn | None:
    found = [raw for pattern in _PROJECT if (raw := headed(table, pattern)) and len(raw.cells.distinct)]
    return next((raw for raw in found if len(raw.cells.distinct) > 1), found[0] if found else None)


def other_groupings(table: Table) -> list[str]:
    """Columns that could tell projects apart where a tracker keeps them all in one, such as the epic."""
    columns = (raw for raw in table.columns if re.fullmatch(_GROUPS, raw.heading.words))
    return [raw.name for raw in columns if len(raw.cells.distinct) > 1]
