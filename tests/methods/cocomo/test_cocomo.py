import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from effortdesk.bundled import DATA
from effortdesk.history.columns import Column, Kind, Role
from effortdesk.history.table import History
from effortdesk.history.units import WorkTime
from effortdesk.methods.cocomo import tables
from effortdesk.methods.cocomo.blank import blank_history
from effortdesk.methods.cocomo.drivers import driver_help, recognise
from effortdesk.methods.registry import METHODS
from effortdesk.methods.training import Training
from effortdesk.search.registry import OPTIMIZERS
from tests.made_up import made_up_history

EXAMPLES = json.loads((DATA / "cocomo.json").read_text(encoding="utf-8"))["worked_examples"]
WORDS = ("very_low", "low", "nominal", "high", "very_high", "extra_high")
UNITS = {"Size": "KLOC", "Lines": "LOC", "Points": "function points", "Effort": "person-months"}


def training_of(effort_unit="person-months", **values):
    """Columns of text are ratings, but for the mode. Without an effort, no project is finished."""
    frame = pd.DataFrame({"Effort": np.nan} | values)

    def column(name):
        if frame[name].dtype.kind not in "if":
            return Column(name, Kind.CATEGORY) if name == "Mode" else Column(name, Kind.RATING, levels=WORDS)
        role = {"Size": Role.SIZE, "Effort": Role.EFFORT}.get(name, Role.INPUT)
        return Column(name, Kind.NUMBER, role, effort_unit if name == "Effort" else UNITS.get(name))

    return Training.of(History(frame, tuple(map(column, frame))))


def fit(name, training, **settings):
    method = METHODS[name]
    assert method.obstacle(training, method.settings(settings)) is None
    return method.fit(training, method.settings(settings))


def terms(name, project, **settings):
    """The workings for one project, with no history."""
    values = {heading: [value] for heading, value in project.items()}
    training = training_of(**values)
    return fit(name, training, **settings).terms(training.encode(values, 1))


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["id"])
def test_worked_example(example):
    inputs = example["inputs"]
    project = inputs.get("ratings", {}) | inputs.get("scale_factors", {})
    project |= (
        {"Points": inputs["ufp"]} if "ufp" in inputs else {"Size": inputs.get("kloc") or inputs["ksloc"]}
    )
    if "SCED" in inputs:
        project["SCED"] = inputs["SCED"]
    if "E" in inputs:
        project |= dict.fromkeys(tables.SCALE_FACTORS, (inputs["E"] - tables.B) * 100 / 5)
    name, _, level = example["model"].partition("_")
    settings = {"level": level, "mode": inputs["mode"]} if level else {"language": "Java"}
    worked = terms(name, project, **settings)

    ours = {
        "effort_pm": worked.person_months,
        "months": worked.months,
        "staff": worked.person_months / worked.months,
        "eaf": worked.adjustment,
        "nominal_pm": worked.person_months / worked.adjustment,
        "E": worked.b,
        "ksloc": worked.kloc,
    }
    for figure, value in example["recomputed"].items():
        assert ours[figure][0] == pytest.approx(value, abs=6e-4), figure
    for figure, value in example["published"].items():
        assert ours[figure][0] == pytest.approx(value, rel=0.02), figure


def test_the_plain_schedule_equation_gives_the_nominal_example():
    assert tables.schedule_months(465.315) == pytest.approx(25.873, abs=1e-3)


def test_each_set_of_phases_shares_out_the_whole():
    for phases in tables.WATERFALL_PHASES.values():
        shares = np.array([(phase.effort, phase.schedule) for phase in phases if not phase.extra])
        assert shares.sum(axis=0) == pytest.approx([1, 1])


