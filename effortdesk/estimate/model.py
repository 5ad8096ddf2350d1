"""A method fitted to a history."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, cast

import numpy as np
import pandas as pd

from effortdesk import wording
from effortdesk.arrays import Floats
from effortdesk.errors import EffortDeskError, Message, Severity, unknown_name
from effortdesk.estimate.planning.portfolio import Portfolio, estimate_many
from effortdesk.estimate.project import NewProject, parse_rows
from effortdesk.estimate.result import Estimate
from effortdesk.estimate.variants import Variants
from effortdesk.estimate.widening import widen
from effortdesk.evaluation.backtest import Backtest, backtest
from effortdesk.history.table import History
from effortdesk.methods.analogy import ANALOGY
from effortdesk.methods.analogy.model import Analogy
from effortdesk.methods.contract import Fitted, Method, Neighbours
from effortdesk.methods.registry import DEFAULT_METHOD, method_named
from effortdesk.methods.training import Projects, Training
from effortdesk.parameters import Settings
from effortdesk.progress import UNWATCHED, Monitor
from effortdesk.scoring.distribution import Distribution

RuledOut = Mapping[int, str] | Mapping[str, str]


@dataclass(eq=False, repr=False)
class Model:
    """What `fit` returns. `ruled_out` gives the reason for each project, by id, that was not learnt from."""

    history: History
    method: Method
    settings: Settings
    seed: int
    training: Training
    fitted: Fitted
    ruled_out: Mapping[int, str] = field(default_factory=dict)
    tested: Backtest | None = None

    def __repr__(self) -> str:
        return f"<Model {self.method.name}, learnt from {wording.counted(len(self.training), 'project')}>"

    def predict(self, frame: pd.DataFrame) -> Floats:
        """The median effort of each project, in the history's unit. Absent columns are unknown."""
        return self.fitted.predict(self.encode(frame))

    def quantiles(self, frame: pd.DataFrame, levels: Sequence[float]) -> Floats:
        """Efforts, with a row for each project and a column for each confidence level."""
        return self.distribution(self.encode(frame)).quantiles(levels)

    def estimate(
        self,
        values: Mapping[str, Any] | pd.Series | pd.DataFrame | NewProject,
        *,
        name: str = "",
        stage: str | None = None,
    ) -> Estimate:
        """Estimate one project. A number may be (low, likely, high). `stage` is a key of STAGES."""
        if isinstance(values, pd.DataFrame) and len(values) == 1:
            values = values.iloc[0]
        if not isinstance(values, NewProject | Mapping | pd.Series):
            raise EffortDeskError(
                "Give one project as a dictionary of headings and values. For many, use predict or portfolio."
            )
        if not isinstance(values, NewProject):
            values = NewProject.typed(dict(values), self.history, name=name, stage=stage)
        return Estimate(self, values)

    def portfolio(self, frame: pd.DataFrame, monitor: Monitor = UNWATCHED) -> Portfolio:
        """Estimate each row, with a total whose range allows for the error that the projects share."""
        return estimate_many(self, frame, monitor)

    def without(self, reasons: RuledOut, monitor: Monitor = UNWATCHED) -> "Model":
        """The model fitted again without some projects, given by name or id, each with a reason."""
        ruled_out = {**self.ruled_out, **ids_of(self.history, reasons)}
        return fit(
            self.history, self.method.name, self.seed, ruled_out=ruled_out, monitor=monitor, **self.settings
        )

    def backtest(self, monitor: Monitor = UNWATCHED) -> Backtest:
        """How the method does on projects that it did not learn from. It runs once."""
        if not self.can_backtest:
            raise EffortDeskError("There are too few finished projects to test the method on. Add more.")
        if self.tested is None:
            self.tested = backtest(self.training, self.method, self.settings, self.seed, monitor)
        return self.tested

    @property
    def can_backtest(self) -> bool:
        return len(self.training) >= 3

    @property
    def track_record(self) -> str:
        if not self.can_backtest:
            return "Uncalibrated: it rests on published figures, and has not been tested on your projects."
        return self.backtest().track_record

    @property
    def range_ready(self) -> bool:
        """Whether a range can be had without waiting for the backtest."""
        return self.tested is not None or self._has_own_range

    @cached_property
    def _has_own_range(self) -> bool:
        return self.fitted.distribution(self.training.encode({}, 1)) is not None

    def encode(self, frame: pd.DataFrame) -> Projects:
        parsed = parse_rows(frame, self.history)
        return self.training.encode({str(name): parsed[name] for name in parsed}, len(parsed))

    def distribution(self, projects: Projects) -> Distribution:
        own = self.fitted.distribution(projects)
        if own is not None:
            return own
        held_out = self.backtest().distribution(self.fitted.predict(projects))
        return widen(held_out, self.fitted, self.training, projects)

    def neighbours(self, project: Projects, count: int) -> Neighbours:
        """The method's own analogues, or else those of size-adjusted analogy."""
        own = self.fitted.neighbours(project, count)
        return own or replace(self._finder.neighbours(project, count), used=0)

    @cached_property
    def _finder(self) -> Analogy:
        return cast(Analogy, ANALOGY.fit(self.training, ANALOGY.settings()))

    @cached_property
    def names(self) -> np.ndarray:
        """The name of each training project."""
        return self.history.names[self.training.ids].to_numpy(object)

    @cached_property
    def variants(self) -> Variants:
        return Variants.learn(self.training)

    @property
    def relevance(self) -> dict[str, float]:
        """How much each input counts, from 0 to 1. Empty where the method does not learn that."""
        relevance = self.fitted.relevance
        return {} if relevance is None else dict(zip(self.training.names, relevance.tolist(), strict=True))

    @property
    def setting_lines(self) -> list[tuple[str, str]]:
        """The settings that matter, as labels and text."""
        lines = [
            (parameter.label, parameter.describe(self.settings[parameter.name]))
            for parameter in self.method.parameters
            if parameter.applies(self.settings)
        ]
        return [*lines, ("Seed", str(self.seed))]

    @cached_property
    def messages(self) -> tuple[Message, ...]:
        """Past projects whose effort looks mistyped."""
        messages = []
        for row, ratio in self.fitted.outliers:
            project = int(self.training.ids[row])
            times = f"{wording.rounded(max(ratio, 1 / ratio))} times {'more' if ratio > 1 else 'less'}"
            text = f"{self.names[row]} took {times} than projects like it. Check its effort."
            messages.append(Message(Severity.WARNING, text, column=self.history.effort, row=project))
        return tuple(messages)


