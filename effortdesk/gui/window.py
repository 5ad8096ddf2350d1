"""The main window. Until a history is open it needs neither pandas nor pyqtgraph, so it shows at once."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget, QWidget

from effortdesk.errors import EffortDeskError, Message, Severity
from effortdesk.gui import preferences
from effortdesk.gui.menus import Menus
from effortdesk.gui.messages import MessageBar
from effortdesk.gui.status import StatusBar
from effortdesk.gui.tasks import Tasks
from effortdesk.gui.welcome import Welcome
from effortdesk.gui.widgets.layout import column, panel

if TYPE_CHECKING:
    from effortdesk.gui.desk import Desk
    from effortdesk.gui.files.actions import FileActions
    from effortdesk.gui.workbench import Workbench
    from effortdesk.history.table import History
    from effortdesk.workspace.document import Document

_FIRST_SIZE, _TITLE_BAR = QSize(1366, 820), 40


class MainWindow(QMainWindow):
    """`desk` and `workbench` are None until the first document opens."""

    def __init__(self) -> None:
        super().__init__()
        self.tasks = Tasks(self)
        self.desk: Desk | None = None
        self.workbench: Workbench | None = None
        self.messages = MessageBar()
        self.welcome = Welcome(self)
        self.menus = Menus(self)
        self.status = StatusBar(self.tasks)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.welcome)
        self.setCentralWidget(panel(column(self.messages, (self._pages, 1), gap=0)))
        self.setStatusBar(self.status)
        self.setAcceptDrops(True)
        self.setWindowTitle("EffortDesk")
        self.tasks.failed.connect(self.show_error)
        self.resize(self.screen().availableSize().boundedTo(_FIRST_SIZE))
        if isinstance(geometry := preferences.store().value("geometry"), QByteArray):
            self.restoreGeometry(geometry)

    def show_on_screen(self) -> None:
        """A size leaves out the title bar, which on a small screen would push Stop off the bottom."""
        if self.height() + _TITLE_BAR > self.screen().availableSize().height():
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.show()

    @cached_property
    def files(self) -> "FileActions":
        from effortdesk.gui.files.actions import FileActions

        return FileActions(self)

    @cached_property
    def waiting_workbench(self) -> "Workbench":
        """Built out of sight around an empty history, so that it can be ready before the first is opened."""
        from effortdesk.gui.desk import Desk
        from effortdesk.gui.workbench import Workbench
        from effortdesk.workspace.document import empty_document

        desk = Desk(self.tasks, empty_document(), self)
        workbench = Workbench(desk, self)
        self._pages.addWidget(workbench)
        workbench.ensurePolished()
        return workbench

    def open_document(self, document: "Document", messages: Sequence[Message] = ()) -> None:
        """Show a document in place of the one that is open. Callers ask `files.may_discard` first."""
        self.messages.show_messages(messages)
        if self.workbench is None:
            self.workbench, self.desk = self.waiting_workbench, self.waiting_workbench.desk
            self.desk.said.connect(self.messages.show_messages)
            self.desk.changed.connect(self._follow_desk)
            self.messages.followed.connect(self.workbench.reveal)
        self.workbench.desk.open(document)
        self._pages.setCurrentWidget(self.workbench)
        self.workbench.go_to_form()

    def open_history(self, history: "History", title: str, messages: Sequence[Message] = ()) -> None:
        from effortdesk.workspace.document import Document, Workspace

        if self.files.may_discard():
            self.open_document(Document(Workspace(history), title), messages)

    def start_without_history(self, detailed: bool = False) -> None:
        """COCOMO II as published: its early design model, or in detail its post-architecture one."""
        from effortdesk.methods.cocomo.blank import blank_history
        from effortdesk.workspace.document import Document, Workspace

        if self.files.may_discard():
            settings = {} if detailed else {"level": "early-design"}
            workspace = Workspace(blank_history(early_design=not detailed), None, "cocomo2", settings)
            self.open_document(Document(workspace, "First figure"))

    def show_error(self, error: EffortDeskError) -> None:
        self.messages.show_messages([Message(Severity.ERROR, str(error))])

    def show_report(self) -> None:
        from effortdesk.gui.reporting.dialog import show_report_dialog

        if self.desk:
            show_report_dialog(self.desk, self)

    def show_help(self, page: str | None = None) -> None:
        from effortdesk.gui.help import HelpWindow

        # Under a modal dialog, only that dialog's own children take input.
        owner = QApplication.activeModalWidget() or self
        viewer = owner.findChild(HelpWindow, options=Qt.FindChildOption.FindDirectChildrenOnly) or HelpWindow(
            owner
        )
        viewer.show_page(page or self._help_page())

    def _help_page(self) -> str:
        """The page for the innermost view that has the focus, or else for the open tab."""
        widget: QWidget | None = QApplication.focusWidget()
        while widget is not None and not hasattr(widget, "help_page"):
            widget = widget.parentWidget()
        view = widget or (self.workbench.tabs.page if self.workbench else None)
        return getattr(view, "help_page", "first-estimate.md")

    def _follow_desk(self) -> None:
        assert self.desk is not None
        document = self.desk.document
        self.setWindowTitle(f"{document.title.replace('[*]', '[*][*]')}[*] – EffortDesk")
        self.setWindowModified(document.modified)
        self.menus.follow(self.desk)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.files.open_path(
            Path(next(url for url in event.mimeData().urls() if url.isLocalFile()).toLocalFile())
        )

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.desk and not self.files.may_discard():
            event.ignore()
            return
        preferences.store().setValue("geometry", self.saveGeometry())
        if self.desk and self.workbench:
            self.workbench.remember_layout()
            self.desk.close()
        self.tasks.close()
        if "files" in vars(self):
            self.files.close()
        event.accept()
