"""Builds a size from a pasted list of features."""

from PySide6.QtWidgets import QDoubleSpinBox, QPlainTextEdit, QWidget

from effortdesk import wording
from effortdesk.estimate.features import WEIGHTS, size_from_features, tally
from effortdesk.gui.widgets.checked_dialog import CheckedDialog
from effortdesk.gui.widgets.layout import column, row
from effortdesk.gui.widgets.text import label, named
from effortdesk.history.columns import Column
from effortdesk.history.units import KLOC_IN
from effortdesk.methods.cocomo.tables import LINES_PER_POINT


def usual_weights(unit: str | None) -> dict[str, float]:
    """The weights are points. For a size in lines they go through COCOMO's default of lines for a point."""
    factor = LINES_PER_POINT["Java"] * KLOC_IN["LOC"] / KLOC_IN[unit] if unit in KLOC_IN else 1
    return {mark: weight * factor for mark, weight in WEIGHTS.items()}


def ask_features(parent: QWidget, size: Column) -> float | None:
    features = named(QPlainTextEdit(tabChangesFocus=True), "Features")
    features.setPlaceholderText("Sign-in  S\nClaim form  M\nPayments  L")
    weights, boxes = row(), {}
    for mark, weight in usual_weights(size.unit).items():
        boxes[mark] = named(QDoubleSpinBox(minimum=0.01, maximum=99_999, value=weight), f"Weight of {mark}")
        weights.addWidget(label(mark))
        weights.addWidget(boxes[mark], 1)

    def read() -> tuple[float, str]:
        text = features.toPlainText()
        total = size_from_features(text, {mark: box.value() for mark, box in boxes.items()})
        return total, f"{tally(text)} make {wording.recorded(total)} {size.unit or size.name}."

    content = column(
        label("Paste the features, one a line, each with its size."),
        (features, 1),
        label(
            f"What each size is worth in {size.unit or size.name}. These are guesses: set them as you count.",
            wrap=True,
        ),
        weights,
    )
    dialog = CheckedDialog(parent, "Size from a list of features", content, read)
    features.textChanged.connect(dialog.check)
    for box in boxes.values():
        box.valueChanged.connect(dialog.check)
    return dialog.ask()
