"""The report's options beside a live preview, and the buttons that save it."""

from collections.abc import Hashable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from effortdesk import wording
from effortdesk.charts.picture import Picture
from effortdesk.errors import Cancelled, EffortDeskError, Message, Severity
from effortdesk.estimate.opinions import other_models
from effortdesk.estimate.result import Estimate
from effortdesk.gui.desk import Desk
from effortdesk.gui.reporting.job import ReportJob
from effortdesk.gui.reporting.options_form import OptionsForm
from effortdesk.gui.reporting.preview import PAGE_WIDTH, Preview
from effortdesk.gui.widgets import dialogs
from effortdesk.gui.widgets.layout import button, column, row
from effortdesk.gui.widgets.text import label, set_look
from effortdesk.progress import Monitor
from effortdesk.report import saving
from effortdesk.report.blocks import Figure, Report

_SETTLE_MS = 250
_PREVIEW, _CHECKS = "report preview", "report cross-checks"
_BUTTONS = {"Excel workbook": "Save Excel…", "Web page": "Save web page…", "PDF": "Save PDF…"}


def show_report_dialog(desk: Desk, parent: QWidget) -> "ReportDialog":
    dialog = ReportDialog(desk, parent)
    dialog.open()
    return dialog


class ReportDialog(QDialog):
    """The options go into the workspace as they are changed. A save carries on after it has closed."""

    help_page = "reports.md"

    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Report")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialogs.answer_f1(self)
        self._desk = desk
        self._estimate: Estimate | None = None
        self._drawn: dict[Hashable, Picture] = {}
        self._checked = False
        self.form, self.preview, self.status = OptionsForm(desk.workspace.report), Preview(), label(wrap=True)
        self.form.setFixedWidth(400)
        self._saves = [
            button(text, partial(self._save, kind), "primary" if kind == "PDF" else "")
            for kind, text in _BUTTONS.items()
        ]
        buttons = row((self.status, 1), button("Close", self.reject), *self._saves)
        self.setLayout(column((row(self.form, (self.preview, 1), gap=14), 1), buttons, margin=16, gap=12))
        for other in self.findChildren(QPushButton):
            other.setAutoDefault(False)
        self._saves[-1].setDefault(True)
        self.resize(self.sizeHint().width(), max(560, parent.height() - 80))
        self._settling = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settling.timeout.connect(self._show_preview)
        self.form.changed.connect(self._keep_options)
        self.form.refused.connect(self._show_error)
        desk.changed.connect(self._follow)
        self._follow()

    def done(self, result: int) -> None:
        self._settling.stop()
        self._desk.changed.disconnect(self._follow)
        self._desk.tasks.cancel(_PREVIEW)
        self._desk.tasks.cancel(_CHECKS)
        super().done(result)

    def _keep_options(self) -> None:
        self._desk.edit("report options", merge=True, report=self.form.options)
        self._settling.start()

    def _follow(self) -> None:
        estimate = None if self._desk.stale else self._desk.estimate
        for save in self._saves:
            save.setEnabled(estimate is not None)
        if estimate is not self._estimate:
            self._estimate, self._drawn, self._checked = estimate, {}, False
            self._show_preview()
        if estimate is None:
            self.preview.show_pages([])
            self._say(
                self._desk.problem or "Waiting for the estimate…",
                "warning" if self._desk.problem else "quiet",
            )

    def _show_preview(self) -> None:
        if self._estimate is None:
            self._desk.tasks.cancel(_PREVIEW)
            return
        self._say("Drawing the preview…")
        width = round(PAGE_WIDTH * self.devicePixelRatioF())

        def paint(report: Report, pictures: Mapping[Figure, Picture], monitor: Monitor) -> object:
            from effortdesk.report.pdf import page_images

            return page_images(report, pictures, width, monitor), report.warning

        ReportJob(
            self._desk.tasks,
            _PREVIEW,
            "",
            paint,
            lambda made: self._show_pages(*made),
            self._show_error,
            drawn=self._drawn,
        ).start(self._estimate, self._desk.workspace, wait=False)

    def _show_pages(self, images: Sequence[QImage], warning: str) -> None:
        self.preview.show_pages(images)
        waiting = "cross-checks" in self.form.options.chosen and not self._checked
        pages = wording.counted(len(images), "page") + ". Adding the cross-checks…" * waiting
        self._say(warning or pages, "warning" if warning else "quiet")
        if waiting and self._estimate and not self._desk.tasks.running(_CHECKS):
            model = self._estimate.model
            self._desk.tasks.start(
                _CHECKS,
                "",
                lambda monitor: list(other_models(model, monitor)),
                self._add_checks,
                failed=self._show_error,
            )

    def _add_checks(self, _: object) -> None:
        self._checked = True
        self._show_preview()

    def _show_error(self, error: EffortDeskError) -> None:
        self._say(str(error), "error")

    def _say(self, text: str, look: str = "quiet") -> None:
        self.status.setText(text)
        set_look(self.status, look)

    def _save(self, kind: str) -> None:
        desk, workspace = self._desk, self._desk.workspace
        name = workspace.project.name.strip() or "Project"
        name += " proposal" if workspace.report.for_client else " estimate"
        path = dialogs.file_to_save(self, "Save report", name, {kind: saving.FORMATS[kind]} | saving.FORMATS)
        if path is None or self._estimate is None:
            return
        try:
            needs_pictures = saving.needs_pictures(path)
        except EffortDeskError as error:
            self._show_error(error)
            return

        def failed(error: EffortDeskError) -> None:
            desk.say(
                f"Stopped. {path.name} was not saved."
                if isinstance(error, Cancelled)
                else Message(Severity.ERROR, str(error))
            )

        ReportJob(
            desk.tasks,
            ("report", path),
            "Saving the report",
            lambda report, pictures, monitor: saving.write_report(report, pictures, path, monitor),
            lambda _: desk.say(f"Saved {path}."),
            failed,
            needs_pictures,
            self._drawn,
        ).start(self._estimate, workspace)
        self.accept()
