import openpyxl
import pandas as pd
import pytest

from effortdesk.errors import EffortDeskError
from effortdesk.estimate.plan import Plan
from effortdesk.report.portfolio import save_portfolio
from tests.planned import PROJECT, usual_estimate


@pytest.fixture
def portfolio():
    return usual_estimate().model.portfolio(pd.DataFrame([PROJECT | {"Project": "=1+1"}, {"Size": 90}]))


def test_the_workbook_has_real_numbers_in_the_plans_unit_and_names_as_text(portfolio, tmp_path):
    save_portfolio(
        portfolio, tmp_path / "out.xlsx", Plan(effort_unit="person-days", rate=80, fixed_costs=999)
    )
    projects, total = openpyxl.load_workbook(tmp_path / "out.xlsx")
    first = {heading.value: cell for heading, cell in zip(projects[1], projects[2], strict=True)}
    assert (first["Project"].value, first["Project"].data_type) == ("=1+1", "s")
    assert first["Even odds (person-days)"].value == pytest.approx(usual_estimate().effort / 8)
    assert first["Cost at 80% confidence"].value == pytest.approx(80 * usual_estimate().quantile(0.8))
    totals = {level: figures for level, *figures in total.iter_rows(max_col=3, values_only=True)}
    assert totals[0.8] == pytest.approx([portfolio.quantile(0.8) / 8, portfolio.quantile(0.8) * 80])


def test_a_workbook_is_not_saved_under_another_kind_of_name(portfolio, tmp_path):
    with pytest.raises(EffortDeskError, match="xlsx"):
        save_portfolio(portfolio, tmp_path / "out.pdf")
