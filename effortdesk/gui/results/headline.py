"""The estimate in a few lines."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from effortdesk import wording
from effortdesk.estimate import summary
from effortdesk.estimate.planning.decision import decide
from effortdesk.estimate.result import Estimate
from effortdesk.gui.desk import Desk
from effortdesk.gui.widgets.inputs import Select
from effortdesk.gui.widgets.layout import column, row
from effortdesk.gui.widgets.text import label, set_look, tip

_CONFIDENCES = (0.6, 0.7, 0.8, 0.9, 0.95)


class Headline(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.effort, self.budget = label(look="figure"), label(look="title")
        self.confidence = Select("Confidence")
        self.confidence.setMinimumContentsLength(7)
        self.confidence.activated.connect(self._set_confidence)
        self.range, self.record, self.own, self.caution = (label(wrap=True) for _ in range(4))
        self.record.setToolTip("The typical error (MdMRE), on projects that the method did not learn from.")
        for text in (self.effort, self.budget, self.range):
            text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        top = row(self.effort, label("even odds", "quiet"), gap=10)
        top.addSpacing(28)
        top.addLayout(row(self.confidence, self.budget, None), 1)
        self.setLayout(column(top, self.range, self.record, self.own, self.caution, gap=2))

    def show_estimate(self, estimate: Estimate) -> None:
        desk, model, shown = self._desk, estimate.model, self._desk.shown
        confidence = desk.workspace.plan.confidence
        self.effort.setText(shown.amount(estimate.effort))
        if self.confidence.value != confidence:
            self.confidence.offer(
                {level: summary.odds(level) for level in sorted({*_CONFIDENCES, confidence})}
            )
            self.confidence.choose(confidence)

        self.confidence.setVisible(model.range_ready)
        if model.range_ready:
            self.budget.setText(f"finish within {shown.amount(estimate.quantile(confidence))}")
            schedule = decide(estimate, desk.workspace.plan).schedule_sentence or ""
            self.range.setText(f"{summary.range_sentence(estimate, shown)} {schedule}")
            self.effort.setToolTip(
                tip(f"The median. To add projects up, use the mean: {shown.amount(estimate.mean)}.")
            )
        else:
            self.budget.clear()
            self.range.setText("The range follows once the method has been tested on your past projects.")

        tested = model.tested is not None or not model.can_backtest
        self.record.setText(
            estimate.track_record if tested else desk.problem or "Testing on your past projects…"
        )
        set_look(
            self.record,
            "warning" if tested and not (model.tested and estimate.backtest().beats_guessing) else "quiet",
        )
        _show(self.own, summary.own_estimate_sentence(estimate, shown) or "", "quiet")

        cautions = [message.text for message in estimate.cautions]
        if not estimate.project.values:
            cautions = ["This is only a typical project so far. Describe yours in the form on the left."]
        more = f" (and {wording.counted(len(cautions) - 2, 'more field')})" if len(cautions) > 2 else ""
        _show(self.caution, " ".join(cautions[:2]) + more, "warning")
        self.caution.setToolTip(tip("\n".join(cautions)))

    def _set_confidence(self) -> None:
        plan = replace(self._desk.workspace.plan, confidence=self.confidence.value)
        self._desk.edit("changing the confidence", plan=plan)


def _show(line: QLabel, text: str, look: str) -> None:
    line.setText(text)
    line.setVisible(bool(text))
    set_look(line, look)
