"""The "Saved estimates" tab."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QItemSelectionModel, Qt
from PySide6.QtWidgets import QSplitter

from effortdesk import wording
from effortdesk.errors import EffortDeskError
from effortdesk.estimate.planning.phrases import money
from effortdesk.gui.desk import Desk
from effortdesk.gui.saved.close_dialog import ask_ending
from effortdesk.gui.saved.details import Details
from effortdesk.gui.saved.keep_dialog import ask_caption
from effortdesk.gui.widgets import dialogs
from effortdesk.gui.widgets.layout import button, column, empty_state, row
from effortdesk.gui.widgets.table import Table
from effortdesk.gui.widgets.text import label
from effortdesk.gui.widgets.view import View
from effortdesk.progress import Monitor
from effortdesk.workspace import closing, saved_text, versions
from effortdesk.workspace.following import first_free_id
from effortdesk.workspace.saved import SavedEstimate

_HEADINGS = ("Project", "Version", "Kept", "Author", "Status", "Estimate", "Range", "Price")
_SELECT = QItemSelectionModel.SelectionFlag.Select | QItemSelectionModel.SelectionFlag.Rows
_EMPTY = (
    "Keep an estimate to freeze it with its inputs, similar projects and settings.\n"
    "You can then compare versions, price a change of scope, and see how it turned out."
)


class SavedView(View):
    help_page = "saved-estimates.md"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._drawn: object = None
        self._listed: list[SavedEstimate] = []
        self.table, self.details, self.change = Table("Saved estimates"), Details(), label(wrap=True)
        self.table.selectionModel().selectionChanged.connect(self._show_selected)
        self._keep = button("Keep this estimate…", self.save_current, "primary")
        self._compare = button("Compare versions", self._compare_versions)
        self._for_one = [
            button("Sign as baseline…", self._sign),
            button("Close project…", self._close),
            button("Use these inputs", self._reopen),
        ]
        self._delete = button("Delete", self._delete_selected)
        self._empty, self._content = (
            empty_state(_EMPTY),
            QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False),
        )
        self._content.addWidget(self.table)
        self._content.addWidget(self.details)
        self._content.setSizes([150, 380])
        actions = row(self._keep, None, self._compare, *self._for_one, self._delete)
        self.setLayout(column(actions, self.change, (self._content, 1), (self._empty, 1), margin=12, gap=10))

    @property
    def selected(self) -> list[SavedEstimate]:
        """Oldest first."""
        return [self._listed[place] for place in reversed(self.table.selected_rows())]

    @property
    def _units(self) -> saved_text.Units:
        return partial(saved_text.shown_in, self.desk.workspace)

    def refresh(self) -> None:
        records = self.desk.workspace.saved
        self._keep.setEnabled(self.desk.estimate is not None and not self.desk.stale)
        self._empty.setVisible(not records)
        self._content.setVisible(bool(records))
        state = records, self.desk.workspace.plan.effort_unit, self.desk.workspace.history.work_time
        if state == self._drawn:
            self._price_changes()
            return
        known = {record.title for record in self._listed}
        wanted = {record.title for record in self.selected}
        wanted = {record.title for record in records[-1:]} - known or wanted
        self._drawn, self._listed = state, list(reversed(records))
        self.table.show_rows(_HEADINGS, [self._cells(record) for record in self._listed], (5, 6, 7))
        self.details.show_outcomes(records)
        self._select([record for record in records if record.title in wanted] or list(records[-1:]))

    def save_current(self) -> None:
        """Keep the estimate on the desk as the next version of its project."""
        desk, workspace = self.desk, self.desk.workspace
        estimate = None if desk.stale else desk.estimate
        if estimate is None:
            raise EffortDeskError(
                desk.problem or "The estimate is not ready yet. Keep it when it has appeared."
            )
        author = workspace.saved[-1].author if workspace.saved else workspace.report.author
        caption = ask_caption(self, workspace.saved, workspace.project.name, author)
        if caption is None:
            return
        document = desk.document

        def work(monitor: Monitor) -> SavedEstimate:
            if estimate.model.can_backtest:
                estimate.model.backtest(monitor)
            return versions.freeze(estimate, workspace.plan, **caption._asdict())

        def keep(record: SavedEstimate) -> None:
            if desk.document is document:
                now = desk.workspace
                project = replace(now.project, name=now.project.name or record.name)
                desk.edit("keep estimate", saved=versions.add(now.saved, record), project=project)
                desk.say(f"Kept {desk.workspace.saved[-1].title}. Save the workspace to have it next time.")

        desk.tasks.start(("keep", caption), "Keeping the estimate", work, keep)

    def _cells(self, record: SavedEstimate) -> tuple[str, ...]:
        result, shown = record.result, self._units(record)
        return (
            record.name,
            str(record.version),
            saved_text.day(record.saved_on),
            record.author,
            saved_text.status(self._listed, record),
            shown.amount(result.effort),
            f"{shown.number(result.low)} to {shown.number(result.high)}",
            money(result.price, result.currency, exact=True) if result.price else "",
        )

    def _select(self, records: list[SavedEstimate]) -> None:
        selection, wanted = self.table.selectionModel(), {record.title for record in records}
        selection.clearSelection()
        for place, record in enumerate(self._listed):
            if record.title in wanted:
                selection.select(self.table.model().index(place, 0), _SELECT)
        self._show_selected()

    def _show_selected(self) -> None:
        selected = self.selected
        for action in self._for_one:
            action.setEnabled(len(selected) == 1)
        self._compare.setEnabled(
            bool(selected) and len(versions.versions_of(self._listed, selected[-1].name)) > 1
        )
        self._delete.setEnabled(bool(selected))
        self.details.show_selected(selected, self._units)
        self._price_changes()

    def _price_changes(self) -> None:
        """The selected version against its baseline, and the form too, if it holds another scope again."""
        records, form, model = self.desk.workspace.saved, self.desk.workspace.project, self.desk.model
        units = self._units
        scopes = [
            (record.title, record.today.project) for record in self.selected[-1:] if not record.signature
        ]
        if all(
            record.today.project.values != form.values for record in versions.versions_of(records, form.name)
        ):
            scopes.append((f"{form.name} as now in the form", form))

        def work(_: Monitor) -> str:
            lines = []
            for title, project in scopes:
                if model and (baseline := versions.baseline_of(records, project.name)):
                    change = versions.price_change(baseline, project, model)
                    lines.append(f"{title}, {saved_text.change_sentence(baseline, project, change, units)}")
            return "\n".join(lines)

        if any(versions.baseline_of(records, project.name) for _, project in scopes):
            self.desk.tasks.start("scope change", "", work, self._show_change)
        else:
            self.desk.tasks.cancel("scope change")
            self._show_change("")

    def _show_change(self, text: str) -> None:
        self.change.setText(text)
        self.change.setVisible(bool(text))

    def _compare_versions(self) -> None:
        self._select(list(versions.versions_of(self._listed, self.selected[-1].name)))
        self.details.tabs.open("Record")

    def _sign(self) -> None:
        record = self.selected[0]
        by = dialogs.ask_text(self, "Sign as baseline", f"Who signed {record.title}?")
        if by is not None:
            self.desk.edit("sign baseline", saved=versions.sign(self.desk.workspace.saved, record, by))

    def _close(self) -> None:
        record, workspace = self.selected[0], self.desk.workspace
        if ending := ask_ending(self, workspace.saved, record, workspace.history):
            now = self.desk.workspace
            records, history = closing.close(now.saved, record, ending, now.history, first_free_id(now))
            self.desk.edit("close project", saved=records, history=history)
            if history is not now.history:
                self.desk.say(f"{record.name} is now in the history.")
                self.details.tabs.open("How they turned out")

    def _reopen(self) -> None:
        record = self.selected[0]
        self.desk.edit("use saved inputs", project=record.today.project, plan=record.today.plan)
        self.desk.say(f"The form and the plan are those of {record.title}, estimated from today's history.")

    def _delete_selected(self) -> None:
        gone = {record.title for record in self.selected}
        self.desk.edit(
            "delete saved estimate", saved=tuple(r for r in self.desk.workspace.saved if r.title not in gone)
        )
        self.desk.say(
            f"Deleted {wording.counted(len(gone), 'saved estimate')}. Undo brings back what you delete."
        )
