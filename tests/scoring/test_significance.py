import numpy as np
import pytest
from scipy.stats import ttest_rel

from effortdesk.scoring.significance import chosen_without, paired_p_values


def test_two_methods_get_the_p_value_of_a_paired_test():
    rng = np.random.default_rng(0)
    errors = rng.normal(0, 1, (2, 80)) + rng.normal(0, 10, 80)
    assert paired_p_values(errors, rng)[0, 1] == pytest.approx(ttest_rel(*errors).pvalue, abs=0.03)


def test_among_many_equal_methods_a_difference_is_seldom_found():
    rng = np.random.default_rng(0)
    found = [paired_p_values(rng.random((8, 20)), rng).min() <= 0.05 for _ in range(150)]
    assert np.mean(found) < 0.1


def test_a_real_difference_is_found_on_the_projects_that_a_pair_shares():
    rng = np.random.default_rng(0)
    errors = rng.random((3, 60))[[0, 0, 2]]
    errors[2] = np.where(np.arange(60) < 30, np.nan, errors[2] + 1)
    assert paired_p_values(errors, rng)[0] == pytest.approx([1, 1, 0], abs=0.01)


def test_the_luck_of_the_best_among_equals_is_taken_out():
    rng = np.random.default_rng(0)
    tables = rng.normal(1, 0.5, (60, 12, 25))
    assert np.mean([table.mean(axis=1).min() for table in tables]) < 0.87
    corrected = [(chosen_without(table, rng) * table).sum(axis=0).mean() for table in tables]
    assert np.mean(corrected) == pytest.approx(1, abs=0.04)
