"""Interprets raw sheets with a recipe. The preview dialog shows the result, and `read_history` returns it."""

from dataclasses import dataclass, replace

from effortdesk.errors import EffortDeskError, Message, Severity
from effortdesk.history.columns import Kind, Role
from effortdesk.history.table import History
from effortdesk.history.words import quoted
from effortdesk.progress import UNWATCHED, Monitor
from effortdesk.sheets.building import build_history
from effortdesk.sheets.grid import Sheet, Source
from effortdesk.sheets.joining import join
from effortdesk.sheets.layout import find_table
from effortdesk.sheets.leaving_out import (
    with_copies_left_out,
    with_overheads_left_out,
    with_unfinished_left_out,
)
from effortdesk.sheets.locating import choose_sheet
from effortdesk.sheets.logs.recognising import find_log
from effortdesk.sheets.logs.repeats import doubt_about_rows, with_repeats_left_out
from effortdesk.sheets.logs.rollup import roll_up
from effortdesk.sheets.parts import with_parts_summed
from effortdesk.sheets.recipe import Answer, Question, Recipe
from effortdesk.sheets.source import read_source
from effortdesk.sheets.table import Table
from effortdesk.sheets.unit_columns import with_units_in_cells
from effortdesk.wording import listed


@dataclass(frozen=True, eq=False)
class Preview:
    """How a source reads with a recipe.

    `sheet.cells` is the raw grid. `table` has the headings as found, with `header_row`, `transposed` and
    the count of `hidden_rows`; for a log these are its own columns, not the history's. `rolled_up_by` is the
    column that a log was summed by. The history may lack an effort column: `problems` then says so.
    """

    sheet: Sheet | None
    sheet_names: list[str]
    table: Table
    history: History
    questions: tuple[Question, ...]
    rolled_up_by: str | None = None

    @property
    def header_row(self) -> int:
        return self.table.header_row

    @property
    def messages(self) -> tuple[Message, ...]:
        return self.history.messages

    @property
    def problems(self) -> list[str]:
        """Sentences on what stops the import, apart from the open questions."""
        history, name = self.history, self.table.name
        if not len(history):
            return [f"There are headings but no projects in {name}. Add a row for each finished project."]
        used = {c.name for c in history.columns if c.role not in (Role.IGNORED, Role.AFTERWARDS)}
        errors = [m for m in self.messages if m.severity is Severity.ERROR]
        problems = [str(m) for m in errors if m.column in used or history.effort is None or self.rolled_up_by]
        if history.effort is None and not problems:
            numbers = [f'"{column.name}"' for column in history.columns if column.kind is Kind.NUMBER]
            choices = f" Its columns of numbers are {listed(numbers, 12)}." if numbers else ""
            problems.append(
                f"No effort column was found in {name}. Choose the column that holds the work each project "
                f"took (--effort COLUMN), or add one headed Effort (hours).{choices}"
            )
        return problems

    def accepted(self) -> History:
        """The history, unless something is wrong or undecided."""
        if reasons := self.problems or self.questions:
            raise EffortDeskError(" ".join(map(str, reasons)))
        return self.history


def interpret(
    source: Source | Table, recipe: Recipe, monitor: Monitor = UNWATCHED, joined: Source | Table | None = None
) -> Preview:
    """`joined` is the file that `recipe.join` names, if it has been read already."""
    sheet, found, questions = _table_of(source, recipe, monitor)
    attributes = _attributes(source, recipe, monitor, joined)
    exported = sheet is not None and sheet.exported
    # A DataFrame's rows are never changed unasked, and nor are those that EffortDesk exported.
    unasked = attributes is not None or (sheet is not None and not exported and recipe.features is None)
    table = found = with_units_in_cells(found)
    attributes = attributes and with_units_in_cells(attributes)
    if (
        attributes is not None
        and not find_log(found, Recipe(), True)
        and find_log(attributes, Recipe(), True)
    ):
        table, attributes = attributes, found
    if log := find_log(table, recipe, unasked):
        table, asked = roll_up(table, log, recipe, monitor)
        questions += asked
    elif unasked:
        table = with_repeats_left_out(table)
        if recipe.roll_up is None and (doubt := doubt_about_rows(table)):
            table = replace(table, messages=(*table.messages, doubt))
    if attributes is not None:
        table = join(table, attributes, recipe)
    if not exported:
        table, asked = with_parts_summed(table, recipe, monitor)
        questions += asked
    history, asked = build_history(table, recipe, monitor)
    if unasked:
        history = with_copies_left_out(history, table)
    if log and attributes is None:  # With attributes, what they do not name is left out already.
        history = with_overheads_left_out(history, table, recipe)
    if not exported:
        history = with_unfinished_left_out(history, table, recipe)
    # One answer settles the decimal mark or the order of dates for the whole file, so each is asked once.
    once = {question.answers[0].option: question for question in reversed(questions + asked)}
    names = source.sheet_names if isinstance(source, Source) else []
    return Preview(
        sheet, names, found, history, tuple(reversed(once.values())), log.project.name if log else None
    )


def _table_of(
    source: Source | Table, recipe: Recipe, monitor: Monitor
) -> tuple[Sheet | None, Table, list[Question]]:
    if isinstance(source, Table):
        return None, source, []
    sheet, rivals = choose_sheet(source, recipe)
    answers = tuple(Answer(name, replace(recipe, sheet=name), f'--sheet "{name}"') for name in rivals)
    questions = [Question(f"Which sheet of {source.name} holds the projects?", answers)] if answers else []
    table = find_table(source.name, sheet, recipe, monitor)
    others = [
        s.name for s in source.sheets if s is not sheet and s.cells.size and s.name != recipe.join_sheet
    ]
    if others and recipe.sheet is None:
        note = Message(Severity.INFO, f'Sheet "{sheet.name}" is read, and not {listed(quoted(others))}.')
        table = replace(table, messages=(note, *table.messages))
    return sheet, table, questions


def _attributes(
    source: Source | Table, recipe: Recipe, monitor: Monitor, joined: Source | Table | None
) -> Table | None:
    if joined is None and recipe.join:
        joined = read_source(recipe.join, Recipe(encoding=recipe.encoding), monitor)
    elif joined is None and recipe.join_sheet and isinstance(source, Source):
        joined = replace(source, name=recipe.join_sheet)
    if joined is None:
        return None
    return _table_of(joined, Recipe(sheet=recipe.join_sheet, skip_hidden=recipe.skip_hidden), monitor)[1]
