"""What a workspace file holds, as docs/file-format.md describes it, and the checks on reading one.

These records, and the dataclasses that they hold, are the format. Renaming or removing a field needs a new
VERSION and a migration; a new field needs a default.
"""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import ConfigDict, Field, FiniteFloat, TypeAdapter, with_config

from effortdesk.errors import Message
from effortdesk.estimate.plan import Plan
from effortdesk.estimate.project import NewProject
from effortdesk.history.columns import Column, Kind
from effortdesk.history.units import WorkTime
from effortdesk.sheets.recipe import Recipe
from effortdesk.workspace.candidates import Candidates
from effortdesk.workspace.report_options import ReportOptions
from effortdesk.workspace.saved import SavedEstimate

VERSION = 1


@dataclass(frozen=True)
class TableRecord:
    """A History without its ids and cells, which follow on lines of their own."""

    columns: tuple[Column, ...]
    left_out: tuple[int, ...]
    work_time: WorkTime
    messages: tuple[Message, ...]


@dataclass(frozen=True)
class SourceRecord:
    """`relative` has each source file's path from the workspace's folder. `imported` is None if unedited."""

    path: str
    relative: dict[str, str]
    recipe: Recipe
    imported: TableRecord | None


# An unknown field is refused, since saving again would drop it.
@with_config(ConfigDict(extra="forbid", strict=True, allow_inf_nan=False))
@dataclass(frozen=True)
class WorkspaceRecord:
    history: TableRecord
    source: SourceRecord | None
    method: str
    settings: dict[str, Any]
    seed: Annotated[int, Field(ge=0)]
    project: NewProject
    ruled_out: dict[int, str]
    plan: Plan
    report: ReportOptions
    saved: tuple[SavedEstimate, ...]
    candidates: Candidates | None = None


_STRICT = ConfigDict(strict=True)
_TEXTS: TypeAdapter[list[Any]] = TypeAdapter(list[str | None], config=_STRICT)

WORKSPACE = TypeAdapter(WorkspaceRecord)
IDS = TypeAdapter(list[Annotated[int, Field(ge=0, lt=2**53)]], config=_STRICT)
CELLS: dict[Kind, TypeAdapter[list[Any]]] = dict.fromkeys(Kind, _TEXTS) | {
    Kind.NUMBER: TypeAdapter(list[FiniteFloat | None], config=_STRICT),
    Kind.YES_NO: TypeAdapter(list[bool | None], config=_STRICT),
}
