"""The options of a comparison: the test in view, and the rest one click deeper."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from effortdesk.evaluation.protocols import OPTIONS, PROTOCOLS, SEED
from effortdesk.gui.compare.ticks import DropDown
from effortdesk.gui.form.parameter_editors import ParameterEditor
from effortdesk.gui.widgets.inputs import Select
from effortdesk.gui.widgets.layout import column, row
from effortdesk.gui.widgets.text import label, tip


class Options(QWidget):
    """The seed is the workspace's, so it has no editor here."""

    def __init__(self) -> None:
        super().__init__()
        declared = [option for option in OPTIONS if option is not SEED]
        self.values: dict[str, Any] = {option.name: option.default for option in declared}
        self.protocol = Select("Test", {name: protocol.label for name, protocol in PROTOCOLS.items()})
        self.protocol.setMinimumContentsLength(18)
        self.protocol.activated.connect(lambda: self._set("protocol", self.protocol.value))
        self.editors = {
            one.name: ParameterEditor(one, partial(self._set, one.name))
            for one in declared
            if one.name != "protocol"
        }
        self.more = DropDown("Runs and more", column(*self.editors.values()))
        self.setLayout(row(label("Test"), self.protocol, self.more))
        self._show()

    def _set(self, name: str, value: Any) -> None:
        self.values[name] = value
        self._show()

    def _show(self) -> None:
        self.protocol.setToolTip(tip(PROTOCOLS[self.values["protocol"]].help))
        for name, editor in self.editors.items():
            editor.show_value(self.values[name])
            editor.setEnabled(editor.parameter.applies(self.values))
