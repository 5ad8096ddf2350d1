"""What is remembered between starts, apart from any workspace."""

import os
from pathlib import Path

import platformdirs
from PySide6.QtCore import QSettings

_MOST_RECENT = 8


def home() -> Path:
    """The folder for preferences, recovery files and the log. EFFORTDESK_HOME moves it."""
    return Path(
        os.environ.get("EFFORTDESK_HOME") or platformdirs.user_data_path("EffortDesk", appauthor=False)
    )


def store() -> QSettings:
    return QSettings(str(home() / "preferences.ini"), QSettings.Format.IniFormat)


def last_folder() -> Path:
    return Path(str(store().value("folder", str(Path.home()))))


def set_last_folder(folder: Path) -> None:
    store().setValue("folder", str(folder))


def recent_files() -> list[Path]:
    return [Path(line) for line in str(store().value("recent", "")).splitlines()]


def remember_file(path: Path) -> None:
    paths = list(dict.fromkeys([path.resolve(), *recent_files()]))[:_MOST_RECENT]
    store().setValue("recent", "\n".join(map(str, paths)))
