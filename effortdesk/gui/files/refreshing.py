"""Reads the source file again, shows what changed, and merges it."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from effortdesk.estimate.project import value_text
from effortdesk.gui.desk import Desk
from effortdesk.gui.files.preview_dialog import start_import
from effortdesk.gui.widgets import dialogs
from effortdesk.gui.widgets.layout import button, column, row
from effortdesk.gui.widgets.table import Table
from effortdesk.gui.widgets.text import label
from effortdesk.history.table import History
from effortdesk.sheets.recipe import Recipe
from effortdesk.sheets.refresh import Refresh, refresh
from effortdesk.sheets.source import SUFFIXES
from effortdesk.workspace.following import first_free_id
from effortdesk.workspace.source import Source

_MOST_ROWS = 5000


def start_refresh(parent: QWidget, desk: Desk) -> None:
    source, document = desk.workspace.source, desk.document
    if source is None:
        return
    path: Path | None = Path(source.path)
    if not Path(source.path).is_file():
        path = dialogs.file_to_open(
            parent, f"Where is {Path(source.path).name} now?", {"Histories": SUFFIXES}
        )
    if path is None:
        return

    def compare(now: History, recipe: Recipe) -> None:
        workspace = desk.workspace
        if desk.document is not document or workspace.source is None:
            return

        def show(result: Refresh) -> None:
            if desk.workspace.history is not workspace.history:  # edited meanwhile
                compare(now, recipe)
            elif result.lines:
                RefreshDialog(parent, desk, result, Source(str(path), recipe, result.imported)).open()
            else:
                if (source.path, source.recipe) != (str(path), recipe):
                    desk.edit("changing the source", source=replace(source, path=str(path), recipe=recipe))
                desk.say(result.summary)

        work = partial(
            refresh, workspace.source.imported, workspace.history, now, first_id=first_free_id(workspace)
        )
        desk.tasks.start("refresh", "Looking for changes", work, show)

    start_import(parent, desk.tasks, path, compare, source.recipe)


class RefreshDialog(QDialog):
    help_page = "importing.md"

    def __init__(self, parent: QWidget, desk: Desk, result: Refresh, source: Source) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialogs.answer_f1(self)
        self.setWindowTitle(f"Refresh from {Path(source.path).name}")
        self.table = Table("Changes")
        self.table.show_rows(
            ("Project", "Column", "Yours", "In the source", "What happens"), _rows(result), (2, 3)
        )

        def merge() -> None:
            self.accept()
            desk.edit("refreshing", history=result.history, source=source)
            desk.say(result.summary)

        merge_button = button("Merge", merge, "primary")
        merge_button.setDefault(True)
        buttons = row(
            label("You can undo the merge.", "quiet"), None, button("Cancel", self.reject), merge_button
        )
        self.setLayout(
            column(label("\n".join(result.lines), wrap=True), (self.table, 1), buttons, margin=16, gap=12)
        )
        self.resize(820, 480)


def _rows(result: Refresh) -> list[tuple[str, ...]]:
    whole = {
        "Added": result.added,
        "Removed": result.removed,
        "Stays, as you edited it": result.orphaned,
        "Matched to the one you added": result.recognised,
    }
    rows: list[tuple[str, ...]] = [
        (name, "", "", "", what) for what, names in whole.items() for name in names[:_MOST_ROWS]
    ]
    return rows + [
        (
            c.project,
            c.column,
            value_text(c.old),
            value_text(c.new),
            "Your edit stays" if c.kept else "Changed",
        )
        for c in result.changes[:_MOST_ROWS]
    ]
