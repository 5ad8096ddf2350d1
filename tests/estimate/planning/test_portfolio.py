import numpy as np
import pandas as pd
import pytest

from effortdesk.errors import EffortDeskError
from effortdesk.estimate.model import fit
from effortdesk.estimate.planning.portfolio import simulate_total
from effortdesk.estimate.planning.shared_error import measure_shared_error
from effortdesk.history.columns import Column, Kind, Role
from tests.made_up import made_up_history
from tests.planned import PROJECT, usual_estimate, with_column


def _portfolio(count):
    return usual_estimate().model.portfolio(made_up_history(count, seed=9).frame)


def test_one_project_totals_to_its_own_estimate():
    estimate = usual_estimate()
    portfolio = estimate.model.portfolio(pd.DataFrame([PROJECT]))
    assert (portfolio.effort, portfolio.quantile(0.9)) == pytest.approx(
        (estimate.effort, estimate.quantile(0.9))
    )


@pytest.mark.parametrize("count", [8, 300])
def test_the_total_lies_between_independent_errors_and_added_percentiles(count):
    portfolio = _portfolio(count)
    apart = simulate_total(portfolio.each, 0, 0).quantiles([0.9])[0, 0]
    assert apart < portfolio.quantile(0.9) < portfolio.table()["p90"].sum()
    assert portfolio.total.mean[0] == pytest.approx(portfolio.mean, rel=0.01)
    assert portfolio.quantile(0.9) == _portfolio(count).quantile(0.9)


def test_wholly_shared_errors_do_add_up():
    each = _portfolio(8).each
    assert simulate_total(each, 1, 0).quantiles([0.8])[0, 0] == pytest.approx(
        each.quantiles([0.8]).sum(), rel=1e-3
    )


def test_good_and_bad_years_are_measured_as_shared_error():
    years = np.arange(200) % 10

    def shared(swing):
        history = made_up_history(200)
        history.frame["Effort"] *= np.exp(swing * (years % 2 * 2 - 1))
        dates = pd.to_datetime([f"{2010 + year}-01-01" for year in years])
        return measure_shared_error(
            fit(with_column(history, Column("Start", Kind.DATE, Role.DATE), dates), "atlm")
        )

    assert shared(0).correlation < 0.1 < 0.3 < shared(0.25).correlation < 0.5
    assert "200 past projects over 10 years" in str(shared(0))
    assert "assumed" in str(_portfolio(3).shared)


def test_each_row_says_what_makes_it_less_sure():
    frame = pd.DataFrame([PROJECT | {"Project": "Huge", "Size": 1e5}, PROJECT | {"Type": None}], index=[4, 4])
    table = usual_estimate().model.portfolio(frame).table()
    assert table["name"].tolist() == ["Huge", "Project 2"]
    assert table["note"].tolist() == ["Outside your history: Size.", "Unknown: Type."]


@pytest.mark.parametrize(("frame", "named"), [({"Size": []}, "no projects"), ({"Pages": [3]}, "Size")])
def test_a_sheet_with_nothing_to_estimate_is_refused(frame, named):
    with pytest.raises(EffortDeskError, match=named):
        usual_estimate().model.portfolio(pd.DataFrame(frame))
