"""What the user can do to the history. Each command is one undoable edit, or is refused with its reason."""

from collections.abc import Callable
from typing import Any

import numpy as np
from PySide6.QtGui import QGuiApplication

from effortdesk.arrays import Indices
from effortdesk.errors import EffortDeskError, Message, Severity
from effortdesk.gui import typed_dates
from effortdesk.gui.desk import Desk
from effortdesk.gui.history.grid import Grid
from effortdesk.gui.widgets import dialogs
from effortdesk.history import edits, ranges
from effortdesk.history.columns import Kind, Role
from effortdesk.history.table import History
from effortdesk.progress import UNWATCHED, Monitor
from effortdesk.sheets.grid import MOST_PROJECTS
from effortdesk.wording import counted, fixed, rounded
from effortdesk.workspace import following

_Work = Callable[[bool | None, Monitor], History | dict[str, Any]]
"""Given whether dates have the day first, the new history, or the changes to the workspace."""

# More cells than this are read and written on a worker thread.
_AT_ONCE = 2000
_DAY_FIRST, _MONTH_FIRST = "Day first", "Month first"
_CONVERT, _RELABEL = "Convert the values", "Only correct the unit"


class Commands:
    def __init__(self, desk: Desk, grid: Grid) -> None:
        self._desk, self._grid, self._cells = desk, grid, grid.cells
        self._complained = False

    @property
    def _history(self) -> History:
        return self._desk.workspace.history

    @property
    def _chosen(self) -> Indices:
        return self._cells.rows[self._grid.selected_rows()]

    def _run(
        self,
        label: str,
        cells: int,
        work: Callable[[Monitor], Any],
        done: Callable[[Any], object],
        failed: Callable[[EffortDeskError], object],
    ) -> None:
        if cells > _AT_ONCE:
            self._desk.tasks.start(object(), label, work, done, failed=failed)
            return
        try:
            result = work(UNWATCHED)
        except EffortDeskError as error:
            failed(error)
        else:
            done(result)

    def _change(
        self,
        label: str,
        work: _Work,
        cells: int = 0,
        then: Callable[[], object] | None = None,
        day_first: bool | None = None,
    ) -> None:
        before = self._history

        def done(result: History | dict[str, Any]) -> None:
            if self._history is not before:
                self._refuse(EffortDeskError(f"The history changed meanwhile, so {label} again."))
                return
            changes: dict[str, Any] = result if isinstance(result, dict) else {"history": result}
            if "settings" not in changes:
                changes["settings"] = following.weighted_inputs(
                    self._desk.workspace, changes["history"].features
                )
            if self._complained:
                self._complained = False
                self._desk.say()
            self._desk.edit(label, **changes)
            if then:
                then()

        def failed(error: EffortDeskError) -> None:
            if isinstance(error, edits.AmbiguousDates):
                question = f'Do the dates for "{error.column}" have the day or the month first?'
                if answer := dialogs.ask(self._grid, question, [_DAY_FIRST, _MONTH_FIRST], str(error)):
                    self._change(label, work, cells, then, answer == _DAY_FIRST)
                    return
            self._refuse(error)

        self._run("Changing the history", cells, lambda monitor: work(day_first, monitor), done, failed)

    def _refuse(self, error: EffortDeskError) -> None:
        column, row = (error.column, error.row) if isinstance(error, edits.Unreadable) else (None, None)
        self._complained = True
        self._desk.say(Message(Severity.ERROR, f"{error} Nothing was changed.", column=column, row=row))

    def enter(self, row: int, column: int, text: str) -> bool:
        history, name = self._history, self._cells.names[column]
        if history.column(name).kind is Kind.DATE:
            text = typed_dates.from_user(text)
        try:
            edited = edits.set_cells(history, self._cells.rows[[row]], name, [text])
        except EffortDeskError as error:
            self._refuse(error)
            return False
        self._change(f"typing in {name}", lambda *_: edited)
        return True

    def copy(self, headings: bool = False, then: Callable[[], object] | None = None) -> None:
        history, rows = self._history, self._chosen
        names = [self._cells.names[place] for place in self._grid.selected_columns()]

        def done(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            if then:
                then()

        if names:
            self._run(
                "Copying",
                len(rows) * len(names) // 5,
                lambda monitor: ranges.copied(history, rows, names, headings, monitor),
                done,
                self._refuse,
            )

    def cut(self) -> None:
        history, work = self._history, self._filling("")
        self.copy(then=lambda: self._change("cut", work) if self._history is history else None)

    def clear(self) -> None:
        if self._grid.selected_ranges():
            self._change("clear cells", self._filling(""))

    def _filling(self, text: str) -> _Work:
        before, names = self._history, self._cells.names
        parts = [
            (self._cells.rows[rows], names[c])
            for rows, columns in self._grid.selected_ranges()
            for c in columns
        ]

        def work(day_first: bool | None, _: Monitor) -> History:
            history = before
            for rows, name in parts:
                history = edits.set_cells(history, rows, name, [text], day_first)
            return history

        return work

    def paste(self) -> None:
        """From the selection's top left corner. One value or one row fills the selection."""
        text = QGuiApplication.clipboard().text()
        if not text:
            self._refuse(EffortDeskError("The clipboard holds no cells. Copy some first."))
            return
        chosen, columns = self._grid.selected_rows(), self._grid.selected_columns()
        top, left = (int(chosen[0]), columns[0]) if columns else (len(self._cells.rows), 0)
        history, names, first_id = (
            self._history,
            self._cells.names[left:],
            following.first_free_id(self._desk.workspace),
        )
        rows, fill, shape = self._cells.rows[top:], None, [0, 0]
        if columns and len(text) < _AT_ONCE and np.shape(single := ranges.block_of(text)) == (1, 1):
            fill = self._filling(single[0][0])
        tall = len(chosen) if len(self._grid.selected_ranges()) == 1 else 0

        def work(day_first: bool | None, monitor: Monitor) -> History:
            block = ranges.without_headings(ranges.block_of(text), names)
            if len(block) == 1 and tall:
                block *= tall
            if len(history) + len(block) - len(rows) > MOST_PROJECTS:
                raise EffortDeskError(
                    f"A history holds up to {fixed(MOST_PROJECTS)} projects. Paste fewer rows."
                )
            shape[:] = len(block), len(block[0])
            return ranges.pasted(history, block, rows, names, first_id, day_first, monitor)

        if fill:
            self._change("paste", fill)
        else:
            cells = max(text.count("\t") + text.count("\n"), tall)
            self._change("paste", work, cells, lambda: self._grid.select(top, left, *shape))

    def add_project(self) -> None:
        edited = edits.add_projects(self._history, 1, following.first_free_id(self._desk.workspace))
        self._change("add a project", lambda *_: edited)
        self._grid.go_to(len(edited), 0)
        self._grid.setFocus()

    def remove_projects(self) -> None:
        if len(rows := self._chosen):
            label = f"remove {counted(len(rows), 'project')}"
            self._change(label, lambda *_: edits.remove_projects(self._history, rows))

    @property
    def all_left_out(self) -> bool:
        """Whether every selected project is left out."""
        ids = self._history.frame.index[self._chosen]
        return 0 < len(ids) <= len(self._history.left_out) and self._history.left_out.issuperset(ids.tolist())

    def toggle_left_out(self) -> None:
        self.leave_out(self._chosen, not self.all_left_out)

    def leave_out(self, rows: Indices, out: bool = True) -> None:
        if len(rows):
            label = f"{'leave out' if out else 'take back'} {counted(len(rows), 'project')}"
            self._change(label, lambda *_: edits.leave_out(self._history, rows, out))

    def leave_out_hidden(self) -> None:
        self.leave_out(np.setdiff1d(np.arange(len(self._history)), self._cells.rows))

    def add_column(self, kind: Kind) -> None:
        place = max(self._grid.selected_columns(), default=len(self._cells.names) - 1) + 1
        if (name := dialogs.ask_text(self._grid, "Add a column", "Its name")) is not None:
            self._change(
                "add a column",
                lambda *_: edits.add_column(self._history, name, kind, place),
                then=lambda: self._grid.go_to(self._grid.currentIndex().row(), place),
            )

    def remove_columns(self, names: list[str]) -> None:
        if names:
            label = f"remove {names[0] if len(names) == 1 else counted(len(names), 'column')}"
            self._change(label, lambda *_: edits.remove_columns(self._history, names))

    def rename(self, old: str) -> None:
        if (new := dialogs.ask_text(self._grid, "Rename the column", "Its name", old)) not in (None, old):
            self._change(f"rename {old}", lambda *_: following.renamed(self._desk.workspace, old, new or ""))

    def change_kind(self, name: str, kind: Kind) -> None:
        history = self._history
        if kind is not history.column(name).kind:
            label = f"change the kind of {name}"
            self._change(label, lambda *how: edits.change_kind(history, name, kind, *how), len(history))

    def change_role(self, name: str, role: Role) -> None:
        history = self._history
        if role is not history.column(name).role:
            label = f"change the role of {name}"
            self._change(label, lambda *how: edits.change_role(history, name, role, *how), len(history))

    def change_unit(self, name: str, typed: str) -> None:
        column, workspace = self._history.column(name), self._desk.workspace
        unit, factor = edits.unit_for(column, typed), edits.unit_factor(self._history, name, typed) or 1.0
        if (column.unit or "") in (typed, unit or ""):
            return
        if factor != 1:
            detail = (
                f"Converting multiplies them by {rounded(factor, 4)}. "
                f"If they were in {unit} all along, only correct the unit."
            )
            question = f'Convert "{name}" from {column.unit} to {unit}?'
            if (answer := dialogs.ask(self._grid, question, [_CONVERT, _RELABEL], detail)) is None:
                return
            factor = factor if answer == _CONVERT else 1.0
        self._change(
            f"change the unit of {name}", lambda *_: following.converted(workspace, name, unit, factor)
        )

    def change_scale(self, name: str) -> None:
        prompt, now = "From lowest to highest, with semicolons between", self._history.column(name).levels
        if (text := dialogs.ask_text(self._grid, "The rating's scale", prompt, "; ".join(now))) is not None:
            label = f"change the scale of {name}"
            self._change(label, lambda *_: edits.change_scale(self._history, name, text.split(";")))
