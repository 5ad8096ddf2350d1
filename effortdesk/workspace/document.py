"""The workspace, and the one door through which it changes."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import pandas as pd

from effortdesk.estimate.model import Model, fit
from effortdesk.estimate.plan import Plan
from effortdesk.estimate.project import NewProject
from effortdesk.history.table import History
from effortdesk.methods.registry import DEFAULT_METHOD
from effortdesk.progress import UNWATCHED, Monitor
from effortdesk.workspace.candidates import Candidates
from effortdesk.workspace.report_options import ReportOptions
from effortdesk.workspace.saved import SavedEstimate
from effortdesk.workspace.source import Source

_UNDO_DEPTH = 200


@dataclass(frozen=True, eq=False)
class Workspace:
    """All that a `.effortdesk` file holds. `settings` are the parameters changed from the method's own."""

    history: History
    source: Source | None = None
    method: str = DEFAULT_METHOD
    settings: dict[str, Any] = field(default_factory=dict)
    seed: int = 0
    project: NewProject = field(default_factory=NewProject)
    ruled_out: dict[int, str] = field(default_factory=dict)
    plan: Plan = field(default_factory=Plan)
    report: ReportOptions = field(default_factory=ReportOptions)
    saved: tuple[SavedEstimate, ...] = ()
    candidates: Candidates | None = None

    def fits_as(self, other: "Workspace") -> bool:
        """Whether both give the same model."""
        chosen = (self.method, self.settings, self.seed, self.ruled_out)
        return self.history is other.history and chosen == (
            other.method,
            other.settings,
            other.seed,
            other.ruled_out,
        )

    def fit(self, monitor: Monitor = UNWATCHED) -> Model:
        present = {id_: why for id_, why in self.ruled_out.items() if id_ in self.history.frame.index}
        return fit(self.history, self.method, self.seed, ruled_out=present, monitor=monitor, **self.settings)


class Document:
    """An open workspace with its undo history. Workspaces are immutable, so an undo step is the old one.

    `stamp` identifies the content of the file at `path`, as last opened or saved.
    """

    def __init__(
        self, workspace: Workspace, title: str, path: Path | None = None, stamp: str | None = None
    ) -> None:
        self.workspace, self.title, self.path, self.stamp = workspace, title, path, stamp
        self.stored: Workspace | None = workspace
        self._undo: list[tuple[str, Workspace]] = []
        self._redo: list[tuple[str, Workspace]] = []
        self._merging: str | None = None

    @property
    def modified(self) -> bool:
        """Whether closing would lose work: `stored` is the workspace as last opened or saved."""
        return self.workspace is not self.stored

    def edit(self, label: str, *, merge: bool = False, **changes: Any) -> None:
        """Replace fields of the workspace. With `merge`, a run of edits with one label is undone as one."""
        edited = replace(self.workspace, **changes)
        if not (merge and self._merging == label):
            self._undo = [*self._undo[1 - _UNDO_DEPTH :], (label, self.workspace)]
        self.workspace, self._redo, self._merging = edited, [], label if merge else None

    @property
    def undo_label(self) -> str | None:
        return self._undo[-1][0] if self._undo else None

    @property
    def redo_label(self) -> str | None:
        return self._redo[-1][0] if self._redo else None

    def undo(self) -> None:
        self._move(self._undo, self._redo)

    def redo(self) -> None:
        self._move(self._redo, self._undo)

    def _move(self, source: list[tuple[str, Workspace]], target: list[tuple[str, Workspace]]) -> None:
        if source:
            label, workspace = source.pop()
            target.append((label, self.workspace))
            self.workspace, self._merging = workspace, None


def empty_document() -> Document:
    return Document(Workspace(History(pd.DataFrame(), ())), "")
