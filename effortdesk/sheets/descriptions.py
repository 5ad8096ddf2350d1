"""The sheet in an exported workbook that describes its columns, so that it imports back as it was."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from effortdesk.history.columns import Column, Kind, Role
from effortdesk.history.parsing import label
from effortdesk.history.table import History
from effortdesk.history.units import WorkTime
from effortdesk.sheets.grid import Sheet

SHEET = "EffortDesk columns"
HEADINGS = (
    "Column",
    "Kind",
    "Role",
    "Unit",
    "Scale",
    "Codes for unknown",
    "Finished means",
    "Reason",
    "Help",
)
LEFT_OUT = "Left out of learning"
_DAY, _MONTH = "Hours in a working day", "Hours in a working month"


def description_rows(history: History) -> list[Sequence[Any]]:
    def packed(values: tuple[Any, ...]) -> str | None:
        return json.dumps(values, ensure_ascii=False) if values else None

    rows: list[Sequence[Any]] = [
        (
            c.name,
            c.kind,
            c.role,
            c.unit,
            *map(packed, (c.levels, c.missing_codes, c.finished)),
            c.reason,
            c.help,
        )
        for c in history.columns
    ]
    time = history.work_time
    return [*rows, (), (_DAY, time.hours_per_day), (_MONTH, time.hours_per_month)]


def with_descriptions(sheets: list[Sheet]) -> tuple[Sheet, ...]:
    """The sheets without the describing one, whose facts go to the others. A spoilt row is passed over."""
    about = next((s for s in sheets if s.name == SHEET and s.cells.shape[1] >= len(HEADINGS)), None)
    if about is None or len(sheets) == 1:
        return tuple(sheets)
    rows = about.cells[1:, : len(HEADINGS)].tolist()
    declared = {label(column.name): column for column in map(_column, rows) if column}
    hours = {row[0]: row[1] for row in rows if isinstance(row[1], int | float) and row[1] > 0}
    time = WorkTime(hours.get(_DAY, WorkTime.hours_per_day), hours.get(_MONTH, WorkTime.hours_per_month))
    return tuple(
        replace(s, declared=declared, exported=True, work_time=time) for s in sheets if s is not about
    )


def _column(row: list[Any]) -> Column | None:
    name, kind, role, unit, levels, codes, finished, reason, help_text = (
        "" if c is None else label(c) for c in row
    )
    try:
        scale, missing, statuses = (json.loads(text or "[]") for text in (levels, codes, finished))
        return Column(
            name,
            Kind(kind),
            Role(role),
            unit or None,
            tuple(map(str, scale)),
            tuple(map(float, missing)),
            reason,
            help_text,
            tuple(map(str, statuses)),
        )
    except (ValueError, TypeError):
        return None
