"""Parses a log's columns, and gathers what there is to say and to ask about them."""

from dataclasses import replace
from typing import Any

import numpy as np

from effortdesk.arrays import Floats, Indices
from effortdesk.errors import Message, Severity
from effortdesk.history.amounts import conversion
from effortdesk.history.columns import Column, Kind
from effortdesk.history.headings import standard_effort_unit
from effortdesk.history.kinds import describe
from effortdesk.progress import Monitor
from effortdesk.sheets.logs.fields import ISSUE_TYPE, SUBTASK, headed, rows_where
from effortdesk.sheets.logs.recognising import Log
from effortdesk.sheets.recipe import Question, Recipe
from effortdesk.sheets.table import RawColumn, Table
from effortdesk.sheets.values import Reader


class LogReader:
    def __init__(self, table: Table, log: Log, recipe: Recipe, monitor: Monitor) -> None:
        self.table, self.log, self.recipe = table, log, recipe
        self.reader = Reader(table, recipe, monitor)
        self.messages, self.questions = list(table.messages), list[Question]()

    def say(self, text: str, severity: Severity = Severity.INFO, cell: str | None = None) -> None:
        self.messages.append(Message(severity, text, cell))

    def read(self, raw: RawColumn, column: Column) -> Any:
        reading = self.reader.read(raw, column)
        self.messages += [
            replace(message, column=None, row=None)
            for message in reading.messages()
            if message.severity is not Severity.INFO or raw is self.log.hours
        ]
        self.questions += [reading.question] if reading.question else []
        return reading.values

    def work(self, raw: RawColumn, unit: str) -> Floats:
        """A column of work in that unit."""
        written = describe(raw.name, raw.cells, Kind.NUMBER).unit
        if self.log.kind == "Jira export" and not raw.heading.unit:
            plain = self.reader.read(raw, Column(raw.name, Kind.NUMBER)).values
            # Jira logs whole minutes as seconds, so small numbers have been turned into hours already.
            plain = plain[plain > 0]
            in_seconds = len(plain) and (np.median(plain) >= 600 or np.mean(plain % 60 == 0) > 0.9)
            written = "seconds" if in_seconds else "hours"
        written = standard_effort_unit(written or self.recipe.effort_unit) or unit
        factor = conversion(written, unit, self.recipe.work_time(self.table.work_time))
        if written in ("seconds", "minutes") and raw is self.log.hours:
            self.say(f'"{raw.name}" is in {written}, and is turned into {unit}.')
        values: Floats = self.read(raw, Column(raw.name, Kind.NUMBER, unit=written)) * (factor or 1.0)
        return values

    def days(self, raw: RawColumn | None) -> Floats:
        """A column of dates as days since 1970."""
        if raw is None or (raw is self.log.work_date and self.reader.kind(raw) is not Kind.DATE):
            return np.full(self.table.length, np.nan)
        days: Floats = (self.read(raw, Column(raw.name, Kind.DATE)) - np.datetime64(0, "D")) / np.timedelta64(
            1, "D"
        )
        return days

    def subtasks(self) -> Indices:
        return rows_where(headed(self.table, *ISSUE_TYPE), lambda text: bool(SUBTASK.search(text)))
