"""Interprets raw sheets with a recipe. The preview dialog shows the result, and `read_history` returns it."""

from dataclasses import dataclass, replace

from effortdesk.errors import EffortDeskError, Message, Severity
from effortdesk.history.columns import Kind, Role
from effortdesk.history.table import History
from effortdesk.progress import UNWATCHED, Monitor
from effortdesk.sheets.building import build_history
from effortdesk.sheets.grid import Sheet, Source
from effortdesk.sheets.layout import choose_sheet, find_table
from effortdesk.sheets.recipe import Answer, Question, Recipe
from effortdesk.sheets.table import Table
from effortdesk.wording import listed


@dataclass(frozen=True, eq=False)
class Preview:
    """How a source reads with a recipe.

    `sheet.cells` is the raw grid. `table` has the headings as found in it, with `header_row`, `transposed` and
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
            return [f"{name} has headings but no projects. Add a row for each finished project."]
        used = {c.name for c in history.columns if c.role not in (Role.IGNORED, Role.AFTERWARDS)}
        errors = [m for m in self.messages if m.severity is Severity.ERROR]
        problems = [str(m) for m in errors if m.column in used or history.effort is None or self.rolled_up_by]
        if history.effort is None and not problems:
            numbers = [f'"{column.name}"' for column in history.columns if column.kind is Kind.NUMBER]
            choices = f" Its columns of numbers are {listed(numbers, 12)}." if numbers else ""
            problems.append(
                f"No effort column was found in {name}. Choose the column that holds the work each project took "
                f"(--effort COLUMN), or add one headed Effort (hours).{choices}"
            )
        return problems

    def accepted(self) -> History:
        """The history, unless something is wrong or undecided."""
        if reasons := self.problems or self.questions:
            raise EffortDeskError(" ".join(map(str, reasons)))
        return self.history


def interpret(
    source: Source | Table, recipe: Recipe, monitor: Monitor = UNWATCHED, joined: Source | None = None
) -> Preview:
    """`joined` is the file that `recipe.join` names, if it has been read already."""
    sheet, questions = None, []
    if isinstance(source, Source):
        sheet, rivals = choose_sheet(source, recipe)
        if rivals:
            answers = tuple(Answer(name, replace(recipe, sheet=name), f'--sheet "{name}"') for name in rivals)
            questions.append(Question(f"Which sheet of {source.name} holds the projects?", answers))
        found = find_table(source.name, sheet, recipe, monitor)
    else:
        found = source
    history, asked = build_history(found, recipe, monitor)
    names = source.sheet_names if isinstance(source, Source) else []
    return Preview(sheet, names, found, history, (*questions, *asked))
