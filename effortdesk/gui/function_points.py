"""The IFPUG counting dialog. The form offers it beside any field whose unit is function points."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QGridLayout, QLayout, QSpinBox, QWidget

from effortdesk import wording
from effortdesk.gui.widgets import dialogs
from effortdesk.gui.widgets.layout import column, panel, row
from effortdesk.gui.widgets.text import label, tip
from effortdesk.methods.cocomo.function_points import CHARACTERISTICS, unadjusted_points, value_adjustment
from effortdesk.methods.cocomo.tables import FUNCTION_POINT_WEIGHTS

_KINDS = {
    "EI": ("Inputs", "Forms or messages that add or change data"),
    "EO": ("Outputs", "Reports or messages with calculated data"),
    "EQ": ("Inquiries", "Look-ups that only fetch and show data"),
    "ILF": ("Files", "Groups of data that the product keeps"),
    "EIF": ("Interfaces", "Groups of data read from other systems"),
}
_COMPLEXITIES = {"low": "Simple", "average": "Average", "high": "Complex"}
_MIDDLING = 3
_ADJUSTING = (
    "Only if your past projects are in adjusted points; COCOMO takes unadjusted ones. "
    "Rate each from 0, no influence, to 5, strong throughout."
)


class FunctionPointsDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Count function points")
        dialogs.answer_f1(self)
        self.total = label(look="heading")
        self.adjust = QCheckBox("&Adjust for the 14 general characteristics")
        self._counts: dict[tuple[str, str], QSpinBox] = {}
        self._influences: list[QSpinBox] = []
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self._use = buttons.addButton("Use this size", QDialogButtonBox.ButtonRole.AcceptRole)
        self._use.setProperty("look", "primary")
        self._use.setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)

        intro = label("Count what the user will see. Where you cannot tell how complex it is, take Average.")
        counting = panel(self._count_grid())
        adjusting = panel(column(label(_ADJUSTING, "quiet", wrap=True), self._influence_grid()))
        adjusting.hide()
        self.adjust.toggled.connect(adjusting.setVisible)
        self.adjust.toggled.connect(self._add_up)
        layout = column(
            intro, counting, self.adjust, adjusting, row(self.total, None, buttons), margin=16, gap=12
        )
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        self._add_up()

    @property
    def points(self) -> float:
        unadjusted = unadjusted_points({key: box.value() for key, box in self._counts.items()})
        factor = value_adjustment([box.value() for box in self._influences]) if self.adjust.isChecked() else 1
        return round(float(unadjusted * factor), 2)

    def _count_grid(self) -> QGridLayout:
        grid = _grid()
        for place, heading in enumerate(_COMPLEXITIES.values(), 2):
            grid.addWidget(label(heading), 0, place, Qt.AlignmentFlag.AlignHCenter)
        for line, (kind, (name, meaning)) in enumerate(_KINDS.items(), 1):
            grid.addWidget(label(name), line, 0)
            grid.addWidget(label(meaning, "quiet"), line, 1)
            for place, (complexity, word) in enumerate(_COMPLEXITIES.items(), 2):
                box = self._counts[kind, complexity] = self._box(f"{word} {name.lower()}", 9999)
                box.setToolTip(
                    tip(f"{FUNCTION_POINT_WEIGHTS[kind][complexity]} points each ({kind} in IFPUG)")
                )
                grid.addWidget(box, line, place)
        grid.setColumnStretch(1, 1)
        return grid

    def _influence_grid(self) -> QGridLayout:
        grid = _grid()
        for place, name in enumerate(CHARACTERISTICS):
            side, line = divmod(place, 5)
            self._influences.append(self._box(name, 5, _MIDDLING))
            grid.addWidget(label(name), line, 2 * side)
            grid.addWidget(self._influences[-1], line, 2 * side + 1)
        return grid

    def _box(self, name: str, most: int, value: int = 0) -> QSpinBox:
        box = QSpinBox(maximum=most, value=value)
        box.setAlignment(Qt.AlignmentFlag.AlignRight)
        box.setAccessibleName(name)
        box.valueChanged.connect(self._add_up)
        return box

    def _add_up(self) -> None:
        kind = "adjusted" if self.adjust.isChecked() else "unadjusted"
        self.total.setText(f"{wording.recorded(self.points)} {kind} function points")
        self._use.setEnabled(self.points > 0)


def _grid() -> QGridLayout:
    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setHorizontalSpacing(12)
    return grid


def count_function_points(parent: QWidget) -> float | None:
    """The size that the user counts, or None for Cancel."""
    dialog = FunctionPointsDialog(parent)
    points = dialog.points if dialog.exec() else None
    dialog.deleteLater()
    return points
