"""Cuts the table out of a sheet: its headings, and the rows that are projects."""

from dataclasses import replace

import numpy as np
import pandas as pd

from effortdesk.arrays import Indices, Mask
from effortdesk.errors import EffortDeskError, Message, Severity
from effortdesk.history.headings import read_heading
from effortdesk.history.parsing import amounts_in, label
from effortdesk.history.units import EFFORT_UNITS, SIZE_UNITS
from effortdesk.history.words import quoted
from effortdesk.progress import UNWATCHED, Monitor
from effortdesk.sheets.grid import Sheet, address, column_letters
from effortdesk.sheets.locating import FIGURE, LOOK_ROWS, find_header, names_effort, runs_across, texture_of
from effortdesk.sheets.outlying import columns_beside
from effortdesk.sheets.parts import names_a_part
from effortdesk.sheets.recipe import Recipe
from effortdesk.sheets.sections import aligned, section_statuses, section_titles
from effortdesk.sheets.spare_rows import spare_rows
from effortdesk.sheets.table import FINISHED, RawColumn, Table, distinct_names, worked_out_status
from effortdesk.wording import counted, listed


def find_table(name: str, sheet: Sheet, recipe: Recipe, monitor: Monitor = UNWATCHED) -> Table:
    if not sheet.cells.size or not pd.notna(sheet.cells[:1000, :1000]).any():
        raise EffortDeskError(
            f'Sheet "{sheet.name}" of {name} is empty, so it has no projects. Choose another.'
        )
    cells = _with_merged_cells_filled(sheet)
    across = recipe.transposed
    if across is None:
        across = not sheet.declared and recipe.header_row is None and runs_across(cells)
    cells = cells.T if across else cells
    if recipe.header_row is not None and not 0 <= recipe.header_row <= len(cells):
        raise EffortDeskError(
            f"{name} has no row {recipe.header_row}. Choose a header row from 1 to {len(cells)}."
        )
    if recipe.header_row is not None:
        header = recipe.header_row - 1
    else:
        found = 0 if sheet.declared and not sheet.exported else find_header(cells)
        header = -1 if found is None else found
    return _Layout(name, sheet, cells, header, across).table(recipe, monitor)


def _with_merged_cells_filled(sheet: Sheet) -> np.ndarray:
    """A label merged down several rows belongs to each. An amount does not: it would be counted twice."""
    tall = [
        (a, b)
        for a, b in sheet.merged
        if b[0] > a[0] and a[0] < len(sheet.cells) and a[1] < sheet.cells.shape[1]
    ]
    cells = sheet.cells.copy() if tall else sheet.cells
    for (top, left), (bottom, _) in tall:
        if not (amounts_in(cells[top, left]) and names_effort(cells[: min(top, LOOK_ROWS), left])):
            cells[top : bottom + 1, left] = cells[top, left]
    return cells


