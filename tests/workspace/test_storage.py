import errno
import json
import os
import shutil
import subprocess
import sys
from dataclasses import fields, replace
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from effortdesk import EffortDeskError
from effortdesk.estimate.project import parse_rows
from effortdesk.workspace.candidates import Candidates
from effortdesk.workspace.document import Document, Workspace
from effortdesk.workspace.storage import ChangedOnDisk, load_workspace, open_document, save_workspace
from tests.made_up import made_up_history
from tests.workspace.full import CANDIDATES, PLAN, PROJECT, full_workspace

VERSION_1 = Path(__file__).with_name("version-1.effortdesk")


@pytest.fixture
def saved(tmp_path):
    return Path(shutil.copy(VERSION_1, tmp_path / "bids.effortdesk"))


def assert_same_history(one, other):
    pd.testing.assert_frame_equal(one.frame, other.frame, check_exact=True, check_index_type="equiv")
    assert all(getattr(one, f.name) == getattr(other, f.name) for f in fields(one) if f.name != "frame")


def contains(new, old):
    """Whether all that is in `old` is in `new`, which may have gained fields."""
    if isinstance(old, dict):
        return all(key in new and contains(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(contains, new, old))
    return new == old


def test_every_part_of_a_workspace_comes_back_as_it_was(tmp_path):
    workspace = full_workspace(tmp_path)
    save_workspace(workspace, tmp_path / "bids.effortdesk")
    again = load_workspace(tmp_path / "bids.effortdesk")
    assert_same_history(again.history, workspace.history)
    assert_same_history(again.source.imported, workspace.source.imported)
    assert again.source.recipe == workspace.source.recipe
    for field in fields(Workspace):
        if field.name not in ("history", "source"):
            assert getattr(again, field.name) == getattr(workspace, field.name)
    assert again.project.values["Office"] is True
    assert again.fit().estimate(again.project).effort == workspace.fit().estimate(workspace.project).effort


def test_a_version_1_file_opens_whole(tmp_path):
    workspace = load_workspace(VERSION_1)
    assert (workspace.project, workspace.plan, workspace.saved[0].signature.by) == (PROJECT, PLAN, "Bo")
    assert workspace.candidates == CANDIDATES
    save_workspace(workspace, tmp_path / "again.effortdesk")
    old, new = (
        [json.loads(line) for line in p.read_bytes().splitlines()]
        for p in (VERSION_1, tmp_path / "again.effortdesk")
    )
    del old[1]["source"]["relative"]
    assert contains(new[1:], old[1:])


@given(st.lists(st.tuples(st.none() | st.text(), st.floats(allow_infinity=False)), min_size=0, max_size=5))
def test_any_text_and_any_number_survive(tmp_path_factory, cells):
    history, path = made_up_history(len(cells)), tmp_path_factory.getbasetemp() / "any.effortdesk"
    history.frame["Project"] = pd.array([text for text, _ in cells], dtype="str")
    history.frame["Size"] = pd.array([number for _, number in cells], dtype=float)
    save_workspace(Workspace(history), path)
    assert_same_history(load_workspace(path).history, history)


def test_a_shared_folder_works_under_another_path(tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "history.xlsx").touch()
    save_workspace(full_workspace(tmp_path / "mine"), tmp_path / "mine" / "bids.effortdesk")
    theirs = (tmp_path / "mine").rename(tmp_path / "theirs").resolve()
    assert load_workspace(theirs / "bids.effortdesk").source.path == str(theirs / "history.xlsx")


def test_a_file_from_a_newer_version_is_refused_clearly(saved):
    saved.write_bytes(b'{"format": "effortdesk", "version": 2, "more": 1}\nanything')
    with pytest.raises(EffortDeskError, match=r"newer version of EffortDesk\. Update"):
        load_workspace(saved)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (b'"format": "effortdesk"', b"\x80\x04cos\nsystem", "not an EffortDesk workspace"),
        (b'"seed":7,"project"', b'"seed":-7,"project"', "damaged.*seed"),
        (b'"seed":7,"project"', b'"seed":7,"macro":1,"project"', "damaged.*macro"),
        (b'"method":"analogy"', b'"method":"magic"', 'damaged.*no method "magic"'),
        (b'"confidence":0.9', b'"confidence":9', "damaged.*confidence"),
        (b'"role":"size"', b'"role":"effort"', "damaged.*cannot have the role"),
        (b'["Made-up 1",', b"[", "damaged.*7 cells for 8 projects"),
        (b'["Made-up 1",', b"[1,", "damaged.*string"),
    ],
)
def test_a_damaged_file_is_refused_with_the_cause(saved, old, new, words):
    saved.write_bytes(saved.read_bytes().replace(old, new, 1))
    with pytest.raises(EffortDeskError, match=words):
        load_workspace(saved)


