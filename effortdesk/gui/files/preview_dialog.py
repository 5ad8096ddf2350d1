"""The import preview: how a file will be read, with every choice open to change."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QPushButton, QSplitter, QTabWidget, QWidget

from effortdesk import wording
from effortdesk.errors import EffortDeskError, Severity, without_options
from effortdesk.gui.files.column_choices import ColumnChoices
from effortdesk.gui.files.reading import Reading
from effortdesk.gui.files.reading_options import ReadingOptions
from effortdesk.gui.tasks import Tasks
from effortdesk.gui.widgets import dialogs
from effortdesk.gui.widgets.inputs import DeliberateSelect
from effortdesk.gui.widgets.layout import button, column, panel, row, scrolling
from effortdesk.gui.widgets.table import Table
from effortdesk.gui.widgets.text import label, named
from effortdesk.history.columns import Kind, Role
from effortdesk.history.table import History
from effortdesk.history.units import EFFORT_UNITS
from effortdesk.sheets.preview import Preview
from effortdesk.sheets.recipe import Recipe

_TASK = "import"
_HEADER_ROWS = 50
_INPUTS_NAMED = 8
_NO_INPUTS = "Nothing describes these projects, so every estimate would be the same. "
_IN_A_LOG = "Add a sheet of attributes, with a size for each project."
_IN_A_TABLE = "Give a column the role of Size or Input."

Done = Callable[[History, Recipe], None]


def start_import(
    parent: QWidget, tasks: Tasks, origin: Path | str, done: Done, recipe: Recipe | None = None
) -> None:
    """Read a file or pasted text, and show the preview. With a `recipe`, only if something is open."""

    def show(reading: Reading) -> None:
        if recipe and reading.preview and reading.settled:
            done(reading.preview.history, recipe)
        else:
            PreviewDialog(parent, tasks, reading, done).open()

    first = recipe or Recipe()
    tasks.start(_TASK, "Reading", partial(Reading(origin, first).again, first), show)


class PreviewDialog(QDialog):
    help_page = "importing.md"

    def __init__(self, parent: QWidget, tasks: Tasks, reading: Reading, done: Done) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialogs.answer_f1(self)
        self.setWindowTitle(f"Import {reading.origin.name}" if isinstance(reading.origin, Path) else "Import")
        self._tasks, self._done, self._reading, self._recipe = tasks, done, reading, reading.recipe
        self.summary, self.basis = label(look="title", wrap=True), label(look="quiet", wrap=True)
        self.problem, self.question = label(look="error", wrap=True), label(look="warning", wrap=True)
        self.answer = DeliberateSelect("Answer")
        self.answer.activated.connect(lambda: self._change(lambda recipe: self.answer.value or recipe))
        self._asking = panel(column(self.question, row((self.answer, 1), None, None), gap=4))

        self.effort_unit = DeliberateSelect(
            "Unit of effort", {None: "Choose…", **{unit: unit for unit in EFFORT_UNITS}}
        )
        self.effort_unit.setMinimumContentsLength(14)
        self.effort_unit.activated.connect(
            lambda: self._change(partial(replace, effort_unit=self.effort_unit.value))
        )
        unit_question = label(
            "What is the effort counted in? A cost and a team size need to know.", "warning"
        )
        self._unit_asking = panel(row(unit_question, self.effort_unit, None))

        self.size_choice = DeliberateSelect("Size")
        self.size_choice.setMinimumContentsLength(14)
        self.size_choice.activated.connect(lambda: self._change(self._with_size))
        size_question = label("Does one column say how big a project is? If not, leave this.", "warning")
        self._size_asking = panel(row(size_question, self.size_choice, None))
        self.advice = label(look="warning", wrap=True)

        self.sheet, self.header = DeliberateSelect("Sheet"), DeliberateSelect("Headings")
        self.header.setMinimumContentsLength(10)
        self.sheet.setMinimumContentsLength(16)
        self.hidden = QCheckBox()
        self.sheet.activated.connect(lambda: self._change(self._with_sheet))
        self.header.activated.connect(lambda: self._change(partial(replace, header_row=self.header.value)))
        self.hidden.clicked.connect(lambda skip: self._change(partial(replace, skip_hidden=skip)))
        self.columns, self.options = ColumnChoices(self._change), ReadingOptions(self._change)
        self.attributes = button("Add a sheet of attributes…", self.options.choose_attributes, "link")
        self._options_area = scrolling(self.options)
        self._options_area.setFixedWidth(330)
        self._options_area.setVisible(reading.preview is None)
        more = button(
            "More options", lambda: self._options_area.setVisible(self._options_area.isHidden()), "link"
        )

        self.projects, self.cells = (
            Table("Projects as read", stretch=1),
            Table("The sheet as saved", stretch=1),
        )
        self.notes = Table("Skipped and converted", stretch=1, wrap=True)
        self.tabs = named(QTabWidget(), "What was read")
        named(self.tabs.tabBar(), "What was read")
        for table, title in (
            (self.projects, "Projects"),
            (self.notes, ""),
            (self.cells, "The sheet as saved"),
        ):
            self.tabs.addTab(table, title)
        halves = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        halves.addWidget(self.columns)
        halves.addWidget(self.tabs)
        halves.setSizes([1200, 1000])

        self.status, self.import_button = label(look="quiet"), button("Import", self._import, "primary")
        place = row(
            label("Sheet"),
            self.sheet,
            label("Headings"),
            self.header,
            self.hidden,
            self.attributes,
            None,
            more,
        )
        asked = self._asking, self._unit_asking, self._size_asking
        self.setLayout(
            column(
                column(self.summary, self.basis, self.problem, *asked, self.advice, gap=3),
                place,
                (row((halves, 1), self._options_area, gap=14), 1),
                row((self.status, 1), button("Cancel", self.reject), self.import_button),
                margin=16,
                gap=10,
            )
        )
        # Enter in an option's field applies that option, and must not also import.
        for each in self.findChildren(QPushButton):
            each.setAutoDefault(each is self.import_button)
        self.resize(min(1120, parent.width() - 40), max(520, parent.height() - 70))
        self._show(reading)
        if reading.preview and any(m.severity is not Severity.INFO for m in reading.preview.messages):
            self.tabs.setCurrentWidget(self.notes)
        self._focus_next_step()

    def done(self, result: int) -> None:
        self._tasks.cancel(_TASK)
        super().done(result)

    def _with_sheet(self, recipe: Recipe) -> Recipe:
        """The choices for one sheet's rows and columns mean nothing on another."""
        return replace(
            recipe, sheet=self.sheet.value, header_row=None, columns=(), roll_up=None, roll_up_by=None
        )

    def _with_size(self, recipe: Recipe) -> Recipe:
        name = self.size_choice.value
        return recipe.with_columns([name], role=Role.SIZE) if name else recipe

    def _change(self, chosen: Callable[[Recipe], Recipe]) -> None:
        if not self.isVisible():  # closing ends the editing of a field
            return
        try:
            self._recipe = chosen(self._recipe)
        except EffortDeskError as error:
            self._refuse(error)
            return
        self.import_button.setEnabled(False)
        self.status.setText("Reading…")
        self._tasks.start(
            _TASK, "Reading", partial(self._reading.again, self._recipe), self._show, failed=self._refuse
        )

    def _refuse(self, error: EffortDeskError) -> None:
        self._tasks.cancel(_TASK)
        self._show(self._reading)
        self.problem.setText(str(error))
        self.problem.show()

    def _show(self, reading: Reading) -> None:
        self._reading, self._recipe, preview = reading, reading.recipe, reading.preview
        self.import_button.setEnabled(reading.settled)
        self.status.setText("Nothing in your file is changed.")
        self.problem.setText(without_options(" ".join(reading.problems[:2])))
        self.problem.setVisible(bool(reading.problems))
        self.options.show_reading(reading)
        self.sheet.offer({name: name for name in (reading.source.sheet_names if reading.source else ())})
        self.sheet.choose(preview.sheet.name if preview and preview.sheet else reading.recipe.sheet)
        self.sheet.setEnabled(self.sheet.count() > 1)
        across = "Column" if preview and preview.table.transposed else "Row"
        header = preview.header_row if preview else reading.recipe.header_row
        rows = range(1, max(_HEADER_ROWS, header or 0) + 1)
        self.header.offer({None: "Detect", 0: "None", **{n: f"{across} {n}" for n in rows}})
        self.header.choose(header)
        self.hidden.setVisible(bool(preview and preview.table.hidden_rows) or reading.recipe.skip_hidden)
        self.hidden.setChecked(reading.recipe.skip_hidden)
        self.attributes.setVisible(bool(preview and preview.rolled_up_by) and not reading.recipe.join)
        self._ask(reading)
        for table, (headings, *cells) in (
            (self.projects, reading.projects or [[]]),
            (self.cells, reading.cells or [[]]),
        ):
            numbers = (
                [n for n, c in enumerate(preview.history.columns, 1) if c.kind is Kind.NUMBER]
                if preview
                else []
            )
            table.show_rows(headings, cells, numbers if table is self.projects else (0,))
        messages = sorted(
            preview.messages if preview else (), key=lambda message: message.severity is Severity.INFO
        )
        self.notes.show_rows(
            ("Cell", "What happened"), [(m.cell or "", without_options(m.text)) for m in messages]
        )
        self.tabs.setTabText(1, f"Skipped and converted ({len(messages)})")
        if preview:
            self._describe(preview)
        else:
            # The columns stay as they were, so that the choice that went wrong can be taken back.
            self.summary.setText("The file cannot be read this way")
            self.basis.clear()

    def _ask(self, reading: Reading) -> None:
        """Show what is still open. Only the reader's own questions hold up the import."""
        preview, focus = reading.preview, self.focusWidget()
        history = preview.history if preview and preview.history.effort else None
        inputs = history.features if history else []
        numbers = [name for name in inputs if history and history.column(name).kind is Kind.NUMBER]
        self.size_choice.offer({None: "Choose…", **{name: name for name in numbers}})
        self._asking.setVisible(bool(preview and preview.questions))
        self._unit_asking.setVisible(bool(history and not history.effort_unit))
        self._size_asking.setVisible(bool(history and numbers and not history.size))
        self.advice.setText(_NO_INPUTS + (_IN_A_LOG if preview and preview.rolled_up_by else _IN_A_TABLE))
        self.advice.setVisible(history is not None and not inputs)
        if focus in (self.answer, self.effort_unit, self.size_choice) and not focus.isVisible():
            self._focus_next_step()

    def _focus_next_step(self) -> None:
        steps = self.import_button, self.answer, self.columns.table
        next(step for step in steps if step.isEnabled() and step.isVisibleTo(self)).setFocus()

    def _describe(self, preview: Preview) -> None:
        history = preview.history
        learnable = wording.fixed(history.learnable.sum())
        self.summary.setText(f"{wording.counted(len(history), 'project')}, {learnable} of them to learn from")
        rolled = f"Summed by {preview.rolled_up_by}. " if preview.rolled_up_by else ""
        effort = (
            f"{history.effort}, in {history.effort_unit or 'an unknown unit'}" if history.effort else "none"
        )
        others = wording.listed(
            [name[:40] for name in history.features if name != history.size], _INPUTS_NAMED
        )
        self.basis.setText(
            f"{rolled}Effort: {effort}. Size: {history.size or 'none'}. "
            f"Also known before a project starts: {others or 'nothing'}."
        )
        self.hidden.setText(f"Skip {wording.counted(preview.table.hidden_rows, 'hidden row')}")
        self.columns.show_columns(history.columns)
        if preview.questions:
            question = preview.questions[0]
            self.question.setText(f"{question.cell}: {question.text}" if question.cell else question.text)
            self.answer.offer(
                {None: "Choose…", **{answer.recipe: answer.label for answer in question.answers}}
            )

    def _import(self) -> None:
        assert self._reading.preview
        history, recipe = self._reading.preview.history, self._reading.recipe
        self.accept()
        self._done(history, recipe)
