"""A Workspace to the lines of its file, and back. Each column has a line, so that no one step takes long."""

import json
import os
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from effortdesk.estimate.stages import STAGES
from effortdesk.history.columns import KINDS_OF_ROLE, SINGLE_ROLES, Column, Kind
from effortdesk.history.parsing import typed_array
from effortdesk.history.table import History
from effortdesk.methods.registry import method_named
from effortdesk.workspace import schema
from effortdesk.workspace.document import Workspace
from effortdesk.workspace.source import Source

_PLAIN_FIELDS = (
    "method",
    "settings",
    "seed",
    "project",
    "ruled_out",
    "plan",
    "report",
    "saved",
    "candidates",
)


def to_lines(workspace: Workspace, folder: Path) -> Iterator[bytes]:
    """`folder` is where the file will lie."""
    history, source = workspace.history, workspace.source
    imported = source.imported if source and source.imported is not history else None
    record = schema.WorkspaceRecord(
        history=_table_record(history),
        source=_source_record(source, imported, folder) if source else None,
        **{name: getattr(workspace, name) for name in _PLAIN_FIELDS},
    )
    line = schema.WORKSPACE.dump_json(record, warnings=False)
    # A file that would not open again must never replace one that does.
    schema.WORKSPACE.validate_json(line)
    yield line
    for table in (history,) if imported is None else (history, imported):
        yield json.dumps(table.frame.index.tolist(), separators=(",", ":")).encode()
        for column in table.columns:
            yield schema.CELLS[column.kind].dump_json(_cells(table.frame[column.name], column))


def from_lines(lines: Iterator[bytes], folder: Path) -> Workspace:
    """Raises ValueError or EffortDeskError, saying what is wrong."""
    record = schema.WORKSPACE.validate_json(_next(lines))
    method_named(record.method).settings(record.settings)
    if record.project.stage not in (None, *STAGES):
        raise ValueError(f'"{record.project.stage}" is no stage')
    history, source = _history(record.history, lines), None
    if stored := record.source:
        imported = _history(stored.imported, lines) if stored.imported else history
        beside = {old: os.path.normpath(folder / new) for old, new in stored.relative.items()}
        # A path that leaves the folder's drive could name another computer, which is not to be contacted.
        moved = {old: new for old, new in beside.items() if Path(new).drive == folder.drive and _is_file(new)}
        recipe = replace(stored.recipe, join=moved.get(stored.recipe.join or "", stored.recipe.join))
        source = Source(moved.get(stored.path, stored.path), recipe, imported)
    if any(line.strip() for line in lines):
        raise ValueError("it has more lines than columns")
    return Workspace(history, source, **{name: getattr(record, name) for name in _PLAIN_FIELDS})


def _is_file(path: str) -> bool:
    with suppress(OSError):
        return Path(path).is_file()
    return False


def _source_record(source: Source, imported: History | None, folder: Path) -> schema.SourceRecord:
    # A shared folder has another path on each computer, but the files in it keep their places.
    relative = {}
    for path in filter(None, (source.path, source.recipe.join)):
        with suppress(ValueError):  # on another drive
            relative[path] = Path(os.path.relpath(path, folder)).as_posix()
    table = None if imported is None else _table_record(imported)
    return schema.SourceRecord(source.path, relative, source.recipe, table)


def _table_record(history: History) -> schema.TableRecord:
    left_out = tuple(sorted(map(int, history.left_out)))
    return schema.TableRecord(history.columns, left_out, history.work_time, history.messages)


def _cells(values: pd.Series, column: Column) -> list[object]:
    if column.kind is Kind.DATE:
        values = pd.Series(np.datetime_as_string(values.to_numpy(), "D")).mask(values.isna().to_numpy())
    return values.astype(object).where(values.notna(), None).tolist()


def _next(lines: Iterator[bytes]) -> bytes:
    if line := next(lines, b""):
        return line
    raise ValueError("it is cut short")


def _history(record: schema.TableRecord, lines: Iterator[bytes]) -> History:
    ids = pd.Index(schema.IDS.validate_json(_next(lines)), dtype="int64")
    roles = Counter(column.role for column in record.columns)
    if not ids.is_unique or len({column.name for column in record.columns}) < len(record.columns):
        raise ValueError("two projects or two columns are the same")
    if min(record.work_time.hours_per_day, record.work_time.hours_per_month) <= 0:
        raise ValueError("a working day or month has no hours")
    cells = {}
    for column in record.columns:
        values = schema.CELLS[column.kind].validate_json(_next(lines))
        if len(values) != len(ids):
            raise ValueError(f"the column {column.name} has {len(values)} cells for {len(ids)} projects")
        if column.kind not in KINDS_OF_ROLE[column.role] or (
            column.role in SINGLE_ROLES and roles[column.role] > 1
        ):
            raise ValueError(f"the column {column.name} cannot have the role {column.role}")
        cells[column.name] = typed_array(values, column.kind)
    return History(
        pd.DataFrame(cells, ids),
        record.columns,
        record.messages,
        frozenset(record.left_out),
        record.work_time,
    )
