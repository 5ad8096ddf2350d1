"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

import effortdesk
from effortdesk.bundled import DOCS, SAMPLE
from effortdesk.cli import main

PAGES = [DOCS.parent / "README.md", *sorted(DOCS.rglob("*.md"))]
EXAMPLE = re.compile(r"^```(python|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def text_of(page):
    return page.read_text(encoding="utf-8")


def name_of(page):
    return page.relative_to(DOCS.parent).as_posix()


@pytest.mark.parametrize("page", [page for page in PAGES if EXAMPLE.search(text_of(page))], ids=name_of)
def test_the_examples_run_in_order(page, tmp_path, monkeypatch, qapp):
    shutil.copy(SAMPLE, tmp_path / "projects.xlsx")
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, code in EXAMPLE.findall(text_of(page)):
        if language == "python":
            exec(compile(code, str(page), "exec"), names)
            continue
        for line in re.findall(r"^\$ (.*)", code.replace("\\\n", " "), re.MULTILINE):
            program, *words = shlex.split(line, comments=True)
            assert (program, main(words)) == ("effortdesk", 0), line


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_to_files(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", text_of(page))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_contents_list_every_page():
    listed = text_of(DOCS / "index.md") + text_of(DOCS / "methods.md")
    pages = [Path(page).relative_to(DOCS).as_posix() for page in PAGES[1:]]
    assert [page for page in pages if f"({page})" not in listed] == ["index.md"]


def test_every_method_and_public_name_is_documented_and_exists():
    assert [
        name for name in effortdesk.method_names() if f"`{name}`" not in text_of(DOCS / "methods.md")
    ] == []
    assert [name for name in effortdesk.__all__ if name not in text_of(DOCS / "api.md")] == []
    assert all(callable(getattr(effortdesk, name)) for name in effortdesk.__all__)
