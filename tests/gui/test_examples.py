from PySide6.QtWidgets import QMenu

from tests.gui.user import settle
from tests.loopback import serving  # noqa: F401


def open_made_up(qtbot, window):
    menu = next(menu for menu in window.findChildren(QMenu) if menu.title() == "Open e&xample")
    menu.aboutToShow.emit()
    action = next(action for action in menu.actions() if action.text().startswith("Made up"))
    assert "Nobody, 2000" in action.toolTip()
    action.trigger()
    settle(qtbot, window)


def test_a_download_is_asked_for_once_with_its_source_and_credit(site, qtbot, window, answers):
    answers.give("ask", "Download")
    open_made_up(qtbot, window)
    assert (window.desk.document.title, len(window.desk.workspace.history)) == ("Made up", 12)
    window.desk.document.stored = window.desk.workspace
    open_made_up(qtbot, window)
    ((_, question, _, detail),) = answers.asked
    assert "127.0.0.1" in question
    assert "Nobody, 2000" in detail
    assert site.requests == 1


def test_declining_fetches_nothing(site, qtbot, window):
    open_made_up(qtbot, window)
    assert window.desk is None
    assert site.requests == 0


def test_a_failed_download_is_reported(site, qtbot, window, answers):
    site.status = 404
    answers.give("ask", "Download")
    with qtbot.waitSignal(window.tasks.failed) as failure:
        open_made_up(qtbot, window)
    assert "could not be downloaded" in str(failure.args[0])
    assert window.desk is None
