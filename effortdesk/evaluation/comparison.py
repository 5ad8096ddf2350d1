"""The result of comparing methods, and how each of its scores is named and written."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from effortdesk.evaluation.protocols import OPTIONS, PROTOCOLS
from effortdesk.evaluation.trial import GUESSING, Trial
from effortdesk.evaluation.verdict import Verdict
from effortdesk.parameters import Settings
from effortdesk.scoring.scores import LOSSES
from effortdesk.wording import change, fixed, percent, rounded


def _share(value: float) -> str:
    return percent(round(value, 2) + 0.0).replace("-", "−")  # adding 0 turns -0 into 0


@dataclass(frozen=True)
class Measure:
    """One column of the scores. `excel` is its number format in a workbook."""

    name: str
    label: str
    technical: str
    help: str
    write: Callable[[float], str] = _share
    excel: str = "0%"

    def text(self, value: float) -> str:
        return "" if math.isnan(value) else self.write(value)


def _measures(within: float, unit: str | None) -> tuple[Measure, ...]:
    def loss(name: str, explained: str, *formats: Any, suffix: str = "") -> Measure:
        return Measure(name, LOSSES[name].label + suffix, LOSSES[name].technical, explained, *formats)

    two, three = (lambda value: fixed(value, 2), "0.00"), (lambda value: fixed(value, 3), "0.000")
    close = percent(within)
    return (
        loss("log_error", "Ranks the methods: twice too high counts the same as half too low.", *three),
        loss("mdmre", "Half the estimates missed by less than this."),
        Measure("pred", f"Within {close}", f"PRED({close[:-1]})", f"Estimates within {close} of the actual."),
        Measure("sa", "Gain on guessing", "SA", "How much of a random guess's average miss is removed."),
        Measure(
            "bias", "Bias", "geometric mean error", "Plus runs high.", lambda v: change(1 + v), "+0%;-0%;0%"
        ),
        Measure(
            "coverage", "80% range held", "coverage", "Actuals inside the 80% range. Near 80% is honest."
        ),
        Measure(
            "range_width",
            "Range width",
            "median P90 / P10",
            "The top of the 80% range over its bottom.",
            lambda value: f"{fixed(value, 1)}×",
            '0.0"×"',
        ),
        loss("mmre", "The mean miss as a share of the actual. It favours low estimates."),
        loss("mbre", "The mean miss as a share of the smaller of estimate and actual."),
        loss(
            "mae", "The mean miss.", lambda v: rounded(v, 3), "#,##0.0", suffix=f" ({unit})" if unit else ""
        ),
        Measure("correlation", "Correlation", "Pearson's r", "Of estimates with actuals.", *two),
        Measure("nrmse", "NRMSE", "normalised root mean square error", "1 is as good as the mean.", *two),
        Measure("run_spread", "Spread of runs", "standard deviation", "Of the log error, over runs.", *three),
        Measure("projects", "Projects", "n", "How many projects were estimated.", fixed, "#,##0"),
    )


@dataclass(frozen=True, eq=False)
class Comparison:
    """Methods from best to worst, then the baselines. `verdict` is None until every method is in.

    `skipped` gives, by name, what each method that could not apply needs. `pending` are still being tested.
    """

    options: Settings
    unit: str | None
    project_names: np.ndarray
    trials: tuple[Trial, ...] = ()
    figures: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    skipped: Mapping[str, str] = field(default_factory=dict)
    pending: tuple[str, ...] = ()
    verdict: Verdict | None = None

    def trial(self, name: str) -> Trial:
        return next(trial for trial in self.trials if trial.name == name)

    @cached_property
    def measures(self) -> tuple[Measure, ...]:
        """The scores that some contender has, those that a manager reads first."""
        return tuple(
            measure
            for measure in _measures(self.options["within"], self.unit)
            if any(not math.isnan(figures[measure.name]) for figures in self.figures.values())
        )

    def standing(self, name: str) -> str:
        return str(self.verdict.standings[name]) if self.verdict else ""

    @property
    def described(self) -> list[tuple[str, str]]:
        """The options that mattered, as labels and text."""
        shown = [option for option in OPTIONS if option.applies(self.options)]
        shown = [option for option in shown if option.name != "folds" or self.options["folds"]]
        return [(option.label, option.describe(self.options[option.name])) for option in shown]

    @property
    def test(self) -> str:
        """How the projects were held out, in a sentence or two."""
        runs = self.options["runs"]
        return PROTOCOLS[self.options["protocol"]].help + (f" The scores pool {runs} runs." * (runs > 1))

    @property
    def scores(self) -> pd.DataFrame:
        """A row for each method and baseline, by name. `p_value` is against the best method."""
        rows = {
            trial.name: {"label": trial.label, **self.figures[trial.name]}
            | {
                "standing": self.standing(trial.name),
                "p_value": self.verdict.p_values[self.verdict.best][trial.name] if self.verdict else np.nan,
            }
            for trial in self.trials
        }
        return pd.DataFrame.from_dict(rows, orient="index").rename_axis("method")

    @property
    def estimates(self) -> pd.DataFrame:
        """A row for each project tested: its actual effort, and each method's geometric mean estimate."""
        first = self.trials[0]
        columns = {
            "project": pd.Series(self.project_names[first.tested], first.tested),
            "actual": pd.Series(first.by_project(first.actual), first.tested),
        } | {
            trial.name: pd.Series(trial.project_estimates, trial.tested)
            for trial in self.trials
            if trial.name != GUESSING
        }
        return pd.DataFrame(columns).reset_index(drop=True)

    def __repr__(self) -> str:
        shown = ["log_error", "mdmre", "pred", "sa", "coverage", "standing"]
        return f"{self.scores[shown].round(3).to_string()}\n\n{self.verdict or ''}".rstrip()
