from dataclasses import replace

import numpy as np
import pytest

from effortdesk.methods.registry import METHODS
from effortdesk.methods.training import Training
from effortdesk.scoring.scores import mmre
from tests.benchmarks.reproduction.grey import BASIC_ORGANIC, kemerer
from tests.made_up import made_up_history
from tests.public import needs_public_data


def fit(name, training, **settings):
    return METHODS[name].fit(training, METHODS[name].settings(settings))


@needs_public_data
@pytest.mark.parametrize(
    ("name", "first_three", "printed_mmre"),
    [
        ("cocomo81", [802.73, 116.96, 1465.83], 244.2667),
        ("halstead", [21000.38, 1340.25, 49638.9], 7679.953),
        ("bailey-basili", [454.38, 58.95, 878.57], 101.5933),
        ("doty", [1739.54, 254.85, 3171.06], 647.12),
        ("walston-felix", [801.27, 150.93, 1350.28], 268.0933),
    ],
)
def test_reproduces_tables_10_and_11_of_the_grey_paper(name, first_three, printed_mmre):
    training = kemerer(("AdjFP", "KSLOC"))
    estimates = fit(name, training, **BASIC_ORGANIC if name == "cocomo81" else {}).predict(training.projects)
    assert estimates[:3] == pytest.approx(first_three, abs=0.011)
    assert 100 * mmre(training.effort, estimates) == pytest.approx(printed_mmre, abs=0.07)


@pytest.mark.parametrize(("unit", "size"), [("KLOC", 53), ("LOC", 53_000), ("function points", 1000)])
def test_sizes_convert_to_kloc_and_person_months_to_hours(unit, size):
    training = Training.of(made_up_history(size_unit=unit))
    hours = fit("bailey-basili", training).predict(training.encode({"Size": [size]}, 1))
    assert hours == pytest.approx([152 * (5.5 + 0.73 * 53**1.16)])


def test_the_coefficients_can_be_changed():
    training = Training.of(made_up_history(size_unit="KLOC"))
    fitted = fit("halstead", training, a=0.7)
    assert fitted.predict(training.encode({"Size": [4]}, 1)) == pytest.approx([152 * 0.7 * 8])
    assert dict(fitted.facts)["Equation"] == "person-months = 0.7 × KLOC^1.5"


def test_a_power_law_is_least_squares_on_logs_in_any_unit():
    training = Training.of(made_up_history(size_unit="story points", gaps=0.1))
    sized = training.take(~np.isnan(training.values[:, 0]))
    b, log_a = np.polyfit(np.log(sized.values[:, 0]), np.log(sized.effort), 1)
    estimates = fit("power-law", training).predict(training.encode({"Size": [300, None, 0]}, 3))
    typical = np.exp(np.log(sized.effort).mean())
    assert estimates == pytest.approx([np.exp(log_a) * 300**b, typical, typical])


def test_two_projects_give_effort_in_proportion_to_size():
    training = Training.of(made_up_history(2))
    small, large = fit("power-law", training).predict(training.encode({"Size": [100, 300]}, 2))
    assert large / small == pytest.approx(3)


def test_a_power_law_asks_for_a_size():
    history = made_up_history()
    sizeless = replace(history, columns=tuple(column for column in history.columns if column.name != "Size"))
    assert "role Size" in METHODS["power-law"].obstacle(Training.of(sizeless), {})
