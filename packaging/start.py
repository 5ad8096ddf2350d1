"""Runs EffortDesk from this checkout, in a local environment made from pinned versions.

python packaging/start.py [WORDS]    the window, or the command line
python packaging/start.py test       the tests; further words go to pytest
python packaging/start.py lint       ruff, mypy and import-linter
python packaging/start.py bundle     the standalone application, in dist/
"""

from __future__ import annotations

import ctypes
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")

# What Qt needs of a Linux system: each library, with its package for apt-get, dnf and pacman.
QT_LIBRARIES = {
    "libEGL.so.1": ("libegl1", "mesa-libEGL", "libglvnd"),
    "libGL.so.1": ("libgl1", "mesa-libGL", "libglvnd"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1 fonts-dejavu-core", "fontconfig dejavu-sans-fonts", "ttf-dejavu"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2", "glib2"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon", "libxkbcommon"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb", "libxcb"),
}
INSTALLERS = {
    "apt-get": "apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y",
    "dnf": "dnf install -y",
    "pacman": "pacman -S --needed --noconfirm",
}


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def install_qt_libraries() -> None:
    missing = [library for library in QT_LIBRARIES if not loads(library)]
    if not missing:
        return
    for place, (manager, install) in enumerate(INSTALLERS.items()):
        if shutil.which(manager):
            command = f"{install} {' '.join(QT_LIBRARIES[library][place] for library in missing)}"
            # sudo -n works only where it needs no password.
            as_root = ["sudo", "-n"] if os.geteuid() and shutil.which("sudo") else []
            if (as_root or not os.geteuid()) and not subprocess.call(
                [*as_root, "sh", "-c", command], stdout=2
            ):
                return
            sys.exit(
                f"Qt needs system libraries. Install them, then start again:\n\n  sudo sh -c '{command}'"
            )
    sys.exit(f"Qt needs these system libraries. Install them, then start again: {', '.join(missing)}")


def install(pins: str) -> None:
    """Install a file of pinned versions, unless this environment already has them."""
    wanted, stamp = ROOT / "packaging" / "pins" / pins, ENVIRONMENT / pins
    if stamp.is_file() and stamp.read_bytes() == wanted.read_bytes():
        return
    print(f"Installing the libraries of pins/{pins} into {ENVIRONMENT}. This happens once.", file=sys.stderr)
    if not shutil.which("pip", path=PROGRAMS):
        venv.create(ENVIRONMENT, with_pip=True, clear=True, symlinks=os.name != "nt")
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "-r", wanted], stdout=2):
        sys.exit("The libraries could not be installed. Check the connection, then start again.")
    shutil.copyfile(wanted, stamp)


def main(words: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script may be started by any Python
        sys.exit("EffortDesk needs Python 3.11 or later.")
    if sys.platform == "linux":
        install_qt_libraries()
    install("run.txt")
    os.environ["PYTHONPATH"] = str(ROOT)
    if words[:1] == ["test"]:
        install("test.txt")
        return subprocess.call(
            [PYTHON, "-m", "pytest", "-n", "auto", "--maxprocesses=4", *words[1:]], cwd=ROOT
        )
    if words == ["lint"]:
        install("lint.txt")
        checks = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])
        return max(subprocess.call([PROGRAMS / name, *more], cwd=ROOT) != 0 for name, *more in checks)
    if words == ["bundle"]:
        install("bundle.txt")
        return subprocess.call([PYTHON, ROOT / "packaging" / "bundle.py"])
    return subprocess.call([PYTHON, "-m", "effortdesk", *words])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
