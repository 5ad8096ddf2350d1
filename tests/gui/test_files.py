from dataclasses import replace

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

import effortdesk
from effortdesk.bundled import TEMPLATE
from effortdesk.gui import preferences
from effortdesk.gui.files import recovery
from effortdesk.workspace.document import Workspace
from effortdesk.workspace.storage import load_workspace, save_workspace
from tests.gui.user import open_history, press, settle, type_into
from tests.made_up import made_up_history


@pytest.fixture
def opened(window, qtbot, tmp_path):
    """The path of a workspace that is open in the window, with an unsaved name typed in."""
    path = tmp_path / "bids.effortdesk"
    save_workspace(Workspace(made_up_history(8), method="abe"), path)
    files = QMimeData()
    files.setUrls([QUrl.fromLocalFile(path)])
    drop = QDropEvent(
        QPointF(), Qt.DropAction.CopyAction, files, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    )
    window.dropEvent(drop)
    settle(qtbot, window)
    type_into(window.workbench.form.name, "Claims")
    assert window.isWindowModified()
    return path


def test_saving_asks_for_a_name_once(window, qtbot, answers, tmp_path):
    open_history(qtbot, window, made_up_history(8))
    answers.give("file_to_save", tmp_path / "bids.effortdesk")
    for name in ("One", "Two"):
        type_into(window.workbench.form.name, name)
        press(window.workbench, "Save")
        settle(qtbot, window)
        assert load_workspace(tmp_path / "bids.effortdesk").project.name == name
    assert (len(answers.asked), window.isWindowModified()) == (1, False)
    assert preferences.recent_files() == [(tmp_path / "bids.effortdesk").resolve()]


@pytest.mark.parametrize(
    ("answer", "closes", "name"), [(None, False, ""), ("Discard", True, ""), ("Save", True, "Claims")]
)
def test_closing_asks_about_unsaved_work(window, opened, answers, answer, closes, name):
    answers.give("ask", answer)
    assert window.close() is closes
    assert load_workspace(opened).project.name == name


def test_a_failed_save_keeps_the_window_and_the_work(window, qtbot, answers, tmp_path):
    open_history(qtbot, window, made_up_history(8))
    type_into(window.workbench.form.name, "Claims")
    answers.give("ask", "Save")
    answers.give("file_to_save", tmp_path / "absent" / "bids.effortdesk")
    assert not window.close()
    assert "folder does not exist" in window.messages.text.text()


def test_a_file_changed_by_someone_else_leads_to_a_copy(window, qtbot, opened, answers):
    save_workspace(replace(load_workspace(opened), seed=5), opened)
    answers.give("ask", "Save a copy")
    answers.give("file_to_save", opened.with_name("mine.effortdesk"))
    press(window.workbench, "Save")
    settle(qtbot, window)
    theirs, mine = load_workspace(opened), load_workspace(opened.with_name("mine.effortdesk"))
    assert [(w.seed, w.project.name) for w in (theirs, mine)] == [(5, ""), (0, "Claims")]


def test_a_damaged_file_leaves_the_open_work_alone(window, qtbot, opened):
    opened.with_name("bad.effortdesk").write_bytes(opened.read_bytes()[:900])
    window.files.open_path(opened.with_name("bad.effortdesk"))
    settle(qtbot, window)
    assert "bad.effortdesk is damaged" in window.messages.text.text()
    assert window.desk.workspace.project.name == "Claims"


def test_saving_on_the_way_to_opening_the_same_file_keeps_what_was_saved(window, qtbot, opened, answers):
    answers.give("ask", "Save")
    window.files.open_path(opened)
    settle(qtbot, window)
    assert window.desk.workspace.project.name == load_workspace(opened).project.name == "Claims"


def test_work_is_recovered_after_a_crash(window, qtbot, opened, answers):
    window.files.autosave()
    settle(qtbot, window)
    assert recovery.left_behind() == []
    # A crash leaves the copy, frees its lock, and loses what the window held.
    window.files._autosave._copy.lock.unlock()
    del window.files
    open_history(qtbot, window, made_up_history(3))

    answers.give("ask", "Recover")
    window.files.offer_recovery()
    settle(qtbot, window)
    document = window.desk.document
    assert (document.workspace.project.name, document.path, document.modified) == (
        "Claims",
        opened.resolve(),
        True,
    )
    answers.give("ask", "Save")
    assert window.close()
    assert load_workspace(opened).project.name == "Claims"
    assert list((preferences.home() / "recovery").iterdir()) == []


def test_the_history_exports_to_excel(window, qtbot, opened, answers):
    answers.give("file_to_save", opened.with_name("export.xlsx"))
    window.menus.actions["Export the history to Excel"].trigger()
    settle(qtbot, window)
    assert (
        effortdesk.read_history(opened.with_name("export.xlsx")).features
        == window.desk.workspace.history.features
    )


def test_the_template_is_saved_for_filling_in(window, answers, tmp_path):
    answers.give("file_to_save", tmp_path / "mine.xlsx")
    press(window.welcome, "Start from a template")
    assert (tmp_path / "mine.xlsx").read_bytes() == TEMPLATE.read_bytes()
