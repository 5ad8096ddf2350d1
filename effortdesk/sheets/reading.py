"""Reads a history, or projects to estimate, in one call."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

import pandas as pd

from effortdesk.errors import EffortDeskError, Severity, unknown_name
from effortdesk.history.new_projects import for_new_projects, new_project_columns
from effortdesk.history.table import History
from effortdesk.history.words import folded, quoted
from effortdesk.progress import UNWATCHED, Monitor
from effortdesk.sheets.layout import find_table
from effortdesk.sheets.locating import choose_sheet
from effortdesk.sheets.preview import Preview, interpret
from effortdesk.sheets.recipe import Recipe, recipe_from
from effortdesk.sheets.source import read_source
from effortdesk.sheets.table import Table, frame_table
from effortdesk.sheets.values import Reader
from effortdesk.wording import listed

Named = str | Literal[False] | None


def read_history(
    source: str | Path | pd.DataFrame,
    *,
    sheet: str | int | None = None,
    effort: str | None = None,
    size: Named = None,
    duration: Named = None,
    own_estimate: Named = None,
    features: Iterable[str] | None = None,
    categories: Iterable[str] | None = None,
    effort_unit: str | None = None,
    size_unit: str | None = None,
    recipe: Recipe | None = None,
    monitor: Monitor = UNWATCHED,
    **options: Any,
) -> History:
    """The projects in a file or DataFrame. What is not given is detected, and what is ambiguous is refused.

    `name=`, `date=` and `status=` name those columns too, and False says that there is none. `inputs=`,
    `afterwards=` and `ignore=` list columns to overrule. Further keywords are the fields of `Recipe`;
    `roll_up=` may also name the column of projects, and `join=` may be a DataFrame.
    """
    named = {"effort": effort, "size": size, "duration": duration, "own_estimate": own_estimate}
    options |= {
        "features": features,
        "categories": categories,
        "effort_unit": effort_unit,
        "size_unit": size_unit,
    }
    joined = frame_table(options.pop("join")) if isinstance(options.get("join"), pd.DataFrame) else None
    recipe = recipe_from(named | options, recipe)
    if isinstance(source, pd.DataFrame):
        return _accepted(interpret(frame_table(source), recipe, monitor, joined), recipe)
    if not isinstance(source, str | os.PathLike):
        raise EffortDeskError(
            f"A history cannot be read from a {type(source).__name__}. Give a path or a DataFrame."
        )
    sheets = read_source(source, recipe, monitor)
    if isinstance(sheet, int) and 0 <= sheet < len(sheets.sheets):
        sheet = sheets.sheet_names[sheet]
    recipe = recipe if sheet is None else replace(recipe, sheet=str(sheet))
    return _accepted(interpret(sheets, recipe, monitor, joined), recipe)


def _accepted(preview: Preview, recipe: Recipe) -> History:
    """A refresh forgives a choice whose column has gone. Here it is a slip, and could let a leak in."""
    names = [*preview.history.frame.columns, *preview.table.names]
    for choice in recipe.columns:
        if folded(choice.name) not in map(folded, names):
            raise unknown_name("column", choice.name, dict.fromkeys(names))
    return preview.accepted()


def read_projects(
    path: str | Path, history: History, recipe: Recipe | None = None, monitor: Monitor = UNWATCHED
) -> pd.DataFrame:
    """Projects to estimate, parsed like the history: those of its features, name and date that the file has.

    The frame's `attrs["unused"]` lists the file's headings that the history does not have.
    """
    recipe = recipe or Recipe()
    source = read_source(path, recipe, monitor)
    hint = recipe.with_columns(history.features)
    table = find_table(source.name, choose_sheet(source, hint)[0], recipe, monitor)
    _check_projects(table, history)
    reader, parsed = Reader(replace(table, work_time=history.work_time), recipe, monitor), {}
    for column in new_project_columns(history):
        if raw := table.find(column.name):
            column, levels = for_new_projects(column, history)
            reading = reader.read(raw, column, levels)
            for place, fault in reading.parsed.faults.items():
                raise EffortDeskError(f"{source.name}, {raw.address(raw.cells.rows_of([place])[0])}, {fault}")
            if reading.question:
                raise EffortDeskError(f"{source.name}, {reading.question}")
            parsed[column.name] = reading.values
    frame = pd.DataFrame(parsed)
    known = [table.find(column.name) for column in history.columns]
    frame.attrs["unused"] = [raw.name for raw in table.columns if raw not in known]
    return frame


def _check_projects(table: Table, history: History) -> None:
    inputs = [raw.name for raw in map(table.find, history.features) if raw]
    if not inputs:
        raise EffortDeskError(
            f"{table.name} has none of the history's inputs. Head its columns "
            f"{listed(quoted(history.features), 8)}."
        )
    if not table.length:
        raise EffortDeskError(
            f"{table.name} has headings but no projects. Add a row for each project to estimate."
        )
    for message in table.messages:
        if message.severity is Severity.ERROR and message.column in inputs:
            raise EffortDeskError(str(message))
