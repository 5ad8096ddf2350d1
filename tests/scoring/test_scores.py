import numpy as np
import pytest

from effortdesk.scoring import scores

ACTUAL, ESTIMATED = np.array([100.0, 200.0, 400.0]), np.array([125.0, 100.0, 400.0])


@pytest.mark.parametrize(
    ("score", "expected"),
    [
        (scores.log_error, np.log(2.5) / 3),
        (scores.mae, 125 / 3),
        (scores.mmre, 0.25),
        (scores.mdmre, 0.25),
        (scores.mbre, 1.25 / 3),
        (scores.pred, 2 / 3),
        (scores.sa, 1 - 125 / 600),
        (scores.bias, 0.625 ** (1 / 3) - 1),
        (scores.nrmse, (10_625 / (140_000 / 3)) ** 0.5),
        (scores.correlation, 0.9177),
    ],
)
def test_each_score_matches_its_definition(score, expected):
    assert score(ACTUAL, ESTIMATED) == pytest.approx(expected, rel=1e-3)
