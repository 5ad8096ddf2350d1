"""Public project histories, from a local folder or downloaded on request. They are other people's work."""

import hashlib
import json
import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import platformdirs

from effortdesk import wording
from effortdesk.bundled import DATA
from effortdesk.errors import EffortDeskError, Message, Severity, unknown_name
from effortdesk.history.table import History
from effortdesk.progress import UNWATCHED, Monitor, Step

FOLDER_VARIABLE = "EFFORTDESK_DATASETS"
_TIMEOUT_SECONDS = 10


@dataclass(frozen=True)
class Example:
    """One entry of data/catalog.json. `features` are the columns known before a project starts.

    Where a file repeats a project's effort on several rows, `one_row_each` names the column that tells which.
    """

    name: str
    title: str
    summary: str
    credit: str
    projects: int
    file: str
    url: str
    sha256: str
    effort: str
    effort_unit: str
    size: str
    size_unit: str
    duration: str | None = None
    own_estimate: str | None = None
    one_row_each: str | None = None
    features: list[str] | None = None
    categories: list[str] | None = None
    known_only_afterwards: list[str] | None = None

    @property
    def description(self) -> str:
        return f"{self.summary} {wording.counted(self.projects, 'record')}, from {self.credit}."

    def local_file(self) -> Path | None:
        """The copy in the user's folder, or else an intact one from an earlier download."""
        folder = os.environ.get(FOLDER_VARIABLE)
        if folder and (path := Path(folder) / self.file).is_file():
            return path
        path = _downloads() / self.file
        intact = path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256
        return path if intact else None


EXAMPLES = {
    name: Example(name, **facts)
    for name, facts in json.loads((DATA / "catalog.json").read_text(encoding="utf-8")).items()
}


def open_example(
    name: str, *, download: bool = False, monitor: Monitor = UNWATCHED, **options: Any
) -> History:
    """A public history by name. Nothing is fetched without `download`. Other keywords go to read_history."""
    from effortdesk.sheets.reading import read_history  # the menu lists the examples without the importer

    if name not in EXAMPLES:
        raise unknown_name("example", name, EXAMPLES)
    example = EXAMPLES[name]
    path = example.local_file() or (_download(example, monitor) if download else None)
    if path is None:
        raise EffortDeskError(
            f"{example.title} is not on this computer. Fetch it with File > Open example or download=True, "
            f"or set {FOLDER_VARIABLE} to a folder that holds {example.file}."
        )
    keys = (
        "effort",
        "effort_unit",
        "size",
        "size_unit",
        "duration",
        "own_estimate",
        "features",
        "categories",
    )
    history = read_history(path, monitor=monitor, **{key: getattr(example, key) for key in keys} | options)
    if example.one_row_each is None:
        return history
    # The importer's messages count and point to rows that are about to go.
    note = Message(
        Severity.INFO, f'Rows with the same "{example.one_row_each}" repeat one effort: the first is kept.'
    )
    return replace(history, frame=history.frame.drop_duplicates(example.one_row_each), messages=(note,))


def _downloads() -> Path:
    home = os.environ.get("EFFORTDESK_HOME") or platformdirs.user_cache_path("EffortDesk", appauthor=False)
    return Path(home) / "examples"


class _Progress:
    """The progress bar that pooch expects, passed on to a Monitor."""

    def __init__(self, monitor: Monitor) -> None:
        self._monitor, self._done, self.total = monitor, 0, 0

    def update(self, count: int) -> None:
        self._done += count
        self._monitor.step(Step("Downloading", min(self._done, self.total), self.total))

    def reset(self) -> None:
        self._done = 0

    def close(self) -> None:
        pass


def _download(example: Example, monitor: Monitor) -> Path:
    import pooch  # it brings in requests, which nothing else needs

    pooch.get_logger().setLevel("WARNING")
    downloader = pooch.HTTPDownloader(_Progress(monitor), chunk_size=16_384, timeout=_TIMEOUT_SECONDS)
    remedy = f"Try again later, or put {example.file} in a folder and set {FOLDER_VARIABLE} to it."
    try:
        path = pooch.retrieve(
            example.url, f"sha256:{example.sha256}", example.file, _downloads(), downloader=downloader
        )
    except OSError as error:  # which the errors of requests are too
        cause = "the site could not be reached or no longer has it"
        if error.filename:
            cause = f"{_downloads()} cannot be written to"
        raise EffortDeskError(f"{example.title} could not be downloaded: {cause}. {remedy}") from error
    except ValueError as error:
        raise EffortDeskError(
            f"The download of {example.title} does not match its checksum, so it was discarded. {remedy}"
        ) from error
    return Path(path)
