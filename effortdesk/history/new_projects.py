"""Parses projects that are to be estimated, by the columns of a history."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from effortdesk.errors import EffortDeskError
from effortdesk.history import words
from effortdesk.history.cells import Cells, marks_shown, orders_shown, parse_cells
from effortdesk.history.columns import FEATURE_ROLES, Column, Kind, Role
from effortdesk.history.parsing import MISSING_CODES, Notation, amounts_in, label
from effortdesk.history.ratings import nearest_level
from effortdesk.history.table import History


def new_project_columns(history: History) -> list[Column]:
    """What can be said of a project that has not started: its inputs, name and date."""
    return [c for c in history.columns if c.role in FEATURE_ROLES or c.role in (Role.NAME, Role.DATE)]


def for_new_projects(column: Column, history: History) -> tuple[Column, list[str]]:
    """The column as a table of new projects is parsed by, and the spellings of its categories.

    A mark such as -1 may be absent from the history by chance, so it is unknown unless it can be a value.
    """
    known, levels, codes = history.frame[column.name], [], MISSING_CODES
    if column.kind is Kind.CATEGORY:
        levels = [level for level in known.unique() if isinstance(level, str)]
        codes = () if "-1" in levels else MISSING_CODES
    elif column.kind is Kind.NUMBER and (known.to_numpy() < 0).any():
        codes = ()
    return replace(column, missing_codes=(*column.missing_codes, *codes)), levels


def parse_projects(frame: pd.DataFrame, history: History) -> pd.DataFrame:
    """New projects in the history's types, for those of its features, name and date that the frame has.

    Headings match ignoring case and spaces. The rows and the index stay as they are.
    """
    headings = [str(heading) for heading in frame.columns]
    loose = {words.folded(heading): place for place, heading in reversed(list(enumerate(headings)))}
    parsed = {}
    for column in new_project_columns(history):
        place = (
            headings.index(column.name) if column.name in headings else loose.get(words.folded(column.name))
        )
        if place is not None:
            parsed[column.name] = _new_values(Cells.of(frame.iloc[:, place]), column, history)
    return pd.DataFrame(parsed, index=frame.index)


def _new_values(cells: Cells, column: Column, history: History) -> Any:
    column, levels = for_new_projects(column, history)
    notation = Notation(work_time=history.work_time)
    if column.kind is Kind.NUMBER and not cells.numeric:
        marks = marks_shown(part for cell in cells.distinct for part in amounts_in(cell))
        notation = replace(notation, decimal=marks.pop()) if len(marks) == 1 else notation
    elif column.kind is Kind.DATE and len(orders := orders_shown(cells.distinct)) == 1:
        notation = replace(notation, day_first=orders.pop())
    elif column.kind is Kind.RATING:
        texts = ((cell, nearest_level(label(cell), column.levels)) for cell in cells.distinct)
        cells = Cells(cells.codes, np.array([level or cell for cell, level in texts], dtype=object))
    result = parse_cells(cells, column, notation, levels)
    # The kind of a column that never varied is a guess ("n" is no, or nominal), and it taught nothing.
    fewest = 1 if column.kind is Kind.NUMBER else 2
    if result.faults and column.role in FEATURE_ROLES and history.frame[column.name].nunique() >= fewest:
        place, fault = next(iter(result.faults.items()))
        raise EffortDeskError(f"New project {cells.rows_of([place])[0] + 1}, {fault}")
    return result.values
