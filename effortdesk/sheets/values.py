"""Parses a table's columns, settling the decimal mark and the order of dates for a whole column at a time."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import Any

import numpy as np

from effortdesk.errors import Message, Severity
from effortdesk.history.cells import Parsed, marks_shown, orders_shown, parse_cells
from effortdesk.history.columns import Column, Kind
from effortdesk.history.dates import read_date
from effortdesk.history.kinds import detect_kind
from effortdesk.history.parsing import Notation, amounts_in, is_unknown, label
from effortdesk.history.words import TICKS, folded, is_error, quoted
from effortdesk.progress import Monitor
from effortdesk.sheets.recipe import Answer, Question, Recipe
from effortdesk.sheets.table import RawColumn, Table
from effortdesk.wording import MARKS, counted, listed

_MOST_FAULTS = 20
_EVIDENCE = 2_000


@dataclass(frozen=True, eq=False)
class Reading:
    """One parsed column, and the question that it raises if it could be read in two ways."""

    raw: RawColumn
    column: Column
    parsed: Parsed
    notation: Notation
    question: Question | None = None

    @property
    def values(self) -> Any:
        return self.parsed.values

    def _message(self, severity: Severity, text: str, row: int) -> Message:
        return Message(severity, text, self.raw.address(row), self.column.name, int(row))

    def messages(self) -> list[Message]:
        """What could not be read, and what was converted."""
        cells, faults, name = self.raw.cells, self.parsed.faults, self.column.name
        rows = cells.rows_of(faults).tolist() if faults else []
        messages = [
            self._message(Severity.WARNING, f"{faults[cells.codes[row]]} It is read as unknown.", row)
            for row in rows[:_MOST_FAULTS]
        ]
        if len(rows) > _MOST_FAULTS:
            text = f"{name}: {counted(len(rows) - _MOST_FAULTS, 'more cell')} could not be read either."
            messages.append(self._message(Severity.WARNING, text, rows[_MOST_FAULTS]))
        for severity, text, places in self._conversions():
            if places:
                rows = cells.rows_of(places).tolist()
                examples = listed(quoted(label(cells.distinct[place]) for place in places[:4]), 3)
                where = listed(list(filter(None, map(self.raw.address, rows[:6]))), 6)
                where = (
                    f" ({where}{', and others' if len(rows) > 6 else ''})" if where and len(rows) > 1 else ""
                )
                text = f"{name}: {text.format(examples=examples, cells=counted(len(rows), 'cell'))}{where}."
                messages.append(self._message(severity, text, rows[0]))
        return messages

    def _conversions(self) -> Iterable[tuple[Severity, str, list[int]]]:
        cells, kind, codes = self.raw.cells, self.column.kind, list(map(label, self.column.missing_codes))
        if codes:
            coded = [
                k for k, cell in enumerate(cells.distinct.tolist()) if label(cell).split(".")[0] in codes
            ]
            yield Severity.INFO, "{examples} is read as unknown in {cells}", coded
        if cells.numeric or kind is Kind.TEXT:
            return
        texts = {k: cell for k, cell in enumerate(cells.distinct.tolist()) if isinstance(cell, str)}
        marks = [k for k, text in texts.items() if len(text) < 20 and text.strip() and is_unknown(text, kind)]
        errors = [k for k in marks if is_error(texts[k])]
        yield Severity.WARNING, "the error {examples} is read as unknown in {cells}", errors
        yield Severity.INFO, "{examples} is read as unknown in {cells}", [k for k in marks if k not in errors]
        yield (
            Severity.INFO,
            "merged {examples} with another spelling of the same category",
            list(self.parsed.respelt),
        )
        if kind is Kind.DATE:
            yield from self._date_conversions(texts)
        if kind is Kind.NUMBER and not self.question:
            usual = self.raw.decimal == self.notation.decimal == "."
            grouped = [
                k
                for k, text in texts.items()
                if ("," in text or ("." in text and not usual))
                and any(part.ambiguous for part in amounts_in(text))
            ]
            mark = "point" if self.notation.decimal == "." else "comma"
            yield Severity.INFO, f"the decimal mark is taken to be a {mark} in reading {{examples}}", grouped
        if kind is Kind.NUMBER:
            in_text_file = len(texts) == len(cells.distinct)
            converted = [
                k
                for k, cell in enumerate(cells.distinct.tolist())
                if not isinstance(cell, float | int)
                and not (
                    in_text_file and cell[-1:].isdigit() and cell[:1] in "-0123456789" and ":" not in cell
                )
                and k not in self.parsed.faults
                and amounts_in(cell)
            ]
            yield Severity.INFO, "{cells} such as {examples} turned into plain numbers", converted

    def _date_conversions(self, texts: dict[int, str]) -> Iterable[tuple[Severity, str, list[int]]]:
        written = {k: day for k, text in texts.items() if (day := read_date(text.strip()))}
        order = "day" if self.notation.day_first else "month"
        if not self.question:
            yield (
                Severity.INFO,
                f"the {order} is taken to come first in {{examples}}",
                [k for k, day in written.items() if day.ambiguous],
            )
        # Excel in another locale swaps day and month where it can, and leaves the other dates as text.
        stored = [cell for cell in self.raw.cells.distinct.tolist() if isinstance(cell, date)]
        if (
            len(stored) >= 3
            and all(cell.day <= 12 for cell in stored)
            and all(None in day for day in written.values())
        ):
            text = (
                "only dates such as {examples} are text, so Excel may have swapped day and month in the rest"
            )
            yield Severity.WARNING, text, list(written)


@dataclass(eq=False)
class Reader:
    table: Table
    recipe: Recipe
    monitor: Monitor
    _kinds: dict[str, Kind] = field(default_factory=dict)

    def kind(self, raw: RawColumn) -> Kind:
        if raw.name not in self._kinds:
            self.monitor.check()
            self._kinds[raw.name] = detect_kind(raw.name, raw.cells, codes=self.recipe.categories is None)
        return self._kinds[raw.name]

    def read(self, raw: RawColumn, column: Column, levels: Iterable[str] = ()) -> Reading:
        notation = Notation(work_time=self.recipe.work_time(self.table.work_time))
        question = None
        if column.kind is Kind.NUMBER and not raw.cells.numeric:
            decimal, question = self._decimal(raw)
            notation = replace(notation, decimal=decimal)
        elif column.kind is Kind.DATE:
            day_first, question = self._day_first(raw)
            notation = replace(notation, day_first=day_first)
        parsed = parse_cells(raw.cells, column, notation, levels, self.monitor)
        if column.kind is Kind.YES_NO and not raw.settled and _are_ticks(raw):
            parsed = replace(parsed, values=parsed.values.fillna(False))  # No tick means no.
        return Reading(raw, column, parsed, notation, question)

    def _shown_elsewhere(self, kind: Kind, shown: Callable[[RawColumn], set[Any]]) -> set[Any]:
        columns = (raw for raw in self.table.columns if not raw.cells.numeric and self.kind(raw) is kind)
        return set().union(*map(shown, columns))

    @cached_property
    def _marks_in_table(self) -> set[str]:
        return self._shown_elsewhere(Kind.NUMBER, _marks)

    @cached_property
    def _orders_in_table(self) -> set[bool]:
        return self._shown_elsewhere(Kind.DATE, lambda raw: orders_shown(raw.cells.distinct[:_EVIDENCE]))

    def _decimal(self, raw: RawColumn) -> tuple[str, Question | None]:
        if self.recipe.decimal:
            return self.recipe.decimal, None
        doubtful = (
            (k, part)
            for k, cell in enumerate(raw.cells.distinct.tolist())
            if isinstance(cell, str) and ("." in cell or "," in cell)
            for part in amounts_in(cell)
            if part.ambiguous
        )
        place, part = next(doubtful, (0, None))
        if part is None:
            return ".", None
        mark = self._likely_mark(raw, raw.cells.distinct[place])
        if mark and not _hides_thousands(raw, mark):
            return mark, None
        answers = (
            Answer(
                f"{part.by_point:g} (decimal point)", replace(self.recipe, decimal="."), "--decimal point"
            ),
            Answer(
                f"{part.by_comma:g} (decimal comma)", replace(self.recipe, decimal=","), "--decimal comma"
            ),
        )
        return ".", _ask(raw, place, f"{part.by_point:g} or {part.by_comma:g}", answers)

    def _likely_mark(self, raw: RawColumn, doubtful: str) -> str | None:
        marks = _marks(raw) or self._marks_in_table
        if len(marks) == 1:
            return next(iter(marks))
        if raw.decimal and ("." in doubtful or "," not in marks):
            return raw.decimal
        # A program's own text follows the same marks as typing.
        return MARKS.decimal if raw.rows is None and not marks else None

    def _day_first(self, raw: RawColumn) -> tuple[bool, Question | None]:
        if self.recipe.day_first is not None:
            return self.recipe.day_first, None
        distinct = raw.cells.distinct.tolist()
        dates = ((k, read_date(cell.strip())) for k, cell in enumerate(distinct) if isinstance(cell, str))
        place, day = next(((k, day) for k, day in dates if day and day.ambiguous), (0, None))
        if day is None:
            return orders_shown(distinct[:: len(distinct) // _EVIDENCE + 1]) != {False}, None
        orders = orders_shown(distinct[:: len(distinct) // 20_000 + 1]) or self._orders_in_table
        if len(orders) == 1:
            return next(iter(orders)), None
        first, second = (f"{reading.day} {reading:%B %Y}" for reading in day if reading)
        answers = (
            Answer(f"{first} (day first)", replace(self.recipe, day_first=True), "--dates day-first"),
            Answer(f"{second} (month first)", replace(self.recipe, day_first=False), "--dates month-first"),
        )
        return True, _ask(raw, place, f"{first} or {second}", answers)


def _are_ticks(raw: RawColumn) -> bool:
    return len(raw.cells.distinct) > 0 and all(folded(str(cell)) in TICKS for cell in raw.cells.distinct)


def _marks(raw: RawColumn) -> set[str]:
    texts = [cell for cell in raw.cells.distinct.tolist() if isinstance(cell, str) and not cell.isdigit()]
    return marks_shown(part for text in texts[:: len(texts) // _EVIDENCE + 1] for part in amounts_in(text))


def _hides_thousands(raw: RawColumn, mark: str) -> bool:
    """Whether the mark would put 1.130 below 940 and 610, in a column that has no other decimals."""
    amounts = [part for cell in raw.cells.distinct[:_EVIDENCE].tolist() for part in amounts_in(cell)]
    doubtful = [part.value(mark) for part in amounts if part.ambiguous]
    whole = [part.value(mark) for part in amounts if not part.ambiguous and part.value(mark) > 0]
    if not doubtful or not whole or marks_shown(amounts) or any(number % 1 for number in whole):
        return False
    return max(doubtful) < min(whole) and bool(5 * np.median(doubtful) < np.median(whole) < 1000)


def _ask(raw: RawColumn, place: int, readings: str, answers: tuple[Answer, ...]) -> Question:
    text = f'Is "{label(raw.cells.distinct[place])}" in "{raw.name}" {readings}?'
    return Question(text, answers, raw.address(int(np.argmax(raw.cells.codes == place))), raw.name)