@pytest.mark.parametrize(
    ("name", "project", "adjustment"),
    [
        ("cocomo2", {"Required reliability": "high", "Complexity (CPLX)": "low"}, 1.1 * 0.87),
        ("cocomo2", {"rely": 1.05, "ruse": 1.07}, 1.05 * 1.07),
        ("cocomo2", {"AEXP": "high", "VIRT": "low"}, 0.88 * 0.87),
        ("cocomo2", {"DATA": "very_low", "RELY": "extra_high"}, 0.9 * 1.26),
        ("cocomo2", {"RELY": None, "CPLX": "high"}, 1.17),
        ("cocomo2", {"rely": 1.4, "virt": 1.0}, 1.26),
        ("cocomo81", {"rely": 1.33, "virt": 1.0}, 1.33),
        ("cocomo81", {"Platform volatility": "high", "RUSE": "high"}, 1.15),
        ("cocomo2", {"RCPX": "high", "PERS": "low"}, 1.33 * 1.26),
    ],
)
def test_drivers_are_read_as_ratings_or_multipliers(name, project, adjustment):
    assert terms(name, {"Size": 10.0} | project).adjustment == pytest.approx([adjustment])


def test_a_broad_driver_and_its_parts_never_both_count():
    project = {"Size": 10.0, "RCPX": "high", "CPLX": "very_high", "ACAP": "low"}
    assert terms("cocomo2", project).adjustment == pytest.approx([1.34 * 1.19])
    assert terms("cocomo2", project, level="early-design").adjustment == pytest.approx([1.33 * 1.19])


def test_ratings_numbered_from_one_to_six_are_not_multipliers():
    training = training_of(Size=[9.0] * 3, Effort=[9.0] * 3, rely=[2, 3, 5], acap=[1, 1, 1])
    adjustment = fit("cocomo2", training).terms(training.projects).adjustment
    assert adjustment == pytest.approx(np.array([0.92, 1, 1.26]) * 1.42)


def test_everyday_headings_and_plain_counts_are_not_drivers():
    training = training_of(
        Effort=[9.0] * 3, Team=[2, 3, 5], Time=[1.0, 1.5, 1.2], Data=["low"] * 3, Complexity=[12, 40, 7]
    )
    assert recognise(training.columns, training.values).drivers == {}


@pytest.mark.parametrize(
    ("levels", "steps"),
    [(("Low", "Medium", "High"), [-1, 0, 1]), (("n", "h", "xh"), [0, 1, 3]), (("S", "M", "L"), [-1, 0, 1])],
)
def test_a_scale_is_read_by_its_words_or_else_by_its_middle(levels, steps):
    reading = recognise([Column("Complexity", Kind.RATING, levels=levels)]).drivers["CPLX"]
    assert reading.steps(np.array([[0.0], [1], [2]])).tolist() == steps


def test_each_project_takes_its_own_mode_or_else_the_chosen_one():
    training = training_of(Size=[1.0] * 3, Effort=[9.0] * 3, Mode=["Organic", "Semi-detached", None])
    fitted = fit("cocomo81", training, calibration="published", level="basic", mode="embedded")
    assert fitted.predict(training.projects) == pytest.approx([2.4, 3.0, 3.6])


def test_the_form_can_explain_a_recognised_driver():
    time, rely = (Column(name, Kind.RATING, levels=WORDS) for name in ("time", "rely"))
    assert "What a failure would cost" in driver_help(rely)
    assert driver_help(time) == driver_help(Column("Client", Kind.CATEGORY)) == ""
    assert "processor" in driver_help(time, [time, rely])


def exact_history():
    size = np.geomspace(2, 300, 12)
    ratings = np.array(["low", "nominal", "high"] * 4)
    return training_of(Size=size, CPLX=ratings, Effort=5 * size**0.95 * np.array([0.87, 1, 1.17] * 4))


@pytest.mark.parametrize("optimizer", [None, *OPTIMIZERS])
def test_calibration_finds_the_coefficients_behind_a_history(optimizer):
    training = exact_history()
    settings = {"calibration": "search", "optimizer": optimizer, "population": 16} if optimizer else {}
    fitted = fit("cocomo2", training, **settings)
    found = fitted.terms(training.projects)
    assert (found.a[0], found.b[0]) == pytest.approx((5, 0.95), rel=0.02 if optimizer else 1e-9)
    assert "Calibrated to 12 projects" in dict(fitted.facts)["Coefficients"]
    assert fitted.distribution(training.projects) is None


