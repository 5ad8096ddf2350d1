import pytest

from effortdesk.estimate.project import NewProject
from effortdesk.gui.details.cocomo import CocomoDetails
from effortdesk.gui.details.grey import GreyDetails
from effortdesk.methods.cocomo.blank import blank_history
from tests.gui.user import open_history, pick
from tests.made_up import made_up_history


@pytest.fixture
def details(qtbot, window):
    def show(view_type, history, method):
        view = view_type(open_history(qtbot, window, history, method=method))
        qtbot.addWidget(view)
        view.show()
        return view

    return show


def describe(view, values):
    view.desk.edit("Typing", project=NewProject.typed(values, view.desk.workspace.history))


def test_grey_lists_the_analogues_by_rank_with_their_coefficients(details):
    view = details(GreyDetails, made_up_history(), "gra")
    assert "Fill in the form" in view.summary.text()
    describe(view, {"Size": 200, "Type": "Web"})
    ranks, names, grades, shares, _, sizes, types = zip(*view.table.rows, strict=True)
    assert ranks[:3] == ("1", "2", "3")
    assert list(names[:5]) == view.desk.estimate.analogues["name"].tolist()[:5]
    assert list(grades) == sorted(grades, reverse=True)
    assert float(grades[0]) == pytest.approx((float(sizes[0]) + float(types[0])) / 2, abs=1e-3)
    assert sum(map(bool, shares)) == 5


def test_grey_shows_the_normalised_values_under_the_new_project(details):
    history = made_up_history()
    view = details(GreyDetails, history, "gra")
    describe(view, {"Size": history.frame["Size"].max()})
    pick(view.choice, "Normalised values")
    assert view.table.rows[0] == ["", "Your project", "", "", "", "1.000"]


def test_cocomo_works_out_effort_and_schedule_with_no_history(details):
    view = details(CocomoDetails, blank_history(), "cocomo2")
    assert "assumed" in view.working.text()
    describe(
        view, {"Size (KLOC)": 50, "Flexibility": "High", "Team cohesion": "High", "Time allowed": "Very low"}
    )
    assert "2.94 × 50^1.079 × 1.43 = 290 person-months" in view.working.text()
    assert "= 15 months" in view.working.text()
    assert "uncalibrated" in view.basis.text()
    assert view.table.rows[:2] == [
        ["Time allowed (SCED)", "Very low", "1.43", "+43%"],
        ["Team cohesion (TEAM)", "High", "2.19", "−4%"],
    ]


def test_cocomo_says_how_it_was_calibrated(details):
    view = details(CocomoDetails, made_up_history(), "cocomo81")
    describe(view, {"Size": 200, "Complexity": "High"})
    assert "calibrated to 40 projects" in view.basis.text()
    assert view.table.rows == [["Product complexity (CPLX)", "High", "1.15", "+15%"]]
