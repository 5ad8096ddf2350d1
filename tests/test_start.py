import importlib.util
import re
import tomllib

import pytest

from effortdesk.bundled import DOCS

ROOT = DOCS.parent


@pytest.fixture
def start(monkeypatch):
    """The start script, on a Debian system that lacks one of Qt's libraries and has no sudo."""
    spec = importlib.util.spec_from_file_location("start", ROOT / "packaging" / "start.py")
    start = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(start)
    start.commands = []
    monkeypatch.setattr(start, "loads", lambda library: library != "libEGL.so.1")
    monkeypatch.setattr(start.shutil, "which", lambda program: program == "apt-get")
    monkeypatch.setattr(start.subprocess, "call", lambda command, **_: start.commands.append(command))
    return start


def test_root_gets_the_missing_libraries_installed(start, monkeypatch):
    monkeypatch.setattr(start.os, "geteuid", lambda: 0, raising=False)
    start.install_qt_libraries()
    assert start.commands[0][-1].endswith("apt-get install -y libegl1")


def test_another_user_is_given_the_one_command(start, monkeypatch):
    monkeypatch.setattr(start.os, "geteuid", lambda: 1000, raising=False)
    with pytest.raises(SystemExit, match=r"sudo sh -c '.*apt-get install -y libegl1'"):
        start.install_qt_libraries()
    assert start.commands == []


def test_every_dependency_is_pinned():
    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    pinned = re.findall(
        r"^(.+?)==", (ROOT / "packaging" / "pins" / "run.txt").read_text(encoding="utf-8"), re.M
    )
    assert {line.split(">=")[0].lower() for line in wanted} <= set(pinned)