def test_effort_comes_in_the_unit_of_the_history():
    training = training_of("person-days", Lines=[1000.0])
    training = replace(training, work_time=WorkTime(hours_per_day=7, hours_per_month=140))
    assert fit("cocomo2", training).predict(training.encode({"Lines": [1000]}, 1)) == pytest.approx(
        [2.94 * 20]
    )


def test_function_points_convert_at_the_history_s_own_ratio_where_it_has_one():
    training = training_of(Size=[10.0, 20, 40], Points=[100.0, 200, 400], Effort=[30.0, 60, 120])
    assert fit("cocomo2", training).terms(training.encode({"Points": [50]}, 1)).kloc == pytest.approx([5])
    assert terms("cocomo2", {"Points": 50.0}, language="C").kloc == pytest.approx([6.4])
    assert terms("cocomo2", {"Points": 50.0}, lines_per_point=20).kloc == pytest.approx([1])


@pytest.mark.parametrize("name", ["cocomo81", "cocomo2", "haco-ba-cocomo", "doty"])
def test_says_what_a_history_lacks(name):
    def obstacle(training):
        return METHODS[name].obstacle(training, METHODS[name].settings())

    assert "story points, which do not convert" in obstacle(
        Training.of(made_up_history(size_unit="story points"))
    )
    assert "Set its unit" in obstacle(Training.of(made_up_history(size_unit=None)))
    assert "unit of time" in obstacle(replace(exact_history(), effort_unit="EUR"))


@pytest.mark.parametrize("name", ["cocomo81", "cocomo2"])
@pytest.mark.parametrize("projects", [0, 2])
def test_too_few_projects_are_uncalibrated_with_a_wide_range(name, projects):
    training = exact_history().take(np.arange(projects))
    fitted = fit(name, training)
    assert "uncalibrated" in dict(fitted.facts)["Coefficients"]
    low, middle, high = (
        fitted.distribution(training.encode({"Size": [50, None]}, 2)).quantiles([0.1, 0.5, 0.9]).T
    )
    assert middle[0] == pytest.approx(terms(name, {"Size": 50.0}).person_months[0])
    assert 10 < high[0] / low[0] < high[1] / low[1]


def test_a_size_in_function_points_widens_the_uncalibrated_range():
    training = Training.of(blank_history())
    projects = training.encode({"Size (KLOC)": [53, None], "Function points": [None, 1000]}, 2)
    by_lines, by_points = fit("cocomo2", training).distribution(projects).quantiles([0.5, 0.9])
    assert by_points[0] == pytest.approx(by_lines[0])
    assert by_points[1] > 1.4 * by_lines[1]


@pytest.mark.parametrize(("early_design", "count"), [(False, 22), (True, 12)])
def test_every_field_of_the_blank_form_is_explained_and_counts(early_design, count):
    history = blank_history(early_design)
    training = Training.of(history)
    fitted = fit("cocomo2", training)
    assert len(history) == 0
    assert all(column.help for column in training.columns)
    assert fitted.predict(training.encode({"Size (KLOC)": [100]}, 1)) == pytest.approx([465.315])
    ratings = [column for column in training.columns if column.levels]
    assert len(ratings) == count
    for column in ratings:
        ends = training.encode(
            {"Size (KLOC)": [100, 100], column.name: [column.levels[0], column.levels[-1]]}, 2
        )
        assert np.ptp(fitted.predict(ends)) > 10, column.name


@given(st.lists(st.floats(allow_infinity=False), min_size=3, max_size=3))
def test_any_numbers_give_a_finite_positive_estimate(numbers):
    project = dict(zip(("Size", "Points", "rely"), ([number] for number in numbers), strict=True))
    training = training_of(Size=[1.0], Points=[1.0], rely=[1.0])
    with np.errstate(over="ignore"):
        (effort,) = fit("cocomo2", training).predict(training.encode(project, 1))
    assert 0 < effort < np.inf
