"""Adds up an effort that a sheet gives only in parts: by phase, by supplier or by year."""

import re
from dataclasses import replace

import numpy as np

from effortdesk.errors import Message, Severity
from effortdesk.history.columns import Kind, Role
from effortdesk.history.headings import Heading, standard_effort_unit
from effortdesk.history.kinds import describe
from effortdesk.history.units import EFFORT_UNITS
from effortdesk.history.words import quoted
from effortdesk.progress import Monitor
from effortdesk.sheets.recipe import Question, Recipe
from effortdesk.sheets.table import RawColumn, Table, worked_out
from effortdesk.sheets.values import Reader
from effortdesk.wording import listed

# Parts of two different kinds, such as phases and years, overlap.
_KINDS_OF_PART = (
    r"(requirements?|spec\w*|analys\w+|discovery|design|u[xi]|architecture|build|dev|develop\w+|coding"
    r"|programming|implementation|front ?end|back ?end|engineering|test\w*|qa|uat|integration|deploy\w*"
    r"|rollout|documentation|training|pm|management|mgmt|ba|other|konzept\w*|entwicklung|umsetzung|conception"
    r"|realisation|recette|desarrollo|pruebas|diseno|sviluppo|ontwerp|bouw|and| )+",
    r"(intern\w*|extern\w*|in house|own|staff|employees?|(sub)?contractors?|vendor|supplier"
    r"|(on|off|near)shore|onsite| )+",
    r"(non )?billable",
    r"((fy|q|h) )?(\d{1,4} ?)+|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*( \d+)?",
)
_SUMS = {Role.EFFORT: "Total effort", Role.OWN_ESTIMATE: "Total estimate"}


def names_a_part(heading: Heading) -> bool:
    """Whether it is nothing but a phase, a trade, a supplier or a period."""
    return any(re.fullmatch(kind, heading.words) for kind in _KINDS_OF_PART)


def with_parts_summed(table: Table, recipe: Recipe, monitor: Monitor) -> tuple[Table, list[Question]]:
    """The table with a column for the whole effort or estimate, where it has only their parts."""
    reader, questions = Reader(table, recipe, monitor), list[Question]()
    for role, name in _SUMS.items():
        chosen = any(choice.role is role and choice.name != name for choice in recipe.columns)
        parts = [] if chosen or role in recipe.without else _parts(table, reader, role is Role.OWN_ESTIMATE)
        columns = [describe(raw.name, raw.cells, Kind.NUMBER) for raw in parts]
        units = {standard_effort_unit(column.unit) for column in columns}
        if len(units) != 1 or table.find(name):
            continue
        readings = [reader.read(raw, column) for raw, column in zip(parts, columns, strict=True)]
        values = np.array([reading.values for reading in readings])
        total = np.nansum(values, axis=0)
        if len(parts) > 2 and np.isclose(2 * values, total, rtol=0.01).all(axis=1).any():
            continue  # One of them is the whole.
        total[np.isnan(values).all(axis=0)] = np.nan
        for raw, part in zip(
            parts, values, strict=True
        ):  # A blank or a dash is no work, but "TBD" is unknown.
            marks = [k for k, cell in enumerate(raw.cells.distinct.tolist()) if str(cell).strip("-–— ")]
            total[np.isnan(part) & np.isin(raw.cells.codes, marks)] = np.nan
        names = listed(quoted(raw.name for raw in parts), 12)
        whole = worked_out(name, total.round(9), Kind.NUMBER, role, f"It is the sum of {names}.", units.pop())
        text = f'No column holds the whole, so "{name}" adds up {names}. If they overlap, choose one column.'
        message = Message(Severity.WARNING, text, column=name)
        table = replace(table, columns=(*table.columns, whole), messages=(*table.messages, message))
        questions += filter(None, (reading.question for reading in readings))
    return table, questions


def _parts(table: Table, reader: Reader, planned: bool) -> list[RawColumn]:
    """All the columns of work, if they are parts of one kind."""
    parts, rests = [], []
    for raw in table.columns:
        h = raw.heading
        is_bare = h.says("total", "actual", "planned") and not h.others("total", "actual", "planned")
        is_estimate = "estim" in h.words and not h.unit and not h.says("size", "count", "date", "duration")
        is_work = h.says("effort") or h.unit in EFFORT_UNITS or is_bare or is_estimate
        if (
            is_work
            and h.says("planned") == planned
            and not h.says("ratio", "remaining", "experience", "cost")
        ):
            parts.append(raw)
            rests.append(" ".join(h.rest("effort", "actual", "planned", "project")))
    if len(parts) < 2 or not any(all(re.fullmatch(kind, rest) for rest in rests) for kind in _KINDS_OF_PART):
        return []
    is_distinct = len(set(rests)) == len(rests)
    return parts if is_distinct and all(reader.kind(raw) is Kind.NUMBER for raw in parts) else []
