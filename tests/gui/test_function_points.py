import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QPushButton, QWidget

from effortdesk.gui.function_points import FunctionPointsDialog, count_function_points
from tests.gui.user import named, press, type_into


@pytest.fixture
def parent(qtbot):
    widget = QWidget()
    qtbot.addWidget(widget)
    return widget


def count(parent, counts, adjust=(), finish="Use this size"):
    def act():
        dialog = QApplication.activeModalWidget()
        try:
            if adjust:
                dialog.adjust.click()
            for name, number in (counts | dict(adjust)).items():
                type_into(named(dialog, name), str(number))
            press(dialog, finish)
        finally:
            dialog.close()

    QTimer.singleShot(0, act)
    return count_function_points(parent)


def test_counts_are_weighted_by_kind_and_complexity(parent):
    counts = {
        "Simple inputs": 10,
        "Average outputs": 4,
        "Complex inquiries": 1,
        "Average files": 3,
        "Complex interfaces": 2,
    }
    assert count(parent, counts) == 30 + 20 + 6 + 30 + 20


def test_the_general_characteristics_adjust_the_count(parent):
    assert count(parent, {"Average files": 10}, {"Performance": 5, "Multiple sites": 0}) == 65 + 12 * 3 + 5


def test_cancel_gives_no_size(parent):
    assert count(parent, {"Average files": 10}, finish="Cancel") is None


def test_nothing_counted_cannot_be_used(parent):
    dialog = FunctionPointsDialog(parent)
    assert [button.text() for button in dialog.findChildren(QPushButton) if not button.isEnabled()] == [
        "Use this size"
    ]
