import numpy as np
import pytest

from effortdesk.charts.columns import against_effort, distribution
from effortdesk.history import edits
from effortdesk.history.columns import Kind, Role
from effortdesk.history.health import Topic, check_health
from tests.made_up import made_up_history


def with_cell(history, row, name, text):
    return edits.set_cells(history, np.array([row]), name, [str(text)])


def found(history, *topics):
    return [(f.column, f.rows) for f in check_health(history) if f.topic in topics]


@pytest.mark.parametrize("seed", range(5))
def test_a_sound_history_has_no_findings(seed):
    assert check_health(made_up_history(80, seed)) == []


@pytest.mark.parametrize(
    ("factor", "unit"), [(1 / 8, "person-days"), (1 / 152, "person-months"), (3600, "seconds")]
)
def test_an_effort_in_another_unit_is_named(factor, unit):
    history = made_up_history(80)
    usual = 9 * history.frame["Size"][7] ** 0.95 * 0.83
    (finding,) = check_health(with_cell(history, 7, "Effort", usual * factor))
    assert (finding.topic, finding.column, finding.rows) == (Topic.UNIT_SLIP, "Effort", (7,))
    assert finding.text.endswith(f"Is it in {unit}?")


def test_an_outlier_is_listed_until_it_is_left_out():
    history = with_cell(made_up_history(), 3, "Experience", 2019)
    assert found(history, Topic.OUTLIER) == [("Experience", (3,))]
    assert found(edits.leave_out(history, np.array([3])), Topic.OUTLIER, Topic.NOT_LEARNT) == [(None, (3,))]


def test_duplicates_are_found_by_name_and_by_values():
    history = with_cell(made_up_history(), 9, "Project", "MADE-UP 1")
    for name in [*history.features, "Effort"]:
        history = with_cell(history, 5, name, history.frame[name][2])
    assert found(history, Topic.DUPLICATE) == [("Project", (0, 9)), ("Effort", (2, 5))]


def test_gaps_lead_to_their_cells():
    history = with_cell(with_cell(made_up_history(), 4, "Type", ""), 6, "Effort", "")
    assert found(history, Topic.GAP, Topic.NOT_LEARNT) == [("Effort", (6,)), ("Type", (4,))]


@pytest.mark.parametrize("count", [0, 1, 2, 9, 60])
def test_small_and_patchy_histories_are_checked_and_charted(count):
    history = edits.add_column(made_up_history(count, gaps=0.3), "Start", Kind.DATE, 0)
    history = edits.set_cells(history, np.arange(count), "Start", [f"{1990 + n}-05-01" for n in range(count)])
    gaps = sum(len(rows) for _, rows in found(history, Topic.GAP))
    assert gaps == history.frame.isna().to_numpy().sum()
    for column in history.columns:
        known, spread = history.frame[column.name].count(), distribution(history, column.name)
        boxes = spread.marks[0] if spread else None
        assert (sum(boxes.right if spread.y.categories else boxes.top) if spread else 0) == known
        plot = against_effort(history, column.name)
        assert (len(plot.marks[0].x) if plot else 0) == (0 if column.role is Role.EFFORT else known)
