"""The worker's side of the import preview: reads a source once, and interprets it for each recipe."""

from dataclasses import dataclass, replace
from pathlib import Path

from effortdesk.errors import Cancelled, EffortDeskError
from effortdesk.estimate.project import value_text
from effortdesk.history.parsing import label
from effortdesk.progress import Monitor
from effortdesk.sheets.grid import Source, column_letters
from effortdesk.sheets.preview import Preview, interpret
from effortdesk.sheets.recipe import Recipe
from effortdesk.sheets.source import SUFFIXES, pasted_source, read_source

_ROWS_SHOWN = 200
_CELLS_SHOWN = 12_000
_LONGEST_CELL = 200
_TEXT_SUFFIXES = SUFFIXES[SUFFIXES.index(".csv") :]

Rows = list[list[str]]


@dataclass(frozen=True, eq=False)
class Reading:
    """`origin` is a file, or pasted text. Without a `preview`, `fault` says why it cannot be read so.

    `projects` and `cells` are the start of the history and of the raw sheet as text, headings first.
    """

    origin: Path | str
    recipe: Recipe
    source: Source | None = None
    preview: Preview | None = None
    fault: str = ""
    projects: Rows | None = None
    cells: Rows | None = None

    @property
    def is_text(self) -> bool:
        return isinstance(self.origin, str) or self.origin.suffix.lower() in _TEXT_SUFFIXES

    @property
    def problems(self) -> list[str]:
        return self.preview.problems if self.preview else [self.fault]

    @property
    def settled(self) -> bool:
        return bool(self.preview and not self.problems and not self.preview.questions)

    def again(self, recipe: Recipe, monitor: Monitor) -> "Reading":
        """Raises only where no choice in the preview could help."""
        same = (recipe.encoding, recipe.delimiter) == (self.recipe.encoding, self.recipe.delimiter)
        reading = Reading(self.origin, recipe, self.source if same else None)
        try:
            reading = replace(reading, source=reading.source or self._read(recipe, monitor))
            assert reading.source
            preview = interpret(reading.source, recipe, monitor)
        except EffortDeskError as error:
            readable = isinstance(self.origin, str) or (self.is_text and self.origin.is_file())
            if isinstance(error, Cancelled) or not (reading.source or readable):
                raise
            return replace(reading, fault=str(error))
        return replace(reading, preview=preview, projects=_projects(preview), cells=_cells(preview))

    def _read(self, recipe: Recipe, monitor: Monitor) -> Source:
        if isinstance(self.origin, str):
            return pasted_source(self.origin, recipe, monitor)
        return read_source(self.origin, recipe, monitor)


def _rows_that_fit(columns: int) -> int:
    return min(_ROWS_SHOWN, _CELLS_SHOWN // (columns + 1))


def _projects(preview: Preview) -> Rows:
    history = preview.history
    first = history.frame.iloc[: _rows_that_fit(len(history.columns))]
    return [
        ["Learnt from", *first.columns],
        *(
            [value_text(learnt), *(value_text(cell)[:_LONGEST_CELL] for cell in cells)]
            for learnt, cells in zip(
                history.learnable, first.astype(object).fillna("").to_numpy(), strict=False
            )
        ),
    ]


def _cells(preview: Preview) -> Rows:
    assert preview.sheet
    cells = preview.sheet.cells
    return [
        ["", *map(column_letters, range(cells.shape[1]))],
        *(
            [str(number), *("" if cell is None else label(cell)[:_LONGEST_CELL] for cell in row)]
            for number, row in enumerate(cells[: _rows_that_fit(cells.shape[1])], 1)
        ),
    ]
