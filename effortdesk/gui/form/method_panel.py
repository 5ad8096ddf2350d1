"""The method and its parameters, built from their declarations."""

from functools import partial
from itertools import pairwise
from typing import Any, cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QStandardItemModel
from PySide6.QtWidgets import QWidget

from effortdesk.evaluation.protocols import SEED
from effortdesk.gui.desk import Desk
from effortdesk.gui.form.parameter_editors import ParameterEditor, WeightsEditor, editor_for
from effortdesk.gui.widgets.inputs import Select
from effortdesk.gui.widgets.layout import button, column, panel, row, scrolling
from effortdesk.gui.widgets.text import label, tip
from effortdesk.gui.widgets.view import View
from effortdesk.methods.contract import Method
from effortdesk.methods.registry import METHODS

_LEADING = 2
_PARAMETERS_HEIGHT = 230


class MethodPanel(View):
    help_page = "methods.md"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.choice = _method_list()
        self.choice.activated.connect(self._choose)
        self.summary = label(look="hint", wrap=True)
        self.run = button("Run", desk.run)
        self.run.setToolTip("Learn from the history again (F5)")
        self.toggle = button("Parameters", self.refresh, "link")
        self.toggle.setCheckable(True)
        self.published = button(
            "As published", lambda: self._reset("the published settings", self._method.published), "link"
        )
        self.published.setToolTip("Use the settings of the method's paper")
        self.defaults = button("Defaults", lambda: self._reset("the default settings", {}), "link")

        self.editors: dict[str, ParameterEditor | WeightsEditor] = {}
        self._built_for: tuple[str, list[str]] | None = None
        self._seed = ParameterEditor(SEED, lambda seed: desk.edit("changing the seed", merge=True, seed=seed))
        self._rows = column(gap=4)
        content = column(self._rows, self._seed, None, gap=4)
        content.setContentsMargins(0, 0, 6, 0)
        self._area = scrolling(panel(content))
        self._area.setFixedHeight(_PARAMETERS_HEIGHT)
        self.setLayout(
            column(
                label("Method", "title"),
                row((self.choice, 1), self.run),
                self.summary,
                row(self.toggle, None, self.published, self.defaults),
                self._area,
                gap=4,
            )
        )

    @property
    def _method(self) -> Method:
        return METHODS[self.desk.workspace.method]

    def refresh(self) -> None:
        workspace, method = self.desk.workspace, self._method
        settings, is_open = method.settings(workspace.settings), self.toggle.isChecked()
        self.choice.choose(method.name)
        self.summary.setText(method.summary)
        self.toggle.setText(f"{'▾' if is_open else '▸'} Parameters")
        self.published.setVisible(method.published is not None)
        self.published.setEnabled(settings != method.settings(method.published))
        self.defaults.setVisible(settings != method.settings())
        self._area.setVisible(is_open)
        if not is_open:
            return
        if self._built_for != (method.name, workspace.history.features):
            self._start_editors(method, workspace.history.features)
        for parameter in method.parameters:
            if applies := parameter.applies(settings):
                self.editors[parameter.name].show_value(settings[parameter.name])
            self.editors[parameter.name].setVisible(applies)
        self._seed.show_value(workspace.seed)

    def _start_editors(self, method: Method, columns: list[str]) -> None:
        for editor in self.editors.values():
            editor.hide()
            editor.deleteLater()
        self.editors = {p.name: editor_for(p, partial(self._set, p.name), columns) for p in method.parameters}
        for editor in self.editors.values():
            self._rows.addWidget(editor)
        inputs = [e.input for e in (*self.editors.values(), self._seed) if isinstance(e, ParameterEditor)]
        for before, after in pairwise([self.defaults, *inputs]):
            QWidget.setTabOrder(before, after)
        self._built_for = method.name, columns

    def _choose(self) -> None:
        if self.choice.value != self.desk.workspace.method:
            self.desk.edit("changing the method", method=self.choice.value, settings={})

    def _set(self, name: str, value: Any) -> None:
        self.desk.edit(f"changing {name}", merge=True, settings={**self.desk.workspace.settings, name: value})

    def _reset(self, what: str, settings: Any) -> None:
        self.desk.edit(f"using {what}", settings=dict(settings))


def _method_list() -> Select:
    """The first methods on their own, then the rest under their families."""
    options: dict[Any, str] = {}
    for place, method in enumerate(METHODS.values()):
        if place >= _LEADING:
            options.setdefault((method.family,), method.family.upper())
        options[method.name] = method.label
    select = Select("Method", options)
    select.setMaxVisibleItems(len(options))
    for place, key in enumerate(options):
        item = cast(QStandardItemModel, select.model()).item(place)
        if key in METHODS:
            item.setToolTip(tip(METHODS[key].summary))
        else:
            item.setFlags(Qt.ItemFlag.NoItemFlags)
            font = item.font()
            font.setBold(True)
            font.setPointSizeF(font.pointSizeF() * 0.85)
            item.setFont(font)
    return select
