"""Makes a History from a table: the user's choices first, and detection for the rest."""

from dataclasses import replace

import numpy as np
import pandas as pd

from effortdesk.errors import EffortDeskError, Message, Severity
from effortdesk.history import words
from effortdesk.history.candidates import Candidate
from effortdesk.history.columns import KINDS_OF_ROLE, SINGLE_ROLES, Column, Kind, Role
from effortdesk.history.headings import standard_effort_unit, standard_unit
from effortdesk.history.kinds import describe
from effortdesk.history.roles import assign_roles
from effortdesk.history.table import History
from effortdesk.progress import Monitor, Step
from effortdesk.sheets.descriptions import LEFT_OUT
from effortdesk.sheets.doubts import status_questions, with_duration_unit
from effortdesk.sheets.grid import MOST_PROJECTS
from effortdesk.sheets.recipe import Answer, ColumnChoice, Question, Recipe
from effortdesk.sheets.remarks import remarks
from effortdesk.sheets.table import RawColumn, Table
from effortdesk.sheets.values import Reader, Reading
from effortdesk.wording import fixed

_UNUSED = (Role.IGNORED, Role.AFTERWARDS)
_WORK = (Role.EFFORT, Role.OWN_ESTIMATE)


def build_history(table: Table, recipe: Recipe, monitor: Monitor) -> tuple[History, list[Question]]:
    if table.length > MOST_PROJECTS:
        raise EffortDeskError(
            f"{table.name} has {fixed(table.length)} rows, and a history holds up to {fixed(MOST_PROJECTS)} "
            "projects. If it is a log of tasks or time entries, sum it to projects (--roll-up COLUMN)."
        )
    marks = next((raw for raw in table.columns if raw.name == LEFT_OUT), None)
    table = replace(table, columns=tuple(raw for raw in table.columns if raw is not marks))
    builder = _Builder(table, recipe, monitor)
    readings, questions = builder.readings()
    messages = list(table.messages) + builder.messages
    for reading in readings:
        monitor.check()
        used = reading.column.role not in _UNUSED
        messages += [m if used else replace(m, severity=Severity.INFO) for m in reading.messages()]
        if (question := reading.question) and used:
            questions.append(question)
        elif question:
            text = f"{question.text} It is read as {question.answers[0].label}, and is not used."
            messages.append(Message(Severity.INFO, text, question.cell, question.column))
    frame = pd.DataFrame({r.column.name: r.values for r in readings}, pd.RangeIndex(table.length), copy=False)
    left_out: frozenset[int] = frozenset()
    if marks:
        answers = builder.reader.read(marks, Column(LEFT_OUT, Kind.YES_NO)).values
        left_out = frozenset(np.flatnonzero(answers.to_numpy(bool, na_value=False)).tolist())
    history = History(
        frame, tuple(r.column for r in readings), (), left_out, recipe.work_time(table.work_time)
    )
    history = replace(history, messages=(*messages, *remarks(history, table)))
    if not any(
        raw.settled or builder.choice(raw).unit == "" for raw in table.columns if raw.name == history.duration
    ):
        history = with_duration_unit(history)
    return history, [*questions, *status_questions(history, recipe)]


