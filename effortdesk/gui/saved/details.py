"""What is known of the selected saved estimates, and how past ones turned out."""

from collections.abc import Sequence

from PySide6.QtWidgets import QCheckBox, QWidget

from effortdesk import wording
from effortdesk.charts.saved import estimates_and_outcomes
from effortdesk.estimate.display import Shown
from effortdesk.gui.widgets.chart_view import ChartView
from effortdesk.gui.widgets.layout import column, empty_state, panel, row
from effortdesk.gui.widgets.table import Table
from effortdesk.gui.widgets.tabs import Tabs
from effortdesk.gui.widgets.text import label
from effortdesk.workspace import saved_text
from effortdesk.workspace.closing import outcomes
from effortdesk.workspace.saved import SavedEstimate

_MOST_COMPARED = 12


class Details(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._selected: Sequence[SavedEstimate] = ()
        self._units: saved_text.Units = saved_text.as_kept
        self.facts = Table("The record", stretch=-1, wrap=True)
        self.analogues = Table("Similar projects at the time")
        self._differences = QCheckBox("Only what differs")
        self._differences.setChecked(True)
        self._differences.toggled.connect(self._show_facts)
        self.chart, self.record = ChartView("How past estimates turned out"), label(wrap=True)
        self._none_closed = empty_state(
            "Close a project with its actual effort to see how its estimate turned out."
        )
        pages = {
            "Record": panel(column((self.facts, 1), row(self._differences, None))),
            "Similar projects": self.analogues,
            "How they turned out": panel(column(self.record, (self.chart, 1), (self._none_closed, 1))),
        }
        self.tabs = Tabs(
            "Details", {title: (lambda page=page: page) for title, page in pages.items()}, inset=8
        )
        self.setLayout(column(self.tabs))
        self._show_facts()

    def show_selected(self, selected: Sequence[SavedEstimate], units: saved_text.Units) -> None:
        self._selected, self._units = selected[-_MOST_COMPARED:], units
        self._show_facts()
        record = selected[-1] if selected else None
        shown = units(record) if record else Shown(None)
        rows = [
            (a.name, a.match, shown.recorded(a.effort), shown.number(a.adjusted))
            for a in (record.analogues if record else ())
        ]
        title = f"Similar to version {wording.fixed(record.version)}" if record else "Project"
        self.analogues.show_rows(
            (title, "Match", shown.heading("Took"), shown.heading("Scaled")), rows, (2, 3)
        )

    def show_outcomes(self, records: Sequence[SavedEstimate]) -> None:
        finished = outcomes(records)
        self.chart.show_chart(estimates_and_outcomes(finished) if finished else None)
        self.record.setText(saved_text.outcomes_sentence(finished) if finished else "")
        self.chart.setVisible(bool(finished))
        self._none_closed.setVisible(not finished)

    def _show_facts(self) -> None:
        selected, rows = self._selected, saved_text.side_by_side(self._selected, self._units)
        self._differences.setVisible(len(selected) > 1)
        if len(selected) > 1 and self._differences.isChecked():
            rows = [cells for cells in rows if len(set(cells[1:])) > 1]
        one_project = all(record.is_of(selected[0].name) for record in selected)
        titles = [f"Version {record.version}" if one_project else record.title for record in selected]
        self.facts.show_rows(["", *titles], [[" ".join(cell.split()) for cell in cells] for cells in rows])