class _Layout:
    """A sheet turned so that projects are rows, with its headings in row `header` (-1 for none)."""

    def __init__(self, name: str, sheet: Sheet, cells: np.ndarray, header: int, across: bool) -> None:
        self.name, self.sheet, self.cells, self.header, self.across = name, sheet, cells, header, across
        self.messages = list(sheet.messages)
        self.moved: list[int] = []
        if header >= 0 and not sheet.exported:
            self.cells, self.moved = aligned(cells, header)
        self.line = "column" if across else "row"

    def _address(self, row: int, column: int) -> str:
        return address(column, row) if self.across else address(row, column)

    def _say(self, text: str, row: int, column: int = 0, severity: Severity = Severity.INFO) -> None:
        self.messages.append(Message(severity, text, self._address(row, column)))

    def table(self, recipe: Recipe, monitor: Monitor) -> Table:
        filled = np.empty(self.cells.shape, dtype=bool)
        for row in range(0, len(filled), 20_000):
            monitor.check()
            filled[row : row + 20_000] = pd.notna(self.cells[row : row + 20_000])
        top = self.header
        self.header += self._has_subheadings(filled)
        headings = self._headings(filled)
        rows = np.flatnonzero(filled.any(axis=1))
        if above := int((rows < top).sum()):
            self._say(f"Skipped {counted(above, self.line)} before the headings.", int(rows[0]))
        rows = rows[rows > self.header]
        if len(rows) and self._is_units_row(int(rows[0]), headings):
            rows = rows[1:]
        places = [j for j, heading in enumerate(headings) if heading or filled[rows, j].any()]
        titles: dict[int, bool | None] = {}
        for row in self.moved:
            text = "The headings change here. The values below are matched to columns by their headings."
            self._say(text, row, severity=Severity.WARNING)
        if not self.sheet.exported:
            if beside := columns_beside(filled, rows, places):
                self._say("Skipped another table, beside the projects.", max(self.header, 0), beside[0])
                places = places[: -len(beside)]
            spare = spare_rows(self.cells, filled, rows, headings, monitor)
            # Any other lone text is a project that is not filled in yet, and ends no section.
            titles = section_titles(self.cells, filled, self.header)
            titles = {row: state for row, state in titles.items() if state is not None or row in spare}
            spare |= {
                row: "the title of a section" for row in titles if row > self.header and row not in spare
            }
            for row, what in list(spare.items())[:50]:
                self._say(f"Skipped {what}.", row, int(filled[row].argmax()))
            rows = rows[~np.isin(rows, list(spare))]
        self._check_lengths(rows, filled, headings)
        hidden = rows[np.isin(rows, list(self.sheet.hidden_rows)) & (not self.across)]
        if len(hidden):
            done = "skipped" if recipe.skip_hidden else "read like the others (--skip-hidden leaves them out)"
            self._say(
                f"{counted(len(hidden), 'hidden row')}: {done}.", int(hidden[0]), severity=Severity.WARNING
            )
            rows = np.setdiff1d(rows, hidden) if recipe.skip_hidden else rows
        places = [j for j in places if headings[j] or filled[rows, j].any()]
        columns = tuple(self._columns(headings, places, rows, monitor))
        self._check_formulas(columns, rows)
        statuses = section_statuses(titles, rows)
        if FINISHED in statuses and not any(raw.heading.says("status") for raw in columns):
            columns += worked_out_status(statuses, "the titles of the sheet's sections")
        if self.across:
            self._say("Each column is read as a project.", self.header if self.header > 0 else 0)
        return Table(
            self.name, columns, len(rows), tuple(self.messages), self.header + 1, self.across, len(hidden),
            self.sheet.work_time,
        )  # fmt: skip

    def _has_subheadings(self, filled: Mask) -> bool:
        """Whether the next row divides a heading that spans columns, as Planned and Actual divide Effort."""
        if not 0 <= self.header < len(filled) - 2:
            return False
        own, below, first = filled[self.header : self.header + 3]
        spanned = np.flatnonzero(own[:-1] & ~own[1:] & below[:-1] & below[1:] & first[1:])
        if not len(spanned):
            return False
        texture = texture_of(self.cells[self.header + 1])
        if FIGURE in texture or not texture[spanned].all():
            return False
        return FIGURE in texture_of(self.cells[self.header + 2 : self.header + 12, spanned])

    def _headings(self, filled: Mask) -> list[str]:
        if self.header < 0:
            self._say("No headings were found, so the columns go by their letters.", 0, 0, Severity.WARNING)
            return [""] * self.cells.shape[1]
        own = ["" if cell is None else label(cell) for cell in self.cells[self.header]]
        groups = np.flatnonzero(filled[self.header - 1] & (self.header > 0))
        # A lone text is a title, unless it names the effort and starts further right than the table.
        is_title = len(groups) < 2 and not (
            len(groups)
            and groups[0] > filled[self.header].argmax()
            and names_effort(self.cells[self.header - 1])
        )
        if is_title:
            return own
        # A group heading above completes one that is blank, repeated, or says only "Actual" or "Hours".
        group, headings = "", []
        for heading, cell in zip(own, self.cells[self.header - 1], strict=True):
            group = group if cell is None else label(cell)
            h, above = read_heading(heading), read_heading(group)
            vague = h.others("actual", "planned", "total") == 0 and not (
                h.unit and h.says("actual", "planned")
            )
            telling = above.says("effort", "duration", "planned", "actual", "cost", "size") or above.unit
            is_part = names_a_part(h) and (above.says("effort") or above.unit in EFFORT_UNITS)
            needs_group = (
                own.count(heading) > 1 or is_part or (vague and telling and h.unit not in SIZE_UNITS)
            )
            if not heading:
                headings.append("" if cell is None else group)
            else:
                headings.append(f"{group} {heading}".strip() if needs_group and group != heading else heading)
        return headings

    def _is_units_row(self, row: int, headings: list[str]) -> bool:
        """Whether the row under the headings only gives their units, which are then added to them."""
        texts = {j: label(cell).strip("()[]") for j, cell in enumerate(self.cells[row]) if cell is not None}
        units = {j: text for j, text in texts.items() if (h := read_heading(text)).unit and not h.others()}
        if len(units) < max(1, len(texts) / 3) or (texture_of(self.cells[row]) == FIGURE).any():
            return False
        for j, unit in units.items():
            headings[j] = headings[j] if read_heading(headings[j]).unit else f"{headings[j]} ({unit})"
        self._say(f"This {self.line} is read as the units of the headings.", row, min(units))
        return True

    def _check_lengths(self, rows: Indices, filled: Mask, headings: list[str]) -> None:
        lengths, lines = self.sheet.lengths, self.sheet.lines
        if lengths is None or lines is None or self.across or self.moved or self.header < 0 or not len(rows):
            return
        expected, last = int(lengths[self.header]), max(j for j, h in enumerate(headings) if h or not j)
        usual = int(np.bincount(lengths[rows]).argmax())
        spilt = filled[rows, last + 1 :].any(axis=1)
        for row in rows[spilt & (lengths[rows] > expected) | spilt & (lengths[rows] > usual)][:1]:
            raise EffortDeskError(
                f"Line {lines[row]} of {self.name} has {lengths[row]} values, but there are {expected} "
                "headings. A value probably holds the delimiter: put it in quotation marks."
            )
        short = rows[lengths[rows] <= last]
        if len(short):
            text = f"{counted(len(short), 'line')} with fewer values than there are headings, from line "
            text += (
                f"{lines[short[0]]}: the last columns are read as unknown. Check that no value is missing."
            )
            self._say(text, int(short[0]), severity=Severity.WARNING)

    def _columns(
        self, headings: list[str], places: list[int], rows: Indices, monitor: Monitor
    ) -> list[RawColumn]:
        wanted = [headings[j] or f"Column {j + 1 if self.across else column_letters(j)}" for j in places]
        whole = slice(rows[0], rows[-1] + 1) if len(rows) and rows[-1] - rows[0] + 1 == len(rows) else rows
        columns, renamed = [], []
        for j, name in zip(places, distinct_names(wanted), strict=True):
            monitor.check()
            if name != headings[j] and self.header >= 0:
                renamed.append((j, name))
            declared = self.sheet.declared.get(name)
            column = RawColumn(name, self.cells[whole, j], rows, j, self.across, decimal=self.sheet.decimal)
            columns.append(replace(column, declared=declared, settled=bool(declared and self.sheet.exported)))
        if renamed:
            names = listed(quoted(name for _, name in renamed))
            self._say(f"Blank or repeated headings are called {names}.", self.header, renamed[0][0])
        return columns

    def _check_formulas(self, columns: tuple[RawColumn, ...], rows: Indices) -> None:
        inside, found = set(rows.tolist()) if self.sheet.uncalculated else set(), dict[int, list[int]]()
        for row, place in (cell[::-1] if self.across else cell for cell in self.sheet.uncalculated):
            if row in inside:
                found.setdefault(place, []).append(row)
        for column in (column for column in columns if column.place in found):
            first = self._address(found[column.place][0], column.place)
            text = (
                f'"{column.name}" has {counted(len(found[column.place]), "formula")} with no saved value. '
                f"Open {self.name} in Excel and save it, so that the values are calculated."
            )
            self.messages.append(Message(Severity.ERROR, text, first, column.name))