class _Builder:
    def __init__(self, table: Table, recipe: Recipe, monitor: Monitor) -> None:
        self.table, self.recipe, self.monitor = table, recipe, monitor
        self.reader = Reader(table, recipe, monitor)
        self.messages: list[Message] = []
        self.choices = {
            raw.name: choice
            for choice in recipe.columns
            # A remembered choice for a column that has since gone matters only if the history depends on it.
            if (raw := (table.column if choice.role in SINGLE_ROLES else table.find)(choice.name))
        }
        self.features = None if recipe.features is None else {table.column(n).name for n in recipe.features}
        self.categories = {table.column(name).name for name in recipe.categories or ()}

    def readings(self) -> tuple[list[Reading], list[Question]]:
        first = []
        for done, raw in enumerate(self.table.columns):
            self.monitor.step(Step("Looking at the columns", done, len(self.table.columns)))
            first.append(self.reader.read(raw, self._described(raw)))
        candidates = [Candidate(reading.column, reading.values) for reading in first]
        columns, ties = assign_roles(
            candidates, self._settled(), self.features, self.recipe.without, self.monitor
        )
        effort = next(
            (
                self._finished(r, c, None)
                for r, c in zip(first, columns, strict=True)
                if c.role is Role.EFFORT
            ),
            None,
        )
        readings = []
        for reading, column in zip(first, columns, strict=True):
            column = (
                effort if effort and column.role is Role.EFFORT else self._finished(reading, column, effort)
            )
            same = column.kind is reading.column.kind and column.role in (Role.INPUT, *_UNUSED)
            same &= column.unit == reading.column.unit
            readings.append(
                replace(reading, column=column) if same else self.reader.read(reading.raw, column)
            )
        answers = tuple(
            Answer(name, self.recipe.with_columns([name], role=Role.EFFORT), f'--effort "{name}"')
            for name in ties
        )
        return readings, [Question("Which column holds the actual effort?", answers)] if answers else []

    def choice(self, raw: RawColumn) -> ColumnChoice:
        return self.choices.get(raw.name) or ColumnChoice(raw.name)

    def _described(self, raw: RawColumn) -> Column:
        choice, kind = self.choice(raw), self._kind(raw)
        if raw.declared and raw.declared.kind is kind and (raw.settled or raw.declared.levels):
            column = raw.declared
        else:
            column = describe(raw.name, raw.cells, kind)
        if choice.levels and kind is Kind.RATING:
            column = replace(column, levels=choice.levels)
        return replace(column, name=raw.name, role=Role.INPUT)

    def _kind(self, raw: RawColumn) -> Kind:
        choice, declared = self.choice(raw), raw.declared
        kind = choice.kind or (
            Kind.RATING if choice.levels else Kind.CATEGORY if raw.name in self.categories else None
        )
        if kind is None and declared and (raw.settled or declared.kind is Kind.RATING):
            kind = declared.kind
        if kind is None:
            kind = self.reader.kind(raw)
            if declared and kind in (Kind.NUMBER, Kind.TEXT):
                kind = declared.kind
            elif kind is Kind.YES_NO and self._is_nominal_rating(raw):
                kind = Kind.RATING
        role = choice.role or (Role.INPUT if raw.name in (self.features or ()) else Role.IGNORED)
        if kind in KINDS_OF_ROLE[role]:
            return kind
        if role is Role.INPUT:
            return Kind.CATEGORY
        (needed,) = KINDS_OF_ROLE[role]
        trial = self.reader.read(raw, describe(raw.name, raw.cells, needed))
        if trial.parsed.faults and pd.isna(trial.values).all():
            example = words.quoted([raw.cells.distinct[next(iter(trial.parsed.faults))]])[0]
            raise EffortDeskError(
                f'"{raw.name}" cannot be the {role} column: it holds values such as {example}, not '
                f"{needed}s. "
                f"Choose a column of {needed}s."
            )
        return needed

    def _is_nominal_rating(self, raw: RawColumn) -> bool:
        """Whether a column of nothing but "n" means nominal, as among other ratings, rather than no."""
        if {words.folded(str(cell)) for cell in raw.cells.distinct} - words.UNKNOWN_MARKS != {"n"}:
            return False
        others = (other for other in self.table.columns if self.reader.kind(other) is Kind.RATING)
        return any("n" in map(str.lower, describe(o.name, o.cells, Kind.RATING).levels) for o in others)

    def _settled(self) -> dict[str, tuple[Role, str]]:
        settled = {name: (c.role, "You chose it.") for name, c in self.choices.items() if c.role}
        for raw in self.table.columns:
            if not raw.settled or not raw.declared or raw.name in settled:
                continue
            role, reason = raw.declared.role, raw.declared.reason
            taken = role in SINGLE_ROLES and role in (*self.recipe.without, *(r for r, _ in settled.values()))
            is_input = role in (Role.INPUT, Role.SIZE, Role.OWN_ESTIMATE)
            overruled = self.features is not None and is_input != (raw.name in self.features)
            if not taken and not overruled and self._kind(raw) in KINDS_OF_ROLE[role]:
                settled[raw.name] = role, reason
        return settled

    def _finished(self, reading: Reading, column: Column, effort: Column | None) -> Column:
        """The column with the kind and unit that its role calls for."""
        raw, role, recipe = reading.raw, column.role, self.recipe
        if role is Role.NAME and not raw.settled:
            return replace(column, kind=self.choice(raw).kind or Kind.TEXT, unit=None, missing_codes=())
        if role is Role.STATUS:
            return replace(column, finished=recipe.finished or column.finished)
        if column.kind is not Kind.NUMBER:
            return column
        named = {
            Role.EFFORT: recipe.effort_unit,
            Role.SIZE: recipe.size_unit,
            Role.DURATION: recipe.duration_unit,
        }
        given = named.get(role) if self.choice(raw).unit is None else self.choice(raw).unit
        unit = column.unit if given is None else standard_unit(given)
        if raw.settled and (given is None or unit in ("seconds", "minutes")):  # A log's are hours by now.
            return column
        if role in _WORK:
            unit = standard_effort_unit(unit)
        if given is None and role is Role.OWN_ESTIMATE and unit is None and effort:
            unit = effort.unit
        if given is None and role is Role.SIZE and unit == "LOC" and _in_thousands(reading.values):
            text = f"{raw.name}: these are too few to be lines of code, so they are read as KLOC."
            self.messages.append(Message(Severity.INFO, text, column=raw.name))
            unit = "KLOC"
        return replace(column, unit=unit)


def _in_thousands(lines: np.ndarray) -> bool:
    known = lines[lines > 0]
    return bool(len(known) and np.median(known) < 300 and (known % 1).any())
