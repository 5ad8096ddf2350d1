import openpyxl
import pypdf
import pytest
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QCheckBox

from effortdesk.estimate import opinions
from effortdesk.estimate.project import NewProject
from effortdesk.gui.reporting.dialog import ReportDialog
from effortdesk.gui.widgets.tabs import Tabs
from effortdesk.workspace.report_options import ReportOptions
from tests.gui.user import named, open_history, pick, press, settle, type_into
from tests.made_up import made_up_history


@pytest.fixture
def open_dialog(qtbot, window, monkeypatch):
    monkeypatch.setattr(opinions, "_KINDS", (("gra",),))

    def open_dialog(count=15, **options):
        project = NewProject("Portal", {"Size": 300.0, "Type": "Web"})
        open_history(qtbot, window, made_up_history(count), project=project, report=ReportOptions(**options))
        press(window, "Report")
        settle(qtbot, window)
        return window.findChild(ReportDialog)

    return open_dialog


def test_a_pdf_takes_one_click_and_a_file_name_and_matches_the_preview(
    qtbot, window, answers, open_dialog, tmp_path
):
    dialog = open_dialog()
    previewed = len(dialog.preview.images)
    answers.give("file_to_save", tmp_path / "portal.pdf")
    press(dialog, "Save PDF")
    settle(qtbot, window)
    pages = pypdf.PdfReader(tmp_path / "portal.pdf").pages
    assert len(pages) == previewed > 3
    assert "Cross-checks" in " ".join(pages[0].extract_text().split())


def test_the_preview_and_the_workspace_follow_the_options(qtbot, window, answers, open_dialog, tmp_path):
    dialog = open_dialog(sections=("scope", "limits", "budget"))
    logo = QImage(60, 20, QImage.Format.Format_RGB32)
    logo.fill(QColor("red"))
    logo.save(str(tmp_path / "logo.png"))
    answers.give("file_to_open", tmp_path / "logo.png")
    press(dialog, "Choose logo")
    (tmp_path / "logo.png").unlink()
    type_into(named(dialog, "Company"), "Northwind")
    pick(named(dialog, "Paper"), "Letter")
    next(tick for tick in dialog.findChildren(QCheckBox) if tick.text() == "Limits").click()
    pick(named(dialog, "Preset"), "Client")
    dialog.findChild(Tabs).open("Your words")
    type_into(named(dialog, "Scope"), "A portal")
    qtbot.waitUntil(lambda: len(dialog.preview.images) == 1)
    assert dialog.preview.images[0].scaledToWidth(620).pixelColor(540, 62) == QColor("red")
    assert "no price" in dialog.status.text()
    options = window.desk.workspace.report
    assert (options.company, options.paper, options.sections) == ("Northwind", "Letter", ("scope", "budget"))
    answers.give("file_to_save", tmp_path / "offer.xlsx")
    press(dialog, "Save Excel")
    settle(qtbot, window)
    assert openpyxl.load_workbook(tmp_path / "offer.xlsx").sheetnames == ["Proposal"]


def test_a_bad_logo_or_file_name_is_explained_and_the_dialog_stays(answers, open_dialog, tmp_path):
    dialog = open_dialog(sections=())
    (tmp_path / "logo.png").write_text("not a picture")
    answers.give("file_to_open", tmp_path / "logo.png")
    press(dialog, "Choose logo")
    assert "Choose a PNG" in dialog.status.text()
    answers.give("file_to_save", tmp_path / "report.docx")
    press(dialog, "Save PDF")
    assert "End its name with" in dialog.status.text()
    press(dialog, "Close")


def test_stop_ends_a_save_and_writes_nothing(qtbot, window, answers, open_dialog, tmp_path):
    dialog = open_dialog(sections=())
    answers.give("file_to_save", tmp_path / "portal.pdf")
    press(dialog, "Save PDF")
    window.tasks.stop()
    settle(qtbot, window)
    assert not list(tmp_path.iterdir())


def test_with_no_estimate_it_says_why_and_saves_nothing(window, open_dialog):
    dialog = open_dialog(count=1)
    assert dialog.status.text() == window.desk.problem
    with pytest.raises(AssertionError):
        press(dialog, "Save PDF")
    press(dialog, "Close")
