"""File > Open example. The window calls this when the menu is about to show.

`adopt(history, title, messages)` opens a history in the window, after asking about unsaved work.
"""

from collections.abc import Callable, Sequence
from urllib.parse import urlsplit

from PySide6.QtWidgets import QMenu

from effortdesk import wording
from effortdesk.errors import Message, Severity
from effortdesk.gui.tasks import Tasks
from effortdesk.gui.widgets import dialogs
from effortdesk.gui.widgets.text import caption, tip
from effortdesk.history.table import History
from effortdesk.sheets.examples import EXAMPLES, Example, open_example

Adopt = Callable[[History, str, Sequence[Message]], None]
_DOWNLOAD = "Download"


def fill_menu(menu: QMenu, tasks: Tasks, adopt: Adopt) -> None:
    menu.setToolTipsVisible(True)
    for example in EXAMPLES.values():
        action = menu.addAction(caption(f"{example.title} ({wording.fixed(example.projects)})"))
        action.setToolTip(tip(example.description))
        action.triggered.connect(lambda _=False, example=example: _open(example, menu, tasks, adopt))


def _open(example: Example, menu: QMenu, tasks: Tasks, adopt: Adopt) -> None:
    download = example.local_file() is None
    if download:
        question = f"Download {example.title} from {urlsplit(example.url).hostname}?"
        detail = f"{example.description} It is kept for next time. None of your own data is sent."
        if dialogs.ask(menu.parentWidget() or menu, question, [_DOWNLOAD], detail) != _DOWNLOAD:
            return
    credit = Message(Severity.INFO, example.description)
    tasks.start(
        "example",
        f"{'Downloading' if download else 'Opening'} {example.title}",
        lambda monitor: open_example(example.name, download=download, monitor=monitor),
        lambda history: adopt(history, example.title, [credit]),
    )
