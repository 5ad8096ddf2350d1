"""Reads a user's file, and writes one: whole, or not at all."""

import errno
import os
import shutil
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from effortdesk.errors import EffortDeskError

_REMEDIES = {
    errno.ENOENT: "its folder does not exist. Choose another folder",
    errno.ENOTDIR: "its folder does not exist. Choose another folder",
    errno.EISDIR: "a folder has that name. Choose another name",
    errno.ENOSPC: "the disk is full. Free some space or choose another drive",
    errno.EROFS: "its folder is read-only. Choose another folder",
    errno.EACCES: "its folder is read-only, or the file is open in another program such as Excel. "
    "Close it there or choose another folder",
}


def refuse_to_replace(target: str | Path, *sources: str | Path | None) -> None:
    """Keep an export from being written over a file that it was made from."""
    for source in sources:
        if source and Path(source).exists() and Path(target).exists() and Path(target).samefile(source):
            raise EffortDeskError(f"{target} holds the projects themselves. Choose another name to save as.")


def read_file(path: Path, check_size: Callable[[int], None] | None = None) -> bytes:
    """`check_size` may refuse the file before it is read."""
    try:
        if check_size:
            check_size(path.stat().st_size)
        return path.read_bytes()
    except FileNotFoundError:
        raise EffortDeskError(f"There is no file {path}. Check its name and folder.") from None
    except OSError as error:
        raise EffortDeskError(
            f"{path} could not be read: {error.strerror}. Close it in other programs, and check that you "
            "may open it."
        ) from error


def write_file(path: str | Path, content: bytes) -> None:
    """Write a sibling file and swap it in, so that a failure or a crash leaves the old file as it was."""
    target = Path(path).resolve()
    draft = target.parent / f".effortdesk-{uuid.uuid4().hex}.tmp"
    try:
        # A swap needs only the folder's permission, and would pass over the file's own.
        if target.is_file() and not os.access(target, os.W_OK):
            raise EffortDeskError(f"{path} could not be saved: it is read-only. Choose another name.")
        with draft.open("xb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        remedy = _REMEDIES.get(error.errno or 0, f"{error.strerror}. Choose another name or folder")
        raise EffortDeskError(f"{path} could not be saved: {remedy}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
