"""The sheet of projects that a workspace estimates all at once."""

from dataclasses import dataclass

import pandas as pd

Cell = bool | float | str | None


@dataclass(frozen=True)
class Candidates:
    """A copy of a sheet's cells by heading, with dates as ISO text, so that the sheet may move or go.

    `source` is the name of its file, and `unused` its headings that the history did not have.
    """

    source: str
    cells: dict[str, tuple[Cell, ...]]
    unused: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if len({len(column) for column in self.cells.values()}) > 1:
            raise ValueError("the candidates' columns differ in length")

    @classmethod
    def of(cls, source: str, projects: pd.DataFrame) -> "Candidates":
        """From what `read_projects` returns."""
        plain = projects.astype(object)
        for name, days in projects.select_dtypes("datetime").items():
            plain[name] = days.dt.strftime("%Y-%m-%d").astype(object)
        cells = {str(name): tuple(column.where(column.notna(), None)) for name, column in plain.items()}
        return cls(source, cells, tuple(projects.attrs.get("unused", ())))

    @property
    def count(self) -> int:
        return max(map(len, self.cells.values()), default=0)

    @property
    def frame(self) -> pd.DataFrame:
        return pd.DataFrame(self.cells)
