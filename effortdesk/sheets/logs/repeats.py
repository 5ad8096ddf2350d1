"""Rows that repeat a task or a project."""

from dataclasses import replace

import numpy as np
import pandas as pd

from effortdesk.arrays import Indices
from effortdesk.errors import Message, Severity
from effortdesk.sheets.descriptions import LEFT_OUT
from effortdesk.sheets.logs.fields import HOURS, KEY, PERSON, WORK_DATE, headed, project_column, recurs
from effortdesk.sheets.table import RawColumn, Table
from effortdesk.wording import counted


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


def doubt_about_rows(table: Table) -> Message | None:
    """For a table that is not rolled up, though its rows may be sprints or tasks of a few projects."""
    project, part = (
        project_column(table),
        headed(table, KEY[0], r"sprint|iteration|milestone|task", PERSON),
    )
    if not project or not part or not recurs(project):
        return None
    text = (
        f'Each row is learnt from as a project, though "{project.name}" has only '
        f"{counted(len(project.cells.distinct), 'name')} in {counted(table.length, 'row')}. To estimate "
        f'whole projects, sum the rows (--roll-up "{project.name}").'
    )
    return Message(Severity.WARNING, text, project.address(0), project.name)


def with_repeats_left_out(table: Table) -> Table:
    """A table of tasks that is not rolled up, with each task learnt from only once."""
    key, hours = headed(table, KEY[0]), headed(table, *HOURS)
    if not key or not hours or table.find(LEFT_OUT):
        return table
    again = repeated_items(key, hours, headed(table, *WORK_DATE))
    if not len(again):
        return table
    marks = np.full(table.length, None, dtype=object)
    marks[again] = True
    text = (
        f'{counted(len(again), "row")} repeat an earlier "{key.name}" with the same "{hours.name}", so they '
        f'are not learnt from. Sum them by "{key.name}" for one row each'
    )
    if project := project_column(table):
        text += f', or by "{project.name}" for projects'
    message = Message(
        Severity.WARNING, f"{text} (--roll-up COLUMN).", key.address(again[0]), key.name, int(again[0])
    )
    return replace(
        table, columns=(*table.columns, RawColumn(LEFT_OUT, marks)), messages=(*table.messages, message)
    )
