import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from effortdesk.scoring import splits


@given(st.integers(3, 60_000))
def test_bounded_folds_test_enough_projects_in_at_most_ten_fits(count):
    folds = splits.bounded_folds(count, np.random.default_rng(0))
    tested = np.concatenate([fold.test for fold in folds])
    assert len(folds) <= 10
    assert min(count, 1000) <= len(tested) == len(np.unique(tested)) <= 2010
    assert all(fold.learning(count).sum() >= count * 2 // 3 for fold in folds)


@given(st.lists(st.one_of(st.none(), st.integers(0, 200)), max_size=300))
def test_date_order_learns_only_from_strictly_earlier_projects(dates):
    when = np.array(dates, dtype=float)
    found = splits.in_date_order(when)
    for split in found:
        assert when[split.learning(len(when))].max() < when[split.test].min()
    tested = sorted(row for split in found for row in split.test)
    assert tested == [row for row, date in enumerate(when) if (when < date).sum() >= 3]
    assert len(found) <= 60


def test_three_fold_takes_the_parts_in_all_six_orders():
    found = splits.three_fold(9, np.random.default_rng(0))
    assert len({(tuple(split.tuning), tuple(split.test)) for split in found}) == 6
    assert all(split.learning(9)[split.tuning].all() for split in found)
