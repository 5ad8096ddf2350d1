"""Sums a log's rows to projects."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from effortdesk.arrays import Floats
from effortdesk.errors import Severity
from effortdesk.history.columns import Column, Kind, Role
from effortdesk.history.headings import standard_effort_unit
from effortdesk.history.units import DAYS_PER_MONTH
from effortdesk.progress import Monitor, Step
from effortdesk.sheets.logs.fields import entry_column
from effortdesk.sheets.logs.grouping import group_rows
from effortdesk.sheets.logs.reading import LogReader
from effortdesk.sheets.logs.recognising import Log
from effortdesk.sheets.logs.repeats import repeated_items
from effortdesk.sheets.logs.status import statuses
from effortdesk.sheets.recipe import Question, Recipe
from effortdesk.sheets.table import RawColumn, Table, distinct_names, worked_out, worked_out_status
from effortdesk.wording import counted, recorded

_STEPS = 6
_RUNNING_TOTAL = re.compile(r"\b(cumul\w*|kumul\w*|acumul\w*|to date|so far|running total)\b")
_GROWS = "It is known only afterwards: it includes scope that was added after the start."


def roll_up(table: Table, log: Log, recipe: Recipe, monitor: Monitor) -> tuple[Table, list[Question]]:
    """A table with a row for each project, whose first column is their names."""
    roller = _Roller(table, log, recipe, monitor)
    return roller.rolled_up(), roller.source.questions


class _Roller:
    def __init__(self, table: Table, log: Log, recipe: Recipe, monitor: Monitor) -> None:
        self.table, self.log, self.recipe, self.monitor = table, log, recipe, monitor
        self.source = LogReader(table, log, recipe, monitor)
        self._step(0)
        self.groups = group_rows(self.source)
        self.project, self.count = self.groups.project, len(self.groups.names)

    def _step(self, done: int) -> None:
        self.monitor.step(Step("Rolling up", done, _STEPS))

    def _hours(self, unit: str) -> Floats:
        log, hours = self.log, self.source.work(self.log.hours, unit)
        if log.includes_subtasks and len(subtasks := self.source.subtasks()):
            hours[subtasks] = 0
            self.source.say(
                f'Sub-tasks are not added: their time is in their parents\' "{log.hours.name}" already.'
            )
        if (
            log.key
            and log.kind != "Tempo export"
            and len(again := repeated_items(log.key, log.hours, log.work_date))
        ):
            hours[again] = 0
            text = f'{counted(len(again), "row")} repeat an earlier "{log.key.name}", and count once.'
            self.source.say(text, cell=log.key.address(again[0]))
        if (lost := (self.project < 0) & (hours > 0)).any():
            text = f'Skipped {counted(int(lost.sum()), "row")} with no "{log.project.name}", '
            text += (
                f"holding {recorded(hours[lost].sum())} {unit}. Fill it in where they belong to a project."
            )
            self.source.say(text, Severity.WARNING, log.project.address(int(lost.argmax())))
        return self._without_repeated_totals(hours)

    def _without_repeated_totals(self, hours: Floats) -> Floats:
        """Status reports give the hours so far, and a list of team members repeats the project's total."""
        log, groups = self.log, self.groups
        if log.key:
            return hours
        if log.work_date and _RUNNING_TOTAL.search(log.hours.heading.words):
            # Each task or person may have a running total of their own.
            parts = entry_column(self.table)
            series = pd.Series(hours).groupby([self.project, parts.cells.codes] if parts else self.project)
            text = "is a running total, so only its highest value counts"
        else:
            most, several = groups.extreme(np.fmax, hours), groups.sum(1) > 1
            if log.work_date or len(set(most[several])) < 3 or (groups.extreme(np.fmin, hours) < most).any():
                return hours
            series = pd.Series(hours).groupby(self.project)
            text = "is the same on all the rows of each project, so it is taken as the total, and counts once"
        self.source.say(f'"{log.hours.name}" {text}.', Severity.WARNING, log.hours.address(0))
        return np.where(series.rank(method="first", ascending=False) == 1, hours, 0)

    def rolled_up(self) -> Table:
        log, recipe = self.log, self.recipe
        unit = standard_effort_unit(recipe.effort_unit or log.hours.heading.unit)
        unit = "hours" if unit in (None, "seconds", "minutes") else str(unit)
        self._step(1)
        hours = self._hours(unit)
        self._step(2)
        worked, created, resolved = map(self.source.days, (log.work_date, log.created, log.resolved))
        first = self.groups.extreme(np.fmin, np.fmin(worked, np.fmin(created, resolved)))
        last = self.groups.extreme(np.fmax, np.fmax(worked, np.fmax(created, resolved)))
        self._step(3)
        carried = self._carried()
        self._step(4)
        chosen = any(choice.role is Role.EFFORT and self.table.find(choice.name) for choice in recipe.columns)
        name = log.project.name if recipe.roll_up_by else "Project"
        effort = log.hours.name if chosen else f"Effort ({unit})"
        columns = [
            worked_out(
                name,
                np.array(self.groups.names, dtype=object),
                Kind.TEXT,
                Role.NAME,
                "The log is summed by it.",
            ),
            *carried,
            worked_out(
                effort,
                self.groups.sum(hours),
                Kind.NUMBER,
                Role.EFFORT,
                f'It is the sum of "{log.hours.name}".',
                unit,
            ),
            *self._scope(created, first, unit, {raw.name for raw in carried}),
            *self._dates(first, last, bool(np.isfinite(worked).any() or np.isfinite(created).any())),
        ]
        self._step(5)
        columns += worked_out_status(
            statuses(self.source, self.groups, hours, resolved, first, last), "the log"
        )
        text = f"The {log.kind}'s {counted(self.table.length, 'row')} are rolled up to "
        self.source.say(
            f'{text}{counted(self.count, "project")}: the sum of "{log.hours.name}" by "{log.project.name}".'
        )
        names = distinct_names(raw.name for raw in columns)
        renamed = tuple(replace(raw, name=name) for raw, name in zip(columns, names, strict=True))
        return replace(self.table, columns=renamed, length=self.count, messages=tuple(self.source.messages))

    def _carried(self) -> list[RawColumn]:
        """The columns that have one value throughout each project, and so describe the project."""
        log, rows = self.log, np.flatnonzero(self.project >= 0)
        first = np.zeros(self.count, dtype=np.intp)
        first[self.project[rows][::-1]] = rows[::-1]
        used = [log.project, log.hours, log.key, log.work_date, log.created, log.resolved, log.status]
        if log.key and log.key is not log.project:
            used += [log.points, log.estimate]
        sample, carried = rows[:: len(rows) // 500 + 1], []
        for raw in self.table.columns:
            self.monitor.check()
            values = np.asarray(raw.values, dtype=object)
            if (
                raw in used
                or raw.heading.words == "status"
                or _differ(values[sample], values[first[self.project[sample]]])
            ):
                continue
            codes = raw.cells.codes
            is_alias = len(raw.cells.distinct) == self.count and raw.heading.says("project")
            if (
                len(raw.cells.distinct) > 1
                and not is_alias
                and (codes[rows] == codes[first[self.project[rows]]]).all()
            ):
                carried.append(raw.take(first))
        return carried

    def _scope(self, created: Floats, first: Floats, unit: str, carried: set[str]) -> list[RawColumn]:
        """Counts and sums over items: those that existed at the start, which are inputs, and all of them."""
        log = self.log
        if log.key is log.project:
            return []
        measures: list[tuple[str, Any, str | None, Role]] = []
        if log.points and log.points.name not in carried:
            points = self.source.read(log.points, Column(log.points.name, Kind.NUMBER, unit="story points"))
            measures.append(("Story points", points, "story points", Role.SIZE))
        measures.append(("Items" if log.key else "Entries", 1.0, None, Role.INPUT if measures else Role.SIZE))
        if log.estimate and log.estimate.name not in carried:
            measures.append(("Estimates", self.source.work(log.estimate, unit), unit, Role.OWN_ESTIMATE))
        early = self.groups.is_item & (
            created <= np.append(first, np.nan)[self.project] + self.recipe.start_days
        )
        reason = f"It counts the items created in a project's first {counted(self.recipe.start_days, 'day')}."
        columns = []
        for name, values, measure, role in measures:
            for rows, title, its_role, why in (
                (early, " at start", role, reason),
                (self.groups.is_item, " at end", Role.AFTERWARDS, _GROWS),
            ):
                if (sums := self.groups.sum(values, rows)).any():
                    columns.append(
                        worked_out(
                            name + title,
                            np.where(sums > 0, sums, np.nan),
                            Kind.NUMBER,
                            its_role,
                            why,
                            measure,
                        )
                    )
        return columns

    def _dates(self, first: Floats, last: Floats, spans_the_work: bool) -> list[RawColumn]:
        if np.isnan(first).all():
            return []
        starts, ends = (pd.Series(pd.to_datetime(days, unit="D")) for days in (first, last))
        reason = "It is known only afterwards: it says when the project ended."
        columns = [
            RawColumn("First date", starts),
            worked_out("Last date", ends, Kind.DATE, Role.AFTERWARDS, reason),
        ]
        if spans_the_work:
            columns.append(RawColumn("Duration (months)", ((last - first + 1) / DAYS_PER_MONTH).round(2)))
        return columns


def _differ(these: np.ndarray, those: np.ndarray) -> bool:
    codes = pd.factorize(np.concatenate([these, those]))[0]
    return bool((codes[: len(these)] != codes[len(these) :]).any())
