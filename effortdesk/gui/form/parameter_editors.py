"""An editor for each kind of declared parameter."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from effortdesk import wording
from effortdesk.errors import EffortDeskError
from effortdesk.estimate.planning.entry import read_number
from effortdesk.gui.form.fields import field_label
from effortdesk.gui.widgets.inputs import Select
from effortdesk.gui.widgets.layout import column, row
from effortdesk.gui.widgets.text import label, set_look, tip
from effortdesk.parameters import Choice, ColumnWeights, Flag, Parameter, Real

_WEIGHT = Real("weight", "Weight", "How much this column counts.", 1.0, 0, 1000)


class ParameterEditor(QWidget):
    def __init__(self, parameter: Parameter, on_edit: Callable[[Any], None]) -> None:
        super().__init__()
        self.parameter, self._on_edit = parameter, on_edit
        self._value: Any = None
        self._fault = label(look="error", wrap=True)
        self._fault.hide()
        self.input: Select | QCheckBox | QLineEdit
        if isinstance(parameter, Choice):
            self.input = select = Select(parameter.label, parameter.options)
            select.activated.connect(lambda: self._set(select.value))
        elif isinstance(parameter, Flag):
            self.input = QCheckBox()
            self.input.clicked.connect(self._set)
        else:
            self.input = QLineEdit()
            self.input.textEdited.connect(self._read)
        self.input.setAccessibleName(parameter.label)
        self.input.setAccessibleDescription(parameter.help)
        self.setToolTip(tip(parameter.help))
        self.setLayout(column(row(field_label(parameter.label), (self.input, 1)), self._fault, gap=1))

    def show_value(self, value: Any) -> None:
        if value == self._value:
            return
        self._value = value
        if isinstance(self.input, Select):
            self.input.choose(value)
        elif isinstance(self.input, QCheckBox):
            self.input.setChecked(value)
        else:
            self.input.setText(wording.typed(value))
            self._show_fault("")

    def _read(self, text: str) -> None:
        try:
            value = self.parameter.check(read_number(text, self.parameter.label))
        except EffortDeskError:
            self._show_fault(
                f"Enter {self.parameter.accepts}. Until then it stays {wording.typed(self._value)}."
            )
        else:
            self._show_fault("")
            self._set(value)

    def _show_fault(self, text: str) -> None:
        self._fault.setText(text)
        self._fault.setVisible(bool(text))
        set_look(self.input, "error" if text else "")

    def _set(self, value: Any) -> None:
        if value != self._value:
            self._value = value
            self._on_edit(value)


class WeightsEditor(QWidget):
    """A weight for each input column. Its rows are built when it is first needed."""

    def __init__(
        self, parameter: ColumnWeights, on_edit: Callable[[Any], None], columns: Sequence[str]
    ) -> None:
        super().__init__()
        self.parameter, self._on_edit, self._columns = parameter, on_edit, columns
        self._weights: dict[str, float] = {}
        self._editors: dict[str, ParameterEditor] = {}
        self._rows = column(gap=4)
        self.setLayout(self._rows)

    def show_value(self, weights: dict[str, float]) -> None:
        self._weights = weights
        for name in self._columns:
            if name not in self._editors:
                self._editors[name] = self._editor(name)
                self._rows.addWidget(self._editors[name])
            self._editors[name].show_value(weights.get(name, _WEIGHT.default))

    def _editor(self, name: str) -> ParameterEditor:
        declared = replace(_WEIGHT, label=f"Weight of {name}")
        return ParameterEditor(declared, lambda weight: self._on_edit({**self._weights, name: weight}))


def editor_for(
    parameter: Parameter, on_edit: Callable[[Any], None], columns: Sequence[str]
) -> ParameterEditor | WeightsEditor:
    if isinstance(parameter, ColumnWeights):
        return WeightsEditor(parameter, on_edit, columns)
    return ParameterEditor(parameter, on_edit)