@given(st.integers(0, VERSION_1.stat().st_size - 2))
def test_a_file_cut_short_anywhere_is_refused(tmp_path_factory, length):
    path = tmp_path_factory.getbasetemp() / "short.effortdesk"
    path.write_bytes(VERSION_1.read_bytes()[:length])
    with pytest.raises(EffortDeskError, match=r"short\.effortdesk is"):
        load_workspace(path)


def test_someone_elses_changes_are_not_overwritten(saved):
    mine, theirs = open_document(saved), open_document(saved)
    save_workspace(replace(theirs.workspace, seed=1), saved, theirs.stamp)
    with pytest.raises(ChangedOnDisk):
        save_workspace(replace(mine.workspace, seed=2), saved, mine.stamp)
    assert load_workspace(saved).seed == 1


def test_the_old_file_survives_a_kill_during_a_save(saved):
    code = """if True:
        import dataclasses, os, sys, time
        from effortdesk.workspace.storage import load_workspace, save_workspace
        os.fsync = lambda _: (print("writing", flush=True), time.sleep(60))
        save_workspace(dataclasses.replace(load_workspace(sys.argv[1]), seed=1), sys.argv[1])
    """
    with subprocess.Popen([sys.executable, "-c", code, saved], stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline() == "writing\n"
        process.kill()
    assert saved.read_bytes() == VERSION_1.read_bytes()


@pytest.mark.parametrize(
    ("code", "step", "words"),
    [(errno.ENOSPC, "fsync", "disk is full"), (errno.EROFS, "replace", "read-only")],
)
def test_the_old_file_survives_a_full_or_read_only_disk(saved, monkeypatch, code, step, words):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    workspace = replace(load_workspace(saved), seed=1)
    monkeypatch.setattr(os, step, fail)
    with pytest.raises(EffortDeskError, match=words):
        save_workspace(workspace, saved)
    assert [file.read_bytes() for file in saved.parent.iterdir()] == [VERSION_1.read_bytes()]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no read-only folders")
def test_the_old_file_survives_a_read_only_folder(saved):
    workspace, user = replace(load_workspace(saved), seed=1), os.geteuid()
    save_workspace(workspace, saved.with_name("imports-all-it-needs.effortdesk"))
    saved.parent.chmod(0o555)
    os.seteuid(user or 65534)  # root may write anywhere
    try:
        with pytest.raises(EffortDeskError, match="read-only"):
            save_workspace(workspace, saved)
    finally:
        os.seteuid(user)
        saved.parent.chmod(0o755)
    assert saved.read_bytes() == VERSION_1.read_bytes()


def test_undoing_back_to_the_saved_state_leaves_nothing_to_save():
    document = Document(Workspace(made_up_history(3)), "Test")
    document.edit("seed", merge=True, seed=1)
    document.edit("seed", merge=True, seed=12)
    assert document.modified
    document.undo()
    assert (document.modified, document.undo_label, document.redo_label) == (False, None, "seed")


def test_candidates_are_plain_cells_that_read_back_as_the_same_projects(tmp_path):
    workspace = full_workspace(tmp_path)
    projects = parse_rows(workspace.history.frame, workspace.history)
    save_workspace(
        replace(workspace, candidates=Candidates.of("a.xlsx", projects)), tmp_path / "a.effortdesk"
    )
    again = load_workspace(tmp_path / "a.effortdesk").candidates.frame
    pd.testing.assert_frame_equal(parse_rows(again, workspace.history), projects.reset_index(drop=True))
