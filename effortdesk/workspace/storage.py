"""Saves and opens `.effortdesk` files."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from effortdesk.errors import EffortDeskError
from effortdesk.files import read_file, write_file
from effortdesk.progress import UNWATCHED, Monitor
from effortdesk.workspace.document import Document, Workspace

SUFFIX = ".effortdesk"
_HEADER = re.compile(rb'\{\s*"format":\s*"effortdesk",\s*"version":\s*([1-9]\d{0,8})\b')


class ChangedOnDisk(EffortDeskError):
    """Someone else saved the file since it was opened here."""


def save_workspace(workspace: Workspace, path: str | Path, unless_changed_from: str | None = None) -> str:
    """Returns the file's stamp. With the stamp from opening it, another's changes are never overwritten."""
    from effortdesk.workspace import encoding, schema  # pydantic is slow to import

    path = Path(path)
    header = json.dumps({"format": "effortdesk", "version": schema.VERSION}).encode()
    try:
        content = b"\n".join([header, *encoding.to_lines(workspace, path.resolve().parent), b""])
    except ValueError as error:
        raise EffortDeskError(
            f"{path.name} could not be saved: {_fault(error)}. Undo the last change."
        ) from error
    if unless_changed_from and path.is_file() and _stamp(read_file(path)) != unless_changed_from:
        raise ChangedOnDisk(f"{path.name} was changed by someone else since you opened it. Save a copy.")
    write_file(path, content)
    return _stamp(content)


def open_document(path: str | Path, monitor: Monitor = UNWATCHED) -> Document:
    from effortdesk.workspace import encoding, schema

    path = Path(path)
    content = read_file(path)
    header = _HEADER.match(content)
    if header is None:
        raise EffortDeskError(
            f"{path.name} is not an EffortDesk workspace. Choose a file that EffortDesk saved."
        )
    if int(header[1]) > schema.VERSION:
        raise EffortDeskError(
            f"{path.name} was saved by a newer version of EffortDesk. Update EffortDesk to open it."
        )
    try:
        workspace = encoding.from_lines(_watched(content.split(b"\n")[1:], monitor), path.resolve().parent)
    except (ValueError, EffortDeskError) as error:
        monitor.check()
        raise EffortDeskError(
            f"{path.name} is damaged: {_fault(error)}. Open an earlier copy of it."
        ) from error
    return Document(workspace, path.stem, path.resolve(), _stamp(content))


def load_workspace(path: str | Path) -> Workspace:
    return open_document(path).workspace


def _watched(lines: Iterable[bytes], monitor: Monitor) -> Iterator[bytes]:
    for line in lines:
        monitor.check()
        yield line


def _stamp(content: bytes) -> str:
    """By content: a shared drive's clock and a sync tool both change a file's time without changing it."""
    return hashlib.sha256(content).hexdigest()


def _fault(error: Exception) -> str:
    from pydantic import ValidationError

    if not isinstance(error, ValidationError):
        return str(error).rstrip(".")
    first = error.errors()[0]
    return f"{first['msg']} at {'.'.join(map(str, first['loc']))}" if first["loc"] else first["msg"]
