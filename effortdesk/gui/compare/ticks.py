"""Buttons that drop down a panel of controls, such as a list to tick several things in."""

from collections.abc import Collection, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QFrame, QGridLayout, QLayout, QPushButton

from effortdesk.gui.widgets.layout import button, column, row
from effortdesk.gui.widgets.text import caption, tip
from effortdesk.wording import counted

_ROWS = 12


class DropDown(QPushButton):
    """The panel is a popup rather than a menu, which would keep the Tab key from its controls."""

    def __init__(self, text: str, layout: QLayout) -> None:
        super().__init__()
        self.show_text(text)
        layout.setContentsMargins(12, 10, 12, 12)
        self.popup = QFrame(self, Qt.WindowType.Popup)
        self.popup.setFrameShape(QFrame.Shape.StyledPanel)
        self.popup.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
        self.popup.setLayout(layout)
        self.clicked.connect(self._open)

    def show_text(self, text: str) -> None:
        self.setText(f"{text}  ▾")

    def _open(self) -> None:
        self.popup.adjustSize()
        place, screen = self.mapToGlobal(self.rect().bottomLeft()), self.screen().availableGeometry()
        self.popup.move(min(place.x(), screen.right() - self.popup.width()), place.y() + 2)
        self.popup.show()
        self.popup.focusNextChild()


class Ticks(DropDown):
    """`options` gives each name's label and explanation. The `usual` ones start ticked."""

    def __init__(self, noun: str, options: Mapping[str, tuple[str, str]], usual: Collection[str]) -> None:
        shortcuts, grid = row(gap=12), QGridLayout()
        grid.setHorizontalSpacing(18)
        super().__init__("", column(shortcuts, grid))
        self._noun = noun
        self.setAccessibleName(f"{noun.capitalize()}s")
        shortcuts.addWidget(button("All", lambda: self.tick(options), "link"))
        if set(usual) != set(options):
            shortcuts.addWidget(button("The usual", lambda: self.tick(usual), "link"))
        shortcuts.addWidget(button("None", lambda: self.tick(()), "link"))
        shortcuts.addStretch()
        self._boxes: dict[str, QCheckBox] = {}
        for place, (name, (text, explanation)) in enumerate(options.items()):
            box = self._boxes[name] = QCheckBox(caption(text))
            box.setToolTip(tip(explanation))
            box.toggled.connect(self._count)
            grid.addWidget(box, place % _ROWS, place // _ROWS)
        self.tick(usual)

    @property
    def ticked(self) -> list[str]:
        return [name for name, box in self._boxes.items() if box.isChecked()]

    def tick(self, names: Collection[str]) -> None:
        for name, box in self._boxes.items():
            box.setChecked(name in names)

    def _count(self) -> None:
        self.show_text(counted(len(self.ticked), self._noun))
