"""The form for the new project, built from the history's columns."""

from dataclasses import replace
from itertools import pairwise
from typing import cast

from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from effortdesk import wording
from effortdesk.estimate.analogues import by_influence
from effortdesk.estimate.model import Model
from effortdesk.estimate.project import NewProject, Value, fields_of
from effortdesk.estimate.stages import SETTLED, STAGES
from effortdesk.gui.desk import Desk
from effortdesk.gui.form.fields import Field, field_for, field_label
from effortdesk.gui.widgets.inputs import Select
from effortdesk.gui.widgets.layout import button, column, panel, row, scrolling
from effortdesk.gui.widgets.text import label, named
from effortdesk.gui.widgets.view import View
from effortdesk.history.columns import Column, Role
from effortdesk.history.table import History
from effortdesk.methods.cocomo.drivers import driver_help, recognise

_FIELDS_AT_A_TIME = 30
_LEAST_DRIVERS = 3
_STAGE_HELP = "The earlier the stage, the more the size can still change, and the wider the range."
_EXPLANATIONS = {
    Role.OWN_ESTIMATE: "What the team expects. The result is shown with and without it.",
    Role.DATE: "Left unknown, the project is taken to be as recent as your latest.",
}


class ProjectForm(View):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.fields: dict[str, Field] = {}
        self._history: History | None = None
        self._ordered_for: Model | None = None
        self._order: list[str] = []
        self._most = _FIELDS_AT_A_TIME

        self.name = named(QLineEdit(placeholderText="New project"), "Project name")
        self.name.textEdited.connect(
            lambda name: self._edit("the name", replace(desk.workspace.project, name=name))
        )
        self.stage = Select(
            "How settled the scope is", {None: SETTLED} | {key: s.label for key, s in STAGES.items()}
        )
        self.stage.setToolTip(_STAGE_HELP)
        self.stage.setAccessibleDescription(_STAGE_HELP)
        self.stage.activated.connect(
            lambda: self._edit("the stage", replace(desk.workspace.project, stage=self.stage.value))
        )
        self.more = button("", self._show_more, "link")
        self._stage_row = panel(row(field_label("Scope is"), (self.stage, 1)))
        self._rows = column(gap=5)
        content = column(row(field_label("Name"), (self.name, 1)), self._rows, self.more, None, gap=5)
        content.setContentsMargins(0, 0, 6, 0)
        self._area = scrolling(panel(content))
        self._clear = button("Clear", self.clear, "link")
        self._clear.setToolTip("Start on the next project: clears this form, and its risks, price and dates")
        self.explanation = label(look="note", wrap=True)
        self.explanation.hide()
        cast(QApplication, QApplication.instance()).focusChanged.connect(self._explain)
        self.setLayout(
            column(row(label("New project", "title"), None, self._clear), (self._area, 1), self.explanation)
        )
        self.setMinimumWidth(290)
        desk.opened.connect(self._start_over)

    def focus(self, heading: str | None = None) -> None:
        field = self.fields.get(heading or "")
        target = field.editor if field else self.name
        target.setFocus()
        self._area.ensureWidgetVisible(target)

    def clear(self) -> None:
        """Start on the next project. Rates and the like stay, but nothing of this one's bid."""
        plan, report = (
            self.desk.workspace.plan.for_next_project(),
            self.desk.workspace.report.for_next_project(),
        )
        self.desk.edit("starting a new project", project=NewProject(), ruled_out={}, plan=plan, report=report)
        for field in self.fields.values():
            field.show_value(None)

    def refresh(self) -> None:
        history, project, model = self.desk.workspace.history, self.desk.workspace.project, self.desk.model
        learnt = model is not None and not self.desk.stale and model is not self._ordered_for
        # Fields never move under a user who is filling them in.
        in_use = bool(project.values) and any(field.editor.hasFocus() for field in self.fields.values())
        if model and learnt:
            self._ordered_for = model
            if not in_use:
                self._order = [column.name for column in by_influence(model)]
        if history is not self._history or learnt:
            self._arrange(history)

        values = project.fitting(history).values
        for name, field in self.fields.items():
            if field.value != values.get(name):
                field.show_value(values.get(name))
        if self.name.text() != project.name:
            self.name.setText(project.name)
        self.stage.choose(project.stage)

    def _arrange(self, history: History) -> None:
        places = {name: place for place, name in enumerate(self._order or [history.size or ""])}
        columns = sorted(fields_of(history), key=lambda column: places.get(column.name, len(places)))
        filled = self.desk.workspace.project.values
        wanted = [
            column for place, column in enumerate(columns) if place < self._most or column.name in filled
        ]
        self.more.setText(f"Show more of the {wording.counted(len(columns), 'field')}")
        self.more.setVisible(len(wanted) < len(columns))

        old, self.fields = self.fields, {}
        for described in wanted:
            kept = described.name in old and old[described.name].column == described
            field = self.fields[described.name] = (
                old.pop(described.name) if kept else self._new_field(described, columns)
            )
            if not kept or history is not self._history:
                field.follow(history)
        for field in old.values():
            field.hide()
            field.deleteLater()
        self._history = history

        rows: list[QWidget] = list(self.fields.values())
        rows.insert(1 if history.size else 0, self._stage_row)
        for widget in rows:
            # takeAt would keep the old item alive, and the new one would never hear of a change of height.
            self._rows.removeWidget(widget)
            self._rows.addWidget(widget)
        stops = [
            stop
            for widget in rows
            for stop in (widget.tab_stops if isinstance(widget, Field) else [self.stage])
        ]
        for before, after in pairwise([self._clear, self.name, *stops, self.more]):
            QWidget.setTabOrder(before, after)

    def _new_field(self, described: Column, among: list[Column]) -> Field:
        # A lone heading such as Complexity need not mean what COCOMO means by it.
        as_driver = driver_help(described, among) if len(recognise(among).drivers) >= _LEAST_DRIVERS else ""
        explanation = described.help or _EXPLANATIONS.get(described.role) or as_driver
        return field_for(described, self._set_value, explanation)

    def _explain(self, _: QWidget | None, focus: QWidget | None) -> None:
        """Say what the field in use means. An open list has the focus only in passing."""
        if focus is not None and focus.window() is self.window():
            self.explanation.setText(focus.accessibleDescription() if self.isAncestorOf(focus) else "")
            self.explanation.setVisible(bool(self.explanation.text()))

    def _set_value(self, heading: str, value: Value | None) -> None:
        self._edit(heading, self.desk.workspace.project.with_value(heading, value))

    def _edit(self, what: str, project: NewProject) -> None:
        self.desk.edit(f"changing {what}", merge=True, project=project)

    def _show_more(self) -> None:
        self._most += _FIELDS_AT_A_TIME
        self._arrange(self.desk.workspace.history)
        self.refresh()

    def _start_over(self) -> None:
        self._order, self._most = [], _FIELDS_AT_A_TIME
        for field in self.fields.values():
            field.show_value(None)
