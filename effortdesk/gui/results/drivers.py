"""How each input moves the estimate."""

from effortdesk import wording
from effortdesk.charts.estimate import driver_bars
from effortdesk.gui.desk import Desk
from effortdesk.gui.widgets.chart_view import ChartView
from effortdesk.gui.widgets.layout import column, empty_state, panel, row
from effortdesk.gui.widgets.table import Table
from effortdesk.gui.widgets.view import View


class DriversView(View):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.chart, self.table = ChartView("Drivers"), Table("Effect of each input")
        self._content = panel(row((self.chart, 11), (self.table, 8), gap=10))
        self._empty = empty_state(
            "Fill in the form to see how each input moves the estimate from a typical project."
        )
        self.setLayout(column(self._content, self._empty))

    def refresh(self) -> None:
        estimate = self.desk.estimate
        drivers = estimate.drivers.factors if estimate else ()
        self._content.setVisible(bool(drivers))
        self._empty.setVisible(not drivers)
        if estimate and drivers:
            self.chart.show_chart(driver_bars(estimate, self.desk.shown))
            rows = [(d.column, d.value, d.typical, wording.change(d.factor)) for d in drivers]
            self.table.show_rows(("Field", "Yours", "Typical", "Effect"), rows, (1, 2, 3))
