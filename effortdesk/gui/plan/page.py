"""The base of a page of the Plan tab: inputs on the left, and the answer on the right."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLabel, QWidget

from effortdesk.estimate.plan import RATE_UNITS, Plan
from effortdesk.estimate.planning.costing import is_money
from effortdesk.estimate.planning.decision import Decision, decide
from effortdesk.gui.desk import Desk
from effortdesk.gui.plan import formats
from effortdesk.gui.plan.answer import Answer
from effortdesk.gui.plan.entries import TEXT, Cell, Entry, Format, ItemList, fault_label
from effortdesk.gui.widgets.inputs import Select
from effortdesk.gui.widgets.layout import Part, Stretched, column, empty_state, panel, row, scrolling
from effortdesk.gui.widgets.text import label, tip
from effortdesk.gui.widgets.view import View

_INPUTS_WIDTH = 372
_LABEL_WIDTH = 108
_UNIT_WIDTH = 100


def heading(title: str, explanation: str = "") -> QWidget:
    """Starts a group of inputs."""
    layout = column(
        label(title, "heading"), *[label(explanation, "hint", wrap=True) for _ in explanation[:1]], gap=1
    )
    layout.setContentsMargins(0, 8, 0, 0)
    return panel(layout)


def labelled(name: str, editor: QWidget, beside: QWidget, fault: QLabel) -> QWidget:
    title = label(name)
    title.setFixedWidth(_LABEL_WIDTH)
    beside.setFixedWidth(_UNIT_WIDTH)
    return panel(column(row(title, (editor, 1), beside, gap=6), fault, gap=2))


class Page(View):
    """A page builds its inputs, calls `arrange`, and implements `show_decision`."""

    help_page = "planning.md"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.answer = Answer()
        self.money, self.effort = formats.money(desk), formats.effort(desk)
        self._followers: list[Callable[[], object]] = []
        self._drawn: object = None
        self._lacking: str | None = None

    @property
    def plan(self) -> Plan:
        return self.desk.workspace.plan

    def arrange(self, inputs: Sequence[Part], *results: Stretched, below: QWidget | None = None) -> None:
        """`below` takes the page's whole width."""
        left = column(*inputs, None, gap=6)
        left.setContentsMargins(0, 0, 12, 0)
        self.inputs = scrolling(panel(left))
        self.inputs.setFixedWidth(_INPUTS_WIDTH)
        self.results, self.empty = panel(column(self.answer, *results)), empty_state()
        beside = row(self.inputs, (self.results, 1), (self.empty, 1), gap=14)
        self.setLayout(column((beside, 5), (below, 4)) if below else beside)

    def lacking(self, decision: Decision) -> str | None:
        """What the user must supply before this page has an answer."""
        return None

    def show_decision(self, decision: Decision) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        for follow in self._followers:
            follow()
        desk = self.desk
        estimate = desk.estimate if desk.model and desk.model.range_ready else None
        if estimate and (state := (estimate, self.plan, estimate.model.tested)) != self._drawn:
            self._drawn, decision = state, decide(estimate, self.plan)
            self._lacking = self.lacking(decision)
            if not self._lacking:
                self.show_decision(decision)
        waiting = "Testing on your past projects…" if desk.model else "Learning from your history…"
        instead = self._lacking if estimate else desk.problem or waiting
        self.empty.setText(instead or "")
        self.empty.setVisible(bool(instead))
        self.results.setVisible(not instead)
        self.results.setEnabled(not desk.stale)

    def change(self, what: str, *, merge: bool = True, **changes: Any) -> None:
        """Change the plan. `what` completes "Undo changing ..."."""
        if isinstance(changes.get("deadline"), str) and self.plan.start is None:
            changes["start"] = date.today()
        if (plan := self.plan.changed(**changes)) != self.plan:
            self.desk.edit(f"changing {what}", merge=merge, plan=plan)

    def follow(self, follower: Callable[[], object]) -> None:
        """Call this whenever the desk changes."""
        self._followers.append(follower)

    def field(
        self,
        name: str,
        key: str,
        form: Format,
        hint: str = "",
        explanation: str = "",
        beside: QWidget | None = None,
    ) -> QWidget:
        """A labelled entry for one field of the plan, with its unit or another widget `beside` it."""
        fault, unit = fault_label(), label(look="quiet")
        entry = Entry(name, form, lambda value: self.change(f"the {name.lower()}", **{key: value}), fault)
        entry.setPlaceholderText(hint)
        entry.setToolTip(tip(explanation))
        self.follow(lambda: entry.show_value(getattr(self.plan, key)))
        self.follow(lambda: unit.setText(form.unit()))
        return labelled(name, entry, beside or unit, fault)

    def items(self, key: str, noun: str, make: Callable[[str], Any], *cells: Cell) -> ItemList:
        """A list for one of the plan's tuples."""
        widget = ItemList(noun, make, cells, partial(self._set_items, key, noun))
        self.follow(lambda: widget.show_value(getattr(self.plan, key)))
        return widget

    def _set_items(self, key: str, noun: str, items: tuple[Any, ...]) -> None:
        # Typing is undone as one step, but adding or removing a row is a step of its own.
        self.change(f"the {noun}s", merge=len(items) == len(getattr(self.plan, key)), **{key: items})

    def unless_money(self, *parts: QWidget) -> QWidget:
        """Inputs that mean nothing where the history records money in place of effort."""
        group = panel(column(*parts, gap=6))
        self.follow(lambda: group.setHidden(is_money(self.desk.workspace.history)))
        return group

    def rate_fields(self) -> QWidget:
        per = Select("Rates are for", RATE_UNITS)
        per.activated.connect(lambda: self.change("what the rates are for", merge=False, rate_unit=per.value))
        self.follow(lambda: per.choose(self.plan.rate_unit))
        explanation = "What the work costs you, overheads included. A role with a rate of its own uses that."
        rate = self.field("Cost rate", "rate", self.money, "such as 80", explanation, per)
        return self.unless_money(rate, self.field("Currency", "currency", TEXT, "such as $ or CHF"))

    def budget_fields(self) -> QWidget:
        effort = self.unless_money(self.field("Effort budget", "effort_budget", self.effort))
        return panel(column(self.field("Budget", "budget", self.money, "such as 250k"), effort, gap=6))

    def deadline_field(self) -> QWidget:
        return self.field("Deadline", "deadline", formats.DEADLINE, "date, or 7 months")
