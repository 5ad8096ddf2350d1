"""The preview's rarer choices: how the file is written, and how a log becomes projects."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from effortdesk import wording
from effortdesk.estimate.planning.entry import read_number
from effortdesk.gui import typed_dates
from effortdesk.gui.files.reading import Reading
from effortdesk.gui.widgets import dialogs
from effortdesk.gui.widgets.inputs import Select
from effortdesk.gui.widgets.text import label, named
from effortdesk.history.columns import Role
from effortdesk.sheets.recipe import Recipe
from effortdesk.sheets.source import SUFFIXES

_DETECT = "Detect"
_ANOTHER_FILE = object()
_ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1257": "Baltic",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "cp949": "Korean",
    "mac_roman": "Old Macintosh",
}
_FIXED: dict[str, tuple[str, Mapping[Any, str]]] = {
    "transposed": ("Projects are in", {False: "Rows", True: "Columns"}),
    "decimal": ("Numbers are like", {".": "1,234.5", ",": "1.234,5"}),
    "day_first": ("Dates are like", {True: "31/12/2024", False: "12/31/2024"}),
    "encoding": ("Encoding", _ENCODINGS),
    "delimiter": ("Separator", {",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Bar"}),
}


class ReadingOptions(QWidget):
    def __init__(self, change: Callable[[Callable[[Recipe], Recipe]], None]) -> None:
        super().__init__()
        self._change = change
        self._form = QFormLayout(self, verticalSpacing=5)
        self._form.setContentsMargins(0, 0, 8, 0)
        self._selects: dict[str, Select] = {}
        self._form.addRow(label("How the file is written", "heading"))
        for field, (title, options) in _FIXED.items():
            self._selects[field] = self._select(title, partial(self._set, field), {None: _DETECT, **options})
        self._day = self._line("Hours in a day", "8", "hours_per_day", read_number)
        self._finished = self._line("Finished statuses", _DETECT, "finished", _statuses)

        self._form.addRow(label("Tracker and timesheet exports", "heading"))
        self._roll_up = self._select("Sum rows by", self._set_roll_up)
        self._hours = self._select("Hours are in", self._set_hours)
        self._cut_off = self._line("Running if worked on after", "a date", "cut_off", typed_dates.read_day)
        self._start = self._line("Days that count as the start", "14", "start_days", _days)
        self._join = self._select("Add attributes from", self._set_join)
        self._join_on = self._line("Its column of names", _DETECT, "join_on", lambda text, _: text or None)

    def show_reading(self, reading: Reading) -> None:
        recipe, preview = reading.recipe, reading.preview
        for field, select in self._selects.items():
            select.choose(getattr(recipe, field))
        names = preview.table.names if preview else [*filter(None, [recipe.roll_up_by])]
        by = preview.rolled_up_by if preview else None
        self._roll_up.offer({None: _DETECT, False: "Nothing: a row is a project", **{n: n for n in names}})
        self._roll_up.choose(False if recipe.roll_up is False else recipe.roll_up_by or by)
        self._hours.offer({None: _DETECT, **{name: name for name in names}})
        self._hours.choose(
            next((c.name for c in recipe.columns if c.role is Role.EFFORT and c.name in names), None)
        )

        sheets = reading.source.sheet_names if reading.source else []
        joins: dict[Any, str] = {(None, None): "Nowhere"}
        joins |= {(None, sheet): f"The sheet {sheet}" for sheet in sheets if len(sheets) > 1}
        joins |= {(recipe.join, recipe.join_sheet): Path(recipe.join).name} if recipe.join else {}
        self._join.offer(joins | {_ANOTHER_FILE: "Another file…"})
        self._join.choose((recipe.join, recipe.join_sheet))

        for line, text in (
            (self._day, wording.typed(recipe.hours_per_day) if recipe.hours_per_day else ""),
            (self._finished, ", ".join(recipe.finished)),
            (self._cut_off, typed_dates.for_user(recipe.cut_off or "")),
            (self._start, str(recipe.start_days)),
            (self._join_on, recipe.join_on or ""),
        ):
            if not line.isModified():
                line.setText(text)
        is_log = bool(by or recipe.roll_up)
        for widget, applies in (
            (self._selects["encoding"], reading.is_text),
            (self._selects["delimiter"], reading.is_text),
            (self._hours, is_log),
            (self._cut_off, is_log),
            (self._start, is_log),
            (self._join_on, bool(recipe.join or recipe.join_sheet)),
        ):
            self._form.setRowVisible(widget, applies)

    def choose_attributes(self) -> None:
        path = dialogs.file_to_open(self, "The projects' attributes", {"Sheets": SUFFIXES})
        self._change(
            lambda recipe: replace(recipe, join=str(path.resolve()), join_sheet=None) if path else recipe
        )

    def _select(
        self, title: str, choose: Callable[[Any], None], options: Mapping[Any, str] | None = None
    ) -> Select:
        select = Select(title, options)
        select.activated.connect(lambda: choose(select.value))
        self._form.addRow(label(title, wrap=True), select)
        return select

    def _line(self, title: str, placeholder: str, field: str, read: Callable[[str, str], Any]) -> QLineEdit:
        line = named(QLineEdit(placeholderText=placeholder), title)

        def commit() -> None:
            if line.isModified():
                line.setModified(False)
                text = line.text().strip()
                self._change(lambda recipe: replace(recipe, **{field: read(text, title)}))

        line.editingFinished.connect(commit)
        self._form.addRow(label(title, wrap=True), line)
        return line

    def _set(self, field: str, value: Any) -> None:
        self._change(lambda recipe: replace(recipe, **{field: value}))

    def _set_roll_up(self, by: str | bool | None) -> None:
        named_column = by if isinstance(by, str) else None
        self._change(
            lambda recipe: replace(recipe, roll_up=None if by is None else bool(by), roll_up_by=named_column)
        )

    def _set_hours(self, name: str | None) -> None:
        def chosen(recipe: Recipe) -> Recipe:
            before = [choice.name for choice in recipe.columns if choice.role is Role.EFFORT]
            return (
                recipe.with_columns([name], role=Role.EFFORT)
                if name
                else recipe.with_columns(before, role=None)
            )

        self._change(chosen)

    def _set_join(self, choice: Any) -> None:
        if choice is _ANOTHER_FILE:
            self.choose_attributes()
        else:
            self._change(lambda recipe: replace(recipe, join=choice[0], join_sheet=choice[1], join_on=None))


def _statuses(text: str, _: str) -> tuple[str, ...]:
    return tuple(status.strip() for status in text.split(",") if status.strip())


def _days(text: str, title: str) -> int:
    days = read_number(text, title)
    return Recipe.start_days if days is None else max(round(days), 0)
