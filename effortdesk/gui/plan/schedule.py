"""The Schedule page: duration, end date, team and phases."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from effortdesk import wording
from effortdesk.charts.planning import duration_backtest, duration_curve, staffing_curve
from effortdesk.estimate.plan import USUAL_PHASES, Phase
from effortdesk.estimate.planning import phrases, schedule_text
from effortdesk.estimate.planning.decision import Decision
from effortdesk.estimate.planning.tables import phase_table
from effortdesk.gui.desk import Desk
from effortdesk.gui.plan.entries import Cell
from effortdesk.gui.plan.formats import DAY, SHARE
from effortdesk.gui.plan.page import Page, heading
from effortdesk.gui.widgets.chart_view import ChartView
from effortdesk.gui.widgets.layout import Part, button, row
from effortdesk.gui.widgets.table import Table
from effortdesk.gui.widgets.tabs import Tabs
from effortdesk.gui.widgets.text import label

_TEAM, _PHASES, _CHANCE, _PAST = "Team", "Phases", "Chance of finishing", "Past durations"


class SchedulePage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._decision: Decision | None = None
        self.phases, self.record = Table("Phases"), label(look="quiet", wrap=True)
        pages: dict[str, Callable[[], QWidget]] = {
            _TEAM: lambda: ChartView("Staffing curve"),
            _PHASES: lambda: self.phases,
            _CHANCE: lambda: ChartView("Chance of finishing in time"),
            _PAST: lambda: ChartView("Past durations"),
        }
        self.tabs = Tabs("About the schedule", pages, inset=6)
        self.tabs.currentChanged.connect(self._show_detail)
        usual = button(
            "Use the usual phases",
            lambda: self.change("the phases", merge=False, phases=USUAL_PHASES),
            "link",
        )
        self.follow(lambda: usual.setHidden(self.plan.phases == USUAL_PHASES))
        inputs: list[Part] = [
            heading("Dates"),
            self.field("Start", "start", DAY, "a date"),
            self.deadline_field(),
            heading("Phases", "They start from COCOMO's shares, and are scaled to add up to 100%."),
            self.items(
                "phases", "phase", Phase, Cell("effort", "Effort", SHARE), Cell("time", "Time", SHARE)
            ),
            row(usual, None),
        ]
        self.arrange(inputs, self.record, (self.tabs, 1))

    def lacking(self, decision: Decision) -> str | None:
        return None if decision.schedule else decision.no_schedule

    def show_decision(self, decision: Decision) -> None:
        self._decision, schedule = decision, decision.schedule
        assert schedule
        planned, tested = schedule.planned, decision.estimate.model.tested is not None
        meaning = f"at {phrases.level(planned.confidence)}"
        if planned.end:
            meaning = f"ending {wording.day(planned.end)}, {meaning}"
        lines = [
            *schedule_text.schedule_sentences(decision),
            schedule_text.no_team_reason(decision),
            schedule_text.deadline_sentence(decision),
        ]
        self.answer.say(
            phrases.duration(planned.months), meaning, lines, schedule_text.compression_warning(decision)
        )
        self.record.setText(
            (schedule_text.schedule_record(decision) or "") if tested else schedule.rule.source
        )
        self.tabs.setTabText(0, "Timeline" if planned.average is None else _TEAM)
        self.tabs.setTabVisible(3, tested and schedule.backtest is not None)
        self._show_detail()

    def _show_detail(self) -> None:
        decision, page, title = self._decision, self.tabs.page, self.tabs.title
        if decision is None or decision.schedule is None:
            return
        schedule = decision.schedule
        if not isinstance(page, ChartView):
            self.phases.show_rows(*phase_table(decision))
        elif title == _PAST:
            tested = decision.estimate.model.tested and schedule.backtest
            page.show_chart(duration_backtest(tested) if tested else None)
        else:
            page.show_chart(staffing_curve(schedule) if title == _TEAM else duration_curve(schedule))
