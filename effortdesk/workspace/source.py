"""Where a workspace's history came from, so that it can be refreshed."""

from dataclasses import dataclass

from effortdesk.history.table import History
from effortdesk.sheets.recipe import Recipe


@dataclass(frozen=True, eq=False)
class Source:
    """`imported` is the history as last read from `path`. What differs from it is the user's own editing."""

    path: str
    recipe: Recipe
    imported: History
