"""What the method learnt and how it was set, with the method's own view where it has one."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QStackedWidget, QWidget

from effortdesk import wording
from effortdesk.gui.desk import Desk
from effortdesk.gui.details.cocomo import CocomoDetails
from effortdesk.gui.details.formula import FormulaDetails
from effortdesk.gui.details.grey import GreyDetails
from effortdesk.gui.widgets.layout import button, column, row
from effortdesk.gui.widgets.table import Table
from effortdesk.gui.widgets.view import View

_OWN_VIEWS: dict[str, type[View]] = {
    "gra": GreyDetails,
    "gp": FormulaDetails,
    "cocomo81": CocomoDetails,
    "cocomo2": CocomoDetails,
    "haco-ba-cocomo": CocomoDetails,
}


class DetailsView(View):
    help_page = "methods.md"

    def __init__(self, desk: Desk, *, enlarged: bool = False) -> None:
        super().__init__(desk)
        self.facts, self.weights = Table("What the method learnt", stretch=1), Table("Column weights")
        self._views: dict[type[View], QWidget] = {}
        self._stack = QStackedWidget()
        self._stack.addWidget(self.weights)
        enlarge = button("Open in a larger window", self._enlarge, "link")
        facts = column((self.facts, 1), enlarge, gap=2)
        enlarge.setVisible(not enlarged)
        self.setLayout(row((self._stack, 9), (facts, 4), gap=10))

    @property
    def own_view(self) -> QWidget | None:
        return self._stack.currentWidget()

    def refresh(self) -> None:
        model = self.desk.model
        if model is None:
            return
        learnt = ("Learnt from", wording.counted(len(model.training), "project"))
        self.facts.show_rows((model.method.label, ""), [learnt, *model.fitted.facts, *model.setting_lines])
        kind = _OWN_VIEWS.get(model.method.name)
        if kind and kind not in self._views:
            self._views[kind] = kind(self.desk)
            self._stack.addWidget(self._views[kind])
        self._stack.setCurrentWidget(self._views[kind] if kind else self.weights)
        ranked = sorted(model.relevance.items(), key=lambda pair: -pair[1])
        self.weights.show_rows(
            ("Input", "How much it counts, 0 to 1"), [(n, wording.fixed(w, 2)) for n, w in ranked], (1,)
        )
        self._stack.setVisible(bool(kind or ranked))

    def _enlarge(self) -> None:
        window = QDialog(self)
        window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        window.setWindowTitle("Method details")
        window.setLayout(column(DetailsView(self.desk, enlarged=True), margin=12))
        window.resize(self.window().size() * 0.9)
        window.show()
