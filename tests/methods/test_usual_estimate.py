import numpy as np
import pytest

from effortdesk.history.columns import Column, Kind, Role
from effortdesk.history.table import History
from effortdesk.methods.registry import METHODS
from effortdesk.methods.training import Training
from tests.made_up import made_up_history


@pytest.mark.parametrize("name", ["gp", "dnn"])
def test_without_the_teams_estimate_effort_still_follows_size(name):
    history, method = made_up_history(80), METHODS[name]
    bids = history.frame["Effort"] * np.random.default_rng(1).lognormal(0, 0.1, 80)
    columns = (*history.columns, Column("Bid", Kind.NUMBER, Role.OWN_ESTIMATE))
    training = Training.of(History(history.frame.assign(Bid=bids), columns))
    small, large = method.fit(training, method.settings()).predict(training.encode({"Size": [100, 800]}, 2))
    slope, _ = np.polyfit(np.log(history.frame["Size"]), np.log(training.effort), 1)
    assert large / small == pytest.approx(8**slope, rel=0.2)
