"""Finds which project each row of a log belongs to."""

import re
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from effortdesk.arrays import Floats, Indices, Mask
from effortdesk.errors import EffortDeskError
from effortdesk.history.columns import Column, Kind
from effortdesk.sheets.logs.fields import PROJECT_CODE, headed, other_groupings
from effortdesk.sheets.logs.reading import LogReader
from effortdesk.sheets.recipe import Answer, Question


@dataclass(frozen=True, eq=False)
class Groups:
    """`project` has each row's place among the `names`, or -1. `is_item` marks each item's first row."""

    project: Indices
    names: list[str]
    is_item: Mask

    def sum(self, values: Any, rows: Mask | None = None) -> Floats:
        rows = self.project >= 0 if rows is None else rows
        amounts = np.nan_to_num(np.broadcast_to(values, rows.shape)[rows].astype(float))
        return np.bincount(self.project[rows], amounts, len(self.names)).astype(float).round(9)

    def extreme(self, pick: np.ufunc, values: Floats) -> Floats:
        extremes = np.full(len(self.names) + 1, np.nan)
        pick.at(extremes, self.project, values)
        return extremes[:-1]


def group_rows(source: LogReader) -> Groups:
    raw, key = source.log.project, source.log.key
    project, distinct = pd.factorize(source.read(raw, Column(raw.name, Kind.CATEGORY)))
    if not len(distinct):
        raise EffortDeskError(
            f'"{raw.name}" is empty in {source.table.name}. Choose the column of projects (--roll-up COLUMN).'
        )
    project, names = _with_parents(source, *_told_apart(source, project, list(distinct)))
    if len(names) == 1 and not source.recipe.roll_up_by:
        _ask_for_another_column(source)
    is_item = project >= 0
    if key:
        again = pd.Series(key.cells.codes * (len(names) + 1) + project).duplicated().to_numpy()
        is_item &= ~again | (key.cells.codes < 0)
    return Groups(project, names, is_item)


def _told_apart(source: LogReader, project: Indices, names: list[str]) -> tuple[Indices, list[str]]:
    """Two clients may each have a project called "Website"."""
    log, is_harvest = source.log, source.log.kind == "Harvest export"
    patterns = ("client( name)?",) if is_harvest else (PROJECT_CODE, "(client|customer|kunde)( name)?")
    raw = headed(source.table, *patterns)
    if raw is None or raw is log.project or re.fullmatch(PROJECT_CODE, log.project.heading.words):
        return project, names
    owners = source.read(raw, Column(raw.name, Kind.CATEGORY))
    pairs = pd.DataFrame({"project": project, "owner": owners.fillna("")})[project >= 0]
    firsts = pairs.drop_duplicates()
    shared = firsts["project"].duplicated(keep=False)
    # Elsewhere a customer may be a field of each ticket, and then most projects have several.
    is_a_field = firsts["project"][shared].nunique() > len(names) / 4 or (firsts["owner"][shared] == "").any()
    if not is_harvest and (source.recipe.roll_up_by or is_a_field):
        return project, names
    if shared.any():
        source.say(f'Projects that share a name are told apart by "{raw.name}".')
    project[project >= 0] = pairs.groupby(["project", "owner"], sort=False).ngroup()
    return project, [
        names[place] + f" ({owner})" * is_shared
        for place, owner, is_shared in zip(firsts["project"], firsts["owner"], shared, strict=True)
    ]


def _with_parents(source: LogReader, project: Indices, names: list[str]) -> tuple[Indices, list[str]]:
    """An item with no project takes its parent's."""
    parent = headed(source.table, "parent( id| key)?")
    if parent is None:
        return project, names
    if source.log.project.heading.words.startswith("parent"):  # A sub-task's is a story, and not the epic.
        project[source.subtasks()] = -1
    for key in filter(None, (source.log.key, headed(source.table, "issue id"))):
        known = dict(zip(np.asarray(key.values)[project >= 0], project[project >= 0], strict=True))
        parents = np.asarray(parent.values)[project < 0]
        project[project < 0] = [known.get(cell, -1) if cell else -1 for cell in parents]
    project[project >= 0], kept = pd.factorize(project[project >= 0])
    return project, [names[k] for k in kept]


def _ask_for_another_column(source: LogReader) -> None:
    own = source.log.project.name
    if others := other_groupings(source.table):
        answers = tuple(
            Answer(name, replace(source.recipe, roll_up=True, roll_up_by=name), f'--roll-up "{name}"')
            for name in (own, *others)
        )
        text = f'Every row has the same "{own}". Which column tells your projects apart?'
        source.questions.append(Question(text, answers))
