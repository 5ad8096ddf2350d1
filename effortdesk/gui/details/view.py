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
        self.facts = Table("What the method learnt", stretch=1, wrap=True)
        self.weights = Table("Column weights")
        self._enlarged = enlarged
        self._views: dict[type[View], QWidget] = {}
        self._stack = QStackedWidget()
        self._stack.addWidget(self.weights)
        self._larger = button("", self._enlarge, "link")
        parts = (self._stack, 3 if enlarged else 2), (self.facts, 2 if enlarged else 3)
        both = column(*parts, gap=12) if enlarged else row(*parts, gap=12)
        self.setLayout(column((both, 1), row(None, self._larger), gap=2))
        self._larger.setVisible(not enlarged)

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
        # Under the charts, a method's own view needs all the room.
        self.facts.setVisible(self._enlarged or not kind)
        self._larger.setText(f"Open in a larger window{', with the settings' if kind else ''}")

    def _enlarge(self) -> None:
        window = QDialog(self)
        window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        window.setWindowTitle("Method details")
        close = row(None, button("Close", window.reject))
        window.setLayout(column((DetailsView(self.desk, enlarged=True), 1), close, margin=12))
        window.resize(self.window().size() * 0.9)
        window.show()
