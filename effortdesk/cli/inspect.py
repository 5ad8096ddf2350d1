"""`effortdesk inspect`: how a file is read."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from effortdesk.cli.opening import workspace_from
from effortdesk.cli.printing import aligned
from effortdesk.cli.source import add_history_arguments
from effortdesk.history.columns import Kind, Role
from effortdesk.wording import counted, fixed

if TYPE_CHECKING:
    from effortdesk.history.table import History

_SHOWN_ROWS = 5


def add_arguments(parser: ArgumentParser) -> None:
    add_history_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print the columns, messages and rows as JSON")


def run(arguments: Namespace) -> None:
    history = workspace_from(arguments).history
    print(json.dumps(_as_json(history), indent=2) if arguments.json else _as_text(history))


def _rows(history: "History", most: int | None = None) -> list[dict[str, Any]]:
    frame = history.frame.iloc[:most]
    days = {c.name: frame[c.name].dt.strftime("%Y-%m-%d") for c in history.columns if c.kind is Kind.DATE}
    cells = [days.get(name, frame[name]).to_numpy(object, na_value=None).tolist() for name in frame.columns]
    return [dict(zip(frame.columns, row, strict=True)) for row in zip(*cells, strict=True)]


def _as_json(history: "History") -> dict[str, Any]:
    return {
        "projects": len(history),
        "finished": int(history.finished.sum()),
        "learnt_from": int(history.learnable.sum()),
        "effort": history.effort,
        "effort_unit": history.effort_unit,
        "size": history.size,
        "size_unit": history.size_unit,
        "features": history.features,
        "columns": [asdict(column) for column in history.columns],
        "messages": [asdict(message) for message in history.messages],
        "rows": _rows(history),
    }


def _as_text(history: "History") -> str:
    total = history.frame[history.effort].sum() if history.effort else 0
    summary = (
        f"{counted(len(history), 'project')}, {fixed(history.learnable.sum())} of them to learn from. "
        f"Their effort adds up to {fixed(total)} {history.effort_unit or '(unit unknown)'}."
    )
    columns = [
        (c.name, c.kind, c.role, c.unit or "", "" if c.role is Role.INPUT else c.reason)
        for c in history.columns
    ]
    rows = [[_shown(cell) for cell in row.values()] for row in _rows(history, _SHOWN_ROWS)]
    parts = [
        summary,
        aligned([("Column", "Kind", "Role", "Unit", "Why"), *columns]),
        "\n".join(f"{message.severity.capitalize()}: {message}" for message in history.messages),
        f"The first {counted(len(rows), 'row')}:\n"
        + aligned([list(map(_shown, history.frame.columns)), *rows]),
    ]
    return "\n\n".join(filter(None, parts))


def _shown(cell: Any) -> str:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    text = "" if cell is None else f"{cell:.10g}" if isinstance(cell, float) else " ".join(str(cell).split())
    return text if len(text) <= 30 else f"{text[:27]}..."
