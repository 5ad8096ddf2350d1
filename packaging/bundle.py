"""Builds the standalone application in dist/, tries it out, and packs it for this platform.

Run it with `python packaging/start.py bundle`.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from effortdesk import __version__
from effortdesk.bundled import RESOURCES, SAMPLE

PACKAGING = Path(__file__).resolve().parent
BUILD, DIST = PACKAGING.parent / "build", PACKAGING.parent / "dist"
ICON = RESOURCES / "icons" / "effortdesk.svg"
FOLDER = DIST / "effortdesk"


def build() -> None:
    BUILD.mkdir(exist_ok=True)
    icon = QImageReader(str(ICON))
    icon.setScaledSize(QSize(512, 512))
    icon.read().save(str(BUILD / "effortdesk.png"))
    places = ["--distpath", str(DIST), "--workpath", str(BUILD), str(PACKAGING / "effortdesk.spec")]
    subprocess.run(
        [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN", *places], check=True
    )


def try_out() -> None:
    """Make an estimate, a PDF and a comparison, away from the checkout and with no Python on the path."""
    program = FOLDER / ("effortdesk" if sys.platform == "linux" else "effortdesk-cli")
    bare = {name: value for name, value in os.environ.items() if name.upper() not in ("PATH", "PYTHONPATH")}
    with tempfile.TemporaryDirectory() as folder:
        history = shutil.copy(SAMPLE, folder)
        words = ["estimate", history, "--set", "Story points=200", "--json", "--report", "report.pdf"]
        estimate = json.loads(subprocess.check_output([program, *words], cwd=folder, env=bare))
        if not estimate["p10"] < estimate["effort"] < estimate["p90"]:
            sys.exit(f"The bundle's estimate makes no sense: {estimate}")
        if not Path(folder, "report.pdf").read_bytes().startswith(b"%PDF"):
            sys.exit("The bundle's report is no PDF.")
        subprocess.check_output([program, "compare", history, "--methods", "lp4ee,gp"], cwd=folder, env=bare)


def pack() -> None:
    name = f"EffortDesk-{__version__}"
    if sys.platform == "win32":
        defines = [f"/DVersion={__version__}", f"/DFolder={FOLDER}", f"/O{DIST}", f"/F{name}-setup"]
        subprocess.run(["iscc", *defines, PACKAGING / "windows" / "installer.iss"], check=True)
    elif sys.platform == "darwin":
        image = [
            "-volname",
            "EffortDesk",
            "-srcfolder",
            str(DIST / "EffortDesk.app"),
            str(DIST / f"{name}.dmg"),
        ]
        subprocess.run(["hdiutil", "create", "-ov", "-format", "UDZO", *image], check=True)
    else:
        shutil.copytree(PACKAGING / "linux", FOLDER, dirs_exist_ok=True)
        shutil.copy(ICON, FOLDER)
        shutil.make_archive(str(DIST / f"{name}-linux"), "gztar", DIST, FOLDER.name)


if __name__ == "__main__":
    build()
    try_out()
    pack()
    print(f"Built and tried out: {DIST}")
