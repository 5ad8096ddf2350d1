import numpy as np
import pytest

from effortdesk.errors import EffortDeskError
from effortdesk.evaluation.race import race, searching_methods
from effortdesk.search.registry import OPTIMIZERS
from tests.made_up import made_up_history


def test_every_optimizer_starts_level_and_never_gets_worse():
    seen = []
    result = race(made_up_history(20), runs=3, iterations=8, on_result=seen.append)
    curves = np.array(list(result.curves.values()))
    assert curves.shape == (len(OPTIMIZERS), 3, 8)
    assert (curves[:, :, 0] == curves[0, :, 0]).all()
    assert (np.diff(curves) <= 0).all()
    assert len(np.unique(curves[:, :, -1])) > 3
    assert [len(one.curves) for one in seen[:2]] == [1, 2]
    assert result.scores["median"].is_monotonic_increasing
    assert result.band("bat")[1, -1] == result.scores.loc["bat", "median"]


@pytest.mark.parametrize("method", searching_methods(), ids=lambda method: method.name)
def test_any_method_that_searches_can_be_raced(method):
    history = made_up_history(15, size_unit="KLOC")
    result = race(history, method.name, ["genetic"], runs=1, iterations=3, population=4)
    assert result.curves["genetic"].shape == (1, 3)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "abe"}, "does not search"),
        ({"optimizers": ["wolves"]}, "grey-wolf"),
        ({"optimizers": []}, "at least one"),
    ],
)
def test_bad_input_names_the_cause(options, message):
    with pytest.raises(EffortDeskError, match=message):
        race(made_up_history(10), **options)
