import subprocess
import sys

import pytest
from PySide6.QtCore import QPoint, QUrl
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QAbstractButton, QHeaderView, QScrollBar, QWidget

from effortdesk import EffortDeskError
from effortdesk.bundled import DOCS
from effortdesk.charts.palette import DARK
from effortdesk.gui import preferences
from effortdesk.gui.faults import Faults
from effortdesk.gui.help import HelpWindow
from effortdesk.gui.menus import TABS
from tests.gui.user import open_history, press, settle
from tests.made_up import made_up_history


def test_the_welcome_page_loads_no_heavy_library():
    code = "import sys, effortdesk.gui.app; print(list({'numpy', 'pandas', 'pyqtgraph'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.strip() == "[]"


def test_the_application_starts_without_pysides_import_hook_and_within_the_screen():
    code = (
        "import builtins; from effortdesk.gui import app; qt = app.QApplication([]); window = app.start(qt); "
        "qt.processEvents(); print(builtins.__import__ is builtins.__orig_import__, "
        "window.screen().availableGeometry().contains(window.frameGeometry()))"
    )
    assert (
        subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "True True\n"
    )


def test_the_sample_is_one_click_from_an_estimate(window, qtbot):
    press(window.welcome, "Try the sample")
    qtbot.waitUntil(lambda: window.desk is not None, timeout=30_000)
    settle(qtbot, window)
    assert "half its estimates were within" in window.workbench.tabs.page.headline.record.text()


@pytest.mark.parametrize("title", TABS)
def test_each_tab_fits_a_small_screen_names_its_controls_and_has_help(window, qtbot, title):
    open_history(qtbot, window, made_up_history())
    window.menus.actions[title].trigger()
    assert window.workbench.tabs.title == title
    assert window.minimumSizeHint().width() <= 1366
    assert window.minimumSizeHint().height() <= 700
    for widget in window.findChildren(QWidget):
        inner = isinstance(widget, QHeaderView | QScrollBar) or widget.objectName().startswith("qt_")
        if widget.isVisible() and widget.focusPolicy().value & 1 and not inner and not widget.focusProxy():
            assert widget.accessibleName() or (isinstance(widget, QAbstractButton) and widget.text()), widget
    window.menus.actions["Help on this view"].trigger()
    browser = window.findChild(HelpWindow).browser
    page = DOCS / window.workbench.tabs.page.help_page
    assert browser.toPlainText().startswith(page.read_text(encoding="utf-8").splitlines()[0].lstrip("# "))


def test_a_link_in_the_help_leads_to_its_heading(window):
    window.show_help("editing.md")
    browser = window.findChild(HelpWindow).browser
    browser.anchorClicked.emit(QUrl("history.md#values"))
    assert browser.cursorForPosition(QPoint(40, 8)).block().text() == "Values"


def test_charts_follow_the_theme(window, qtbot):
    open_history(qtbot, window, made_up_history())
    window.menus.actions["Dark"].trigger()
    qtbot.waitUntil(lambda: window.workbench.tabs.page.scatter.colours is DARK)


def test_an_unexpected_error_is_logged_and_offered_for_copying(window, qtbot):
    desk = open_history(qtbot, window, made_up_history())
    workspace, faults = desk.workspace, Faults(window)
    faults(KeyError, KeyError("lost"), None)
    press(faults.dialog, "Copy details")
    assert "KeyError: 'lost'" in QGuiApplication.clipboard().text()
    assert "KeyError: 'lost'" in (preferences.home() / "errors.log").read_text(encoding="utf-8")
    assert desk.workspace is workspace


def test_an_error_meant_for_the_user_goes_to_the_bar(window):
    faults = Faults(window)
    faults(EffortDeskError, EffortDeskError("R&D <b> is full."), None)
    assert (window.messages.text.text(), faults.dialog) == ("R&D <b> is full.", None)
