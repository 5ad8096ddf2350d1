"""Sums a log's rows to projects, and finds the projects that are not finished."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from effortdesk.arrays import Floats, Indices, Mask
from effortdesk.errors import EffortDeskError, Message, Severity
from effortdesk.history.amounts import conversion
from effortdesk.history.columns import Column, Kind, Role
from effortdesk.history.headings import standard_effort_unit
from effortdesk.history.kinds import describe
from effortdesk.history.parsing import parse_value
from effortdesk.history.statuses import finished_statuses, is_cancelled, means_finished
from effortdesk.history.units import DAYS_PER_MONTH
from effortdesk.progress import Monitor, Step
from effortdesk.sheets.logs import (
    ISSUE_TYPE,
    SUBTASK,
    Log,
    headed,
    other_groupings,
    repeated_items,
    rows_where,
)
from effortdesk.sheets.recipe import Answer, Question, Recipe
from effortdesk.sheets.table import RawColumn, Table, distinct_names
from effortdesk.sheets.values import Reader
from effortdesk.wording import counted, recorded

STATUS = "Status"
# A finished project keeps a few ideas that nobody took up, and the odd ticket that nobody closed.
_OPEN_HOURS, _OPEN_ITEMS = 0.05, 0.3
_RECENT_DAYS, _LONG_LOG_DAYS = 14, 180
_STEPS = 6
_GROWS = "It is known only afterwards: it includes scope that was added after the start."


def roll_up(table: Table, log: Log, recipe: Recipe, monitor: Monitor) -> tuple[Table, list[Question]]:
    """A table with a row for each project, whose first column is their names."""
    roller = _Roller(table, log, recipe, monitor)
    return roller.rolled_up(), roller.questions


def _settled(
    name: str, values: Any, kind: Kind, role: Role, reason: str, unit: str | None = None
) -> RawColumn:
    return RawColumn(name, values, declared=Column(name, kind, role, unit, reason=reason), settled=True)


class _Roller:
    def __init__(self, table: Table, log: Log, recipe: Recipe, monitor: Monitor) -> None:
        self.table, self.log, self.recipe, self.monitor = table, log, recipe, monitor
        self.reader = Reader(table, recipe, monitor)
        self.messages, self.questions = list(table.messages), list[Question]()
        self._step(0)
        self.project, self.names = self._projects()
        self.count = len(self.names)
        self.is_item = self.project >= 0
        if log.key:
            codes = log.key.cells.codes
            again = pd.Series(codes * (self.count + 1) + self.project).duplicated().to_numpy()
            self.is_item &= ~again | (codes < 0)

    def _step(self, done: int) -> None:
        self.monitor.step(Step("Rolling up", done, _STEPS))

    def _say(self, text: str, severity: Severity = Severity.INFO, cell: str | None = None) -> None:
        self.messages.append(Message(severity, text, cell))

    def _read(self, raw: RawColumn, column: Column) -> Any:
        reading = self.reader.read(raw, column)
        self.messages += [
            replace(message, column=None, row=None)
            for message in reading.messages()
            if message.severity is not Severity.INFO or raw is self.log.hours
        ]
        self.questions += [reading.question] if reading.question else []
        return reading.values

    def _projects(self) -> tuple[Indices, list[str]]:
        """Each row's project (-1 for none), and the projects' names."""
        raw = self.log.project
        codes, distinct = pd.factorize(self._read(raw, Column(raw.name, Kind.CATEGORY)))
        names = list(distinct)
        if not names:
            raise EffortDeskError(
                f'"{raw.name}" is empty in {self.table.name}. Choose the column of projects '
                "(--roll-up COLUMN)."
            )
        client = headed(self.table, "client( name)?")
        if client and client is not raw and self.log.kind == "Harvest export":
            # Harvest lets two clients each have a project called "Website".
            clients = self._read(client, Column(client.name, Kind.CATEGORY)).fillna("")
            pairs = pd.DataFrame({"project": codes, "client": clients})[codes >= 0]
            firsts = pairs.drop_duplicates()
            shared = firsts["project"].duplicated(keep=False)
            names = [
                names[p] + f" ({c})" * s
                for p, c, s in zip(firsts["project"], firsts["client"], shared, strict=True)
            ]
            codes[codes >= 0] = pairs.groupby(["project", "client"], sort=False).ngroup()
        if parent := headed(self.table, "parent( id| key)?"):
            if raw.heading.words.startswith("parent"):  # A sub-task's parent is a story, and not the epic.
                codes[self._subtasks()] = -1
            for key in filter(None, (self.log.key, headed(self.table, "issue id"))):
                known = dict(zip(np.asarray(key.values)[codes >= 0], codes[codes >= 0], strict=True))
                codes[codes < 0] = [
                    known.get(cell, -1) if cell else -1 for cell in np.asarray(parent.values)[codes < 0]
                ]
            codes[codes >= 0], kept = pd.factorize(codes[codes >= 0])
            names = [names[k] for k in kept]
        groupings = other_groupings(self.table) if len(names) == 1 and not self.recipe.roll_up_by else []
        if groupings:
            answers = tuple(
                Answer(name, replace(self.recipe, roll_up=True, roll_up_by=name), f'--roll-up "{name}"')
                for name in (raw.name, *groupings)
            )
            text = f'Every row has the same "{raw.name}". Which column tells your projects apart?'
            self.questions.append(Question(text, answers))
        return codes, names

    def _subtasks(self) -> Indices:
        return rows_where(headed(self.table, *ISSUE_TYPE), lambda text: bool(SUBTASK.search(text)))

    def _sum(self, values: Any, rows: Mask | None = None) -> Floats:
        rows = self.project >= 0 if rows is None else rows
        amounts = np.nan_to_num(np.broadcast_to(values, rows.shape)[rows].astype(float))
        return np.bincount(self.project[rows], amounts, self.count).astype(float).round(9)

    def _work(self, raw: RawColumn, unit: str) -> Floats:
        """A column of work in that unit."""
        written = describe(raw.name, raw.cells, Kind.NUMBER).unit
        if self.log.kind == "Jira export" and not raw.heading.unit:
            plain = self.reader.read(raw, Column(raw.name, Kind.NUMBER)).values
            # Jira logs whole minutes as seconds, so small numbers have been turned into hours already.
            written = "seconds" if (plain >= 600).any() else "hours"
        written = standard_effort_unit(written or self.recipe.effort_unit) or unit
        factor = conversion(written, unit, self.recipe.work_time(self.table.work_time))
        if written in ("seconds", "minutes") and raw is self.log.hours:
            self._say(f'"{raw.name}" is in {written}, and is turned into {unit}.')
        values: Floats = self._read(raw, Column(raw.name, Kind.NUMBER, unit=written)) * (factor or 1.0)
        return values

    def _hours(self, unit: str) -> Floats:
        log, hours = self.log, self._work(self.log.hours, unit)
        if log.includes_subtasks and len(subtasks := self._subtasks()):
            hours[subtasks] = 0
            self._say(
                f'Sub-tasks are not added: their time is in their parents\' "{log.hours.name}" already.'
            )
        if (
            log.key
            and log.kind != "Tempo export"
            and len(again := repeated_items(log.key, log.hours, log.work_date))
        ):
            hours[again] = 0
            text = f'{counted(len(again), "row")} repeat an earlier "{log.key.name}", and count once.'
            self._say(text, cell=log.key.address(again[0]))
        if (lost := (self.project < 0) & (hours > 0)).any():
            text = f'Skipped {counted(int(lost.sum()), "row")} with no "{log.project.name}", '
            text += (
                f"holding {recorded(hours[lost].sum())} {unit}. Fill it in where they belong to a project."
            )
            self._say(text, Severity.WARNING, log.project.address(int(lost.argmax())))
        return hours

    def _days(self, raw: RawColumn | None) -> Floats:
        """A column of dates as days since 1970."""
        if raw is None or (raw is self.log.work_date and self.reader.kind(raw) is not Kind.DATE):
            return np.full(self.table.length, np.nan)
        days: Floats = (
            self._read(raw, Column(raw.name, Kind.DATE)) - np.datetime64(0, "D")
        ) / np.timedelta64(1, "D")
        return days

    def _extreme(self, pick: np.ufunc, days: Floats) -> Floats:
        extremes = np.full(self.count + 1, np.nan)
        pick.at(extremes, self.project, days)
        return extremes[:-1]

    def rolled_up(self) -> Table:
        log, recipe = self.log, self.recipe
        unit = standard_effort_unit(recipe.effort_unit)
        unit = "hours" if unit in (None, "seconds", "minutes") else str(unit)
        self._step(1)
        hours = self._hours(unit)
        self._step(2)
        worked, created, resolved = map(self._days, (log.work_date, log.created, log.resolved))
        first = self._extreme(np.fmin, np.fmin(worked, np.fmin(created, resolved)))
        last = self._extreme(np.fmax, np.fmax(worked, np.fmax(created, resolved)))
        self._step(3)
        carried = self._carried()
        self._step(4)
        chosen = any(choice.role is Role.EFFORT and self.table.find(choice.name) for choice in recipe.columns)
        name = log.project.name if recipe.roll_up_by else "Project"
        effort = log.hours.name if chosen else f"Effort ({unit})"
        columns = [
            _settled(
                name, np.array(self.names, dtype=object), Kind.TEXT, Role.NAME, "The log is summed by it."
            ),
            *carried,
            _settled(
                effort,
                self._sum(hours),
                Kind.NUMBER,
                Role.EFFORT,
                f'It is the sum of "{log.hours.name}".',
                unit,
            ),
            *self._scope(created, first, unit, {raw.name for raw in carried}),
            *self._dates(first, last, bool(np.isfinite(worked).any() or np.isfinite(created).any())),
        ]
        self._step(5)
        status = self._status(hours, resolved, first, last)
        if (status != "Finished").any():
            columns.append(
                _settled(STATUS, status, Kind.CATEGORY, Role.STATUS, "It is worked out from the log.")
            )
        text = f"The {log.kind}'s {counted(self.table.length, 'row')} are rolled up to "
        self._say(
            f'{text}{counted(self.count, "project")}: the sum of "{log.hours.name}" by "{log.project.name}".'
        )
        names = distinct_names(raw.name for raw in columns)
        renamed = tuple(replace(raw, name=name) for raw, name in zip(columns, names, strict=True))
        return replace(self.table, columns=renamed, length=self.count, messages=tuple(self.messages))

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
            if raw in used or _differ(values[sample], values[first[self.project[sample]]]):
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
            points = self._read(log.points, Column(log.points.name, Kind.NUMBER, unit="story points"))
            measures.append(("Story points", points, "story points", Role.SIZE))
        measures.append(("Items" if log.key else "Entries", 1.0, None, Role.INPUT if measures else Role.SIZE))
        if log.estimate and log.estimate.name not in carried:
            measures.append(("Estimates", self._work(log.estimate, unit), unit, Role.OWN_ESTIMATE))
        early = self.is_item & (created <= np.append(first, np.nan)[self.project] + self.recipe.start_days)
        reason = f"It counts the items created in a project's first {counted(self.recipe.start_days, 'day')}."
        columns = []
        for name, values, measure, role in measures:
            for rows, title, its_role, why in (
                (early, " at start", role, reason),
                (self.is_item, " at end", Role.AFTERWARDS, _GROWS),
            ):
                if (sums := self._sum(values, rows)).any():
                    columns.append(
                        _settled(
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
            _settled("Last date", ends, Kind.DATE, Role.AFTERWARDS, reason),
        ]
        if spans_the_work:
            columns.append(RawColumn("Duration (months)", ((last - first + 1) / DAYS_PER_MONTH).round(2)))
        return columns

    def _status(self, hours: Floats, resolved: Floats, first: Floats, last: Floats) -> np.ndarray:
        log, status = self.log, np.full(self.count, "Finished", dtype=object)
        is_open, cancelled = np.isnan(resolved) & (log.resolved is not None), np.zeros(len(hours), dtype=bool)
        if log.status:
            labels, codes = [str(cell) for cell in log.status.cells.distinct], log.status.cells.codes
            done = set(finished_statuses(labels, self.recipe.finished))
            cancelled = np.array([*map(is_cancelled, labels), False])[codes]
            unknown = np.array([*(means_finished(text) is None for text in labels), True])[codes]
            by_word = np.array([*(text not in done for text in labels), False])[codes]
            # A team's own word for done is told by the date of resolution, where there is one.
            by_date = unknown & (log.resolved is not None and not self.recipe.finished)
            is_open = np.where(by_date, is_open, by_word)
        cancelled[rows_where(headed(self.table, "resolution|losung"), is_cancelled)] = True
        is_open &= ~cancelled
        items, total = self._sum(1, self.is_item), self._sum(hours)
        running = self._sum(hours * is_open) > _OPEN_HOURS * total
        running |= self._sum(is_open, self.is_item) > _OPEN_ITEMS * items
        if running.any():
            self._say(
                f"A project counts as running if over {_OPEN_ITEMS:.0%} of its items are open, or open "
                f"items hold over {_OPEN_HOURS:.0%} of its hours."
            )
        status[running | self._after_cut_off(first, last)] = "Running"
        status[self._sum(cancelled, self.is_item) > items / 2] = "Cancelled"
        return status

    def _after_cut_off(self, first: Floats, last: Floats) -> Mask:
        if self.recipe.cut_off:
            day = parse_value(
                self.recipe.cut_off, Column("The cut-off", Kind.DATE), day_first=self.recipe.day_first
            )
            if np.isnan(last).all():
                self._say("The cut-off date is not used, because the log has no dates.", Severity.WARNING)
            return last > (day - pd.Timestamp(0)).days if isinstance(day, pd.Timestamp) else last > np.inf
        if self.log.status or self.log.resolved or np.isnan(last).all():
            return last > np.inf
        end = np.nanmax(last)
        recent = last > end - _RECENT_DAYS
        if end - np.nanmin(first) < _LONG_LOG_DAYS or recent.mean() > 0.5:
            self._say(
                "The log does not show which projects are still running. If some are, give a cut-off date "
                "(--cut-off)."
            )
            return last > np.inf
        self._say(
            f"Projects with time in the log's last {_RECENT_DAYS} days count as running. To change that, "
            "give a cut-off date (--cut-off)."
        )
        return recent


def _differ(these: np.ndarray, those: np.ndarray) -> bool:
    codes = pd.factorize(np.concatenate([these, those]))[0]
    return bool((codes[: len(these)] != codes[len(these) :]).any())
