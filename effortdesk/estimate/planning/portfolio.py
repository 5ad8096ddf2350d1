"""Many projects at once, and their total."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from effortdesk import wording
from effortdesk.errors import EffortDeskError
from effortdesk.estimate.planning.draws import Uncertain, even_scores, from_outcomes
from effortdesk.estimate.planning.shared_error import SharedError, measure_shared_error
from effortdesk.estimate.project import no_inputs, parse_rows
from effortdesk.history.columns import Role
from effortdesk.methods.training import UNSEEN, Projects
from effortdesk.progress import UNWATCHED, Monitor, Step
from effortdesk.scoring.distribution import Distribution

if TYPE_CHECKING:
    from effortdesk.estimate.model import Model

# Among many projects their own errors average out, so fewer draws give the same precision.
_MOST_DRAWS, _LEAST_DRAWS, _DRAWN_CELLS = 20_000, 1000, 2_000_000
_CELLS_A_STEP = 200_000
_ROWS_A_STEP = 100
_STAGE = "Estimating the projects"


@dataclass(frozen=True, eq=False, repr=False)
class Portfolio(Uncertain):
    """Efforts are in the history's unit. `quantile` and `chance_within` are those of the total.

    `inputs` are the projects as they were read, `each` their distributions, and `notes` what widens each.
    """

    model: "Model"
    names: list[str]
    inputs: pd.DataFrame
    notes: list[str]
    each: Distribution
    total: Distribution
    shared: SharedError

    def __len__(self) -> int:
        return len(self.names)

    def __repr__(self) -> str:
        return f"<Portfolio of {wording.counted(len(self), 'project')}, {self.effort:.4g} in all>"

    @property
    def distribution(self) -> Distribution:
        return self.total

    @property
    def effort(self) -> float:
        """The total at even odds. Overruns outweigh underruns, so it exceeds the sum of the medians."""
        return float(self.total.median[0])

    @property
    def mean(self) -> float:
        return float(self.each.mean.sum())

    def table(self, confidence: float = 0.8) -> pd.DataFrame:
        """A row a project: name, effort (the median), p10, p90, budget (at `confidence`), mean and note."""
        low, high, budget = self.each.quantiles([0.1, 0.9, confidence]).T
        columns = {
            "effort": self.each.median,
            "p10": low,
            "p90": high,
            "budget": budget,
            "mean": self.each.mean,
        }
        return pd.DataFrame({"name": self.names, **columns, "note": self.notes}, index=self.inputs.index)


def estimate_many(model: "Model", frame: pd.DataFrame, monitor: Monitor = UNWATCHED) -> Portfolio:
    """Estimate each row of `frame`, and simulate the total. Runs the model's backtest if it has not run."""
    history, parsed = model.history, parse_rows(frame, model.history)
    if not len(parsed):
        raise EffortDeskError("There are no projects to estimate. Put one in each row, under the headings.")
    if history.features and not set(history.features) & set(parsed):
        raise no_inputs(history)
    shared = measure_shared_error(model, monitor)
    projects = model.training.encode({str(name): parsed[name] for name in parsed}, len(parsed))
    parts = []
    for first in range(0, len(projects), _ROWS_A_STEP):
        monitor.step(Step(_STAGE, first, len(projects)))
        parts.append(model.distribution(projects.take(slice(first, first + _ROWS_A_STEP))))
    medians, scales = (
        np.concatenate([getattr(part, name) for part in parts]) for name in ("median", "scale")
    )
    each = Distribution(medians, scales, parts[0].shape)

    column = history.with_role(Role.NAME)
    given = parsed[column.name] if column and column.name in parsed else [None] * len(parsed)
    names = [f"Project {n}" if pd.isna(name) else str(name) for n, name in enumerate(given, 1)]
    inputs = parsed[[name for name in history.features if name in parsed]]
    total = simulate_total(each, shared.correlation, model.seed, monitor)
    return Portfolio(model, names, inputs, _notes(model, projects), each, total, shared)


def simulate_total(
    each: Distribution, correlation: float, seed: int, monitor: Monitor = UNWATCHED
) -> Distribution:
    """The sum of projects whose errors have one common part: a one-factor Gaussian copula."""
    count = len(each.median)
    if count == 1:
        return each
    draws = int(np.clip(_DRAWN_CELLS // count, _LEAST_DRAWS, _MOST_DRAWS))
    rng, totals, step = np.random.default_rng(seed), np.zeros(draws), _CELLS_A_STEP // draws
    common = np.sqrt(correlation) * even_scores(draws)
    for first in range(0, count, step):
        monitor.check()
        some = Distribution(each.median[first : first + step], each.scale[first : first + step], each.shape)
        own = np.sqrt(1 - correlation) * rng.standard_normal((len(some.median), draws))
        totals += some.for_sums(common + own).sum(axis=0)
    return from_outcomes(totals)


def _notes(model: "Model", projects: Projects) -> list[str]:
    training, variants, values = model.training, model.variants, projects.values
    unlike = np.where(
        training.categorical, values == UNSEEN, (values < variants.low) | (values > variants.high)
    )
    unknown = np.isnan(values) & ~np.isnan(variants.typical)
    names = np.array(training.names, dtype=object)
    return [
        " ".join(
            f"{what}: {wording.listed(names[mask].tolist(), 3)}."
            for what, mask in (("Outside your history", odd), ("Unknown", gaps))
            if mask.any()
        )
        for odd, gaps in zip(unlike, unknown, strict=True)
    ]