def fit(
    history: History,
    method: str = DEFAULT_METHOD,
    seed: int = 0,
    *,
    ruled_out: RuledOut | None = None,
    monitor: Monitor = UNWATCHED,
    **parameters: Any,
) -> Model:
    """Learn from a history's finished projects. Further keywords are the method's parameters."""
    chosen = method_named(method)
    settings = chosen.settings(parameters)
    if not isinstance(history, History):
        raise EffortDeskError("fit takes a History. Pass the file or the DataFrame to read_history first.")
    reasons = ids_of(history, ruled_out or {})
    training = Training.of(replace(history, left_out=history.left_out.union(reasons)))
    if obstacle := chosen.obstacle(training, settings):
        raise EffortDeskError(obstacle)
    return Model(
        history, chosen, settings, seed, training, chosen.fit(training, settings, seed, monitor), reasons
    )


def ids_of(history: History, reasons: RuledOut) -> dict[int, str]:
    """The same reasons, under the ids of the projects that they name."""
    by_id: dict[int, str] = {}
    for project, reason in reasons.items():
        matches = (history.names if isinstance(project, str) else history.frame.index) == project
        if not matches.any():
            raise unknown_name("project", project, history.names)
        by_id |= dict.fromkeys(history.frame.index[matches].tolist(), reason)
    return by_id
