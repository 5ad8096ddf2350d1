"""The Scenarios page: named versions of the project, side by side."""

import textwrap
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from effortdesk.charts.planning import scenario_ranges
from effortdesk.errors import EffortDeskError
from effortdesk.estimate.plan import Scenario
from effortdesk.estimate.planning.decision import Decision
from effortdesk.estimate.planning.tables import scenario_table
from effortdesk.estimate.planning.what_if import varied
from effortdesk.estimate.project import Value, fields_of
from effortdesk.gui.desk import Desk
from effortdesk.gui.form.fields import Field, field_for
from effortdesk.gui.plan.page import Page, heading
from effortdesk.gui.widgets import dialogs
from effortdesk.gui.widgets.chart_view import ChartView
from effortdesk.gui.widgets.inputs import Select
from effortdesk.gui.widgets.layout import Part, button, column, panel, row
from effortdesk.gui.widgets.table import Table
from effortdesk.gui.widgets.text import label
from effortdesk.history.table import History

_MOST_ROWS_SHOWN = 7


class ScenariosPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.chart, self.table = ChartView("Scenarios"), Table("Scenarios")
        self.differences = label(look="quiet", wrap=True)
        self.chosen = Select("Scenario")
        self.chosen.activated.connect(self._choose)
        self._place = 0
        self._history: History | None = None
        self._fields: dict[str, Field] = {}
        self._typing: str | None = None
        self._form = column(gap=6)
        actions = row(
            (self.chosen, 1),
            button("Rename…", self._rename, "link"),
            button("Reset", lambda: self._put(changes={}), "link"),
            button("Remove", self._remove, "link"),
        )
        self.editor: QWidget = panel(column(actions, self._form))
        inputs: list[Part] = [
            heading("Scenarios", "Each is the project in the form, with some fields changed."),
            row(button("Add a scenario…", self._add), None),
            self.editor,
        ]
        self.follow(self._show_scenario)
        self.arrange(inputs, self.table, (self.chart, 1), self.differences)

    def show_decision(self, decision: Decision) -> None:
        problems = [f"{problem} Press Reset to clear its changes." for problem in decision.scenario_problems]
        lines = (
            []
            if self.plan.scenarios
            else ["Add a scenario, such as a smaller scope, to see it beside this one."]
        )
        self.answer.say("", "", lines, "\n".join(problems))
        table = scenario_table(decision)
        # What differs is too long for a column here, so it goes under the chart.
        self.table.show_rows(table.headings[:-1], [cells[:-1] for cells in table.rows], table.numbers)
        differing = [
            f"{name}: {changes or 'no change yet'}" for name, *_, changes in table.rows[1:_MOST_ROWS_SHOWN]
        ]
        self.differences.setText(
            "\n".join(map(partial(textwrap.shorten, width=160, placeholder="…"), differing))
        )
        # The heading, and room for a scroll bar.
        rows = min(len(table.rows), _MOST_ROWS_SHOWN) + 1.6
        self.table.setFixedHeight(round(rows * self.table.verticalHeader().defaultSectionSize()))
        self.chart.show_chart(scenario_ranges(decision))

    def _show_scenario(self) -> None:
        scenarios, estimate = self.plan.scenarios, self.desk.estimate
        self.editor.setVisible(bool(scenarios) and estimate is not None)
        if not scenarios or estimate is None:
            return
        self._place = min(self._place, len(scenarios) - 1)
        self.chosen.offer({place: scenario.name for place, scenario in enumerate(scenarios)})
        self.chosen.choose(self._place)
        if estimate.model.history is not self._history:
            self._build_form(estimate.model.history)
        try:
            values = varied(estimate, scenarios[self._place].changes).values
        except EffortDeskError:  # The answer says why.
            values = estimate.project.values
        for name, field in self._fields.items():
            if name != self._typing and field.value != values.get(name):
                field.show_value(values.get(name))

    def _build_form(self, history: History) -> None:
        self._history = history
        for field in self._fields.values():
            field.hide()
            field.deleteLater()
        columns = sorted(fields_of(history), key=lambda described: described.name != history.size)
        self._fields = {described.name: field_for(described, self._edit, "") for described in columns}
        for field in self._fields.values():
            field.follow(history)
            field.editor.setAccessibleName(f"{field.column.name} in the scenario")
            self._form.addWidget(field)
            field.show()

    def _choose(self) -> None:
        self._place = self.chosen.value
        self._show_scenario()

    def _edit(self, name: str, value: Value | None) -> None:
        self._typing = name
        try:
            self._put(merge=True, changes={**self.plan.scenarios[self._place].changes, name: value})
        finally:
            self._typing = None

    def _put(self, *, merge: bool = False, **changes: Any) -> None:
        scenarios = list(self.plan.scenarios)
        scenarios[self._place] = replace(scenarios[self._place], **changes)
        self.change(f"the scenario {scenarios[self._place].name}", merge=merge, scenarios=scenarios)

    def _add(self) -> None:
        scenarios = self.plan.scenarios
        if name := dialogs.ask_text(self, "New scenario", "Name:", f"Scenario {len(scenarios) + 1}"):
            self._place = len(scenarios)
            self.change("the scenarios", merge=False, scenarios=(*scenarios, Scenario(name)))
            for field in list(self._fields.values())[:1]:
                field.editor.setFocus()

    def _rename(self) -> None:
        if name := dialogs.ask_text(self, "Rename scenario", "Name:", self.plan.scenarios[self._place].name):
            self._put(name=name)

    def _remove(self) -> None:
        kept = [scenario for place, scenario in enumerate(self.plan.scenarios) if place != self._place]
        self.change("the scenarios", merge=False, scenarios=kept)
