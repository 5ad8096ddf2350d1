"""Finds data/, docs/ and resources/: inside the package when installed, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

DATA = _ROOT / "data"
DOCS = _ROOT / "docs"
RESOURCES = _ROOT / "resources"

SAMPLE = DATA / "sample-history.xlsx"
TEMPLATE = DATA / "history-template.xlsx"
