"""How durations and portfolio totals hold on the public sets.

python -m tests.benchmarks.planning [METHOD]
"""

import sys
from dataclasses import replace

import numpy as np
import pandas as pd

from effortdesk.estimate.model import fit
from effortdesk.estimate.planning.durations import duration_model
from effortdesk.estimate.planning.portfolio import simulate_total
from effortdesk.history.columns import Column, Kind, Role
from effortdesk.history.units import MONTHS_IN
from effortdesk.methods.cocomo.tables import schedule_months
from effortdesk.methods.registry import DEFAULT_METHOD
from effortdesk.scoring.ranges import coverage, interval_score
from effortdesk.scoring.scores import mdmre
from effortdesk.scoring.splits import k_fold
from tests.public import benchmark_history

DURATION_UNITS = {
    "china": "months",
    "desharnais": "months",
    "kemerer": "months",
    "kitchenham": "days",
    "maxwell": "months",
}
YEARS = {"desharnais": "YearEnd", "kitchenham": "Actual.start.date", "maxwell": "Syear", "nasa93": "year"}
LEAST_EARLIER, LEAST_BATCH, BATCH = 15, 4, 10


def learning_from(history, kept, method):
    return fit(replace(history, left_out=frozenset(history.frame.index[~kept])), method)


def durations(name, method):
    """Five folds. Nothing of a test project reaches the effort model, the duration rule or their ranges."""
    history = benchmark_history(name, duration_unit=DURATION_UNITS[name])
    actual = history.frame[history.duration].to_numpy() * MONTHS_IN[DURATION_UNITS[name]]
    per_month = history.work_time.hours_in(history.effort_unit) / 152
    figures = np.zeros((len(history), 4))
    for split in k_fold(len(history), 5, np.random.default_rng(0)):
        model = learning_from(history, split.learning(len(history)), method)
        assert duration_model(model).learnt
        for row in split.test:
            estimate = model.estimate(history.frame.iloc[row][history.features])
            schedule = estimate.plan().schedule
            published = schedule_months(estimate.effort * per_month)
            figures[row] = schedule.months, published, schedule.quantile(0.1), schedule.quantile(0.9)
    learnt, published, low, high = figures.T
    given_effort = [schedule_months(effort * per_month) for effort in history.frame[history.effort]]
    miss = np.sqrt(np.mean(np.log(actual / given_effort) ** 2))
    errors = f"{mdmre(actual, learnt):.0%} | {mdmre(actual, published):.0%}"
    print(
        f"| {name} | {len(actual)} | {errors} | {coverage(actual, low, high):.0%} | {miss:.2f} |", flush=True
    )


def totals(name, method):
    """Each year's projects in batches, from earlier years alone: the actual total, and three 80% ranges."""
    history = benchmark_history(name)
    when = history.frame[YEARS[name]]
    if pd.api.types.is_numeric_dtype(when):
        when = pd.to_datetime((when % 100 + 1900).astype(int).astype(str) + "-07-01")
    columns = (*history.columns, Column("When", Kind.DATE, Role.DATE))
    history, years = replace(history, frame=history.frame.assign(When=when), columns=columns), when.dt.year
    for year in np.unique(years.dropna()):
        earlier, new = (years < year).to_numpy(), np.flatnonzero(years == year)
        if earlier.sum() < LEAST_EARLIER or len(new) < LEAST_BATCH:
            continue
        model = learning_from(history, earlier, method)
        for rows in np.array_split(new, -(-len(new) // BATCH)):
            frame = history.frame.iloc[rows]
            portfolio = model.portfolio(frame)
            shared, apart = portfolio.total, simulate_total(portfolio.each, 0, 0)
            ranges = [total.quantiles([0.1, 0.9]).sum(axis=0) for total in (shared, apart, portfolio.each)]
            yield frame[history.effort].sum(), *np.ravel(ranges), portfolio.shared.correlation


def main(method=DEFAULT_METHOD):
    print("| Set | Projects | Learnt | COCOMO II | 80% range held | Equation's log miss, given the effort |")
    for name in DURATION_UNITS:
        durations(name, method)
    actual, *bounds, shared = np.array([batch for name in YEARS for batch in totals(name, method)]).T
    print(f"\n{len(actual)} batches; shared error from {shared.min():.0%} to {shared.max():.0%}")
    for place, way in enumerate(("Shared error", "Independent errors", "Percentiles added")):
        low, high = bounds[2 * place : 2 * place + 2]
        score = interval_score(actual, low, high, 0.8)
        print(f"| {way} | {coverage(actual, low, high):.0%} | {np.median(high / low):.1f} | {score:.2f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
