import gc
import threading

import pytest
from PySide6.QtCore import QEvent

from effortdesk.gui import theme
from effortdesk.gui.widgets import dialogs
from effortdesk.gui.window import MainWindow
from tests.gui.user import Answers


@pytest.fixture(autouse=True)
def _own_home(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("EFFORTDESK_HOME", str(tmp_path_factory.mktemp("home")))


@pytest.fixture(autouse=True)
def _collect_on_the_gui_thread():
    """As the application does: a collection on a worker thread can destroy Qt objects there and crash."""
    gc.disable()
    yield
    gc.collect(0)
    gc.enable()


@pytest.fixture
def answers(monkeypatch):
    """Stands in for the standard dialogs: queue what the user would choose in each."""
    answers = Answers()
    for name in ("ask", "ask_text", "file_to_open", "file_to_save"):
        monkeypatch.setattr(dialogs, name, answers.dialog(name))
    return answers


@pytest.fixture
def window(qapp, qtbot, answers):
    """The real main window at 1366 x 768, which must leave no worker thread behind."""
    theme.apply("light")
    window = MainWindow()
    window.resize(1366, 768)
    window.show()
    window.activateWindow()
    yield window
    if window.desk:
        window.desk.document.stored = window.desk.workspace
    assert window.close()
    window.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("effortdesk")]
