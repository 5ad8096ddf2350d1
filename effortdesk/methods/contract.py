"""The contract between a method and the rest of EffortDesk."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from threadpoolctl import ThreadpoolController

from effortdesk.arrays import Floats, Indices
from effortdesk.errors import EffortDeskError
from effortdesk.methods.training import Projects, Training
from effortdesk.parameters import Parameter, Settings, resolve
from effortdesk.progress import UNWATCHED, Monitor
from effortdesk.scoring.distribution import Distribution

LEAST_PROJECTS = 3


@dataclass(frozen=True, eq=False)
class Neighbours:
    """The training projects most like one new project, best first.

    `rows` are places in the Training. `similarity` falls from 1, for identical inputs, toward 0. `adjusted`
    is each one's effort scaled to the new project. The first `used` made the estimate; 0 means that the
    method does not estimate from neighbours.
    """

    rows: Indices
    similarity: Floats
    adjusted: Floats
    used: int = 0


def similarity(apart: Floats) -> Floats:
    """From distances as multiples of that between two ordinary projects, which therefore score 0.25.

    Every method counts a field that is unknown as ordinarily far, lest it pass for a close match.
    """
    return 0.25**apart


class Fitted(ABC):
    """What a method learnt. Immutable, picklable, and safe to share between threads."""

    @abstractmethod
    def predict(self, projects: Projects) -> Floats:
        """A finite, positive median effort for each project, in the history's unit, whatever is unknown."""

    def distribution(self, projects: Projects) -> Distribution | None:
        """The method's own distribution. Without one, the range comes from its held-out errors."""
        return None

    def neighbours(self, project: Projects, count: int) -> Neighbours | None:
        """Up to `count` analogues of one project. Without them, size-adjusted analogy finds some."""
        return None

    @property
    def relevance(self) -> Floats | None:
        """How much each input column counts, from 0 to 1, where the method learns that."""
        return None

    @property
    def outliers(self) -> tuple[tuple[int, float], ...]:
        """Training rows whose effort looks mistyped, each with its ratio to the effort expected."""
        return ()

    @property
    def facts(self) -> tuple[tuple[str, str], ...]:
        """What was learnt, as labels and text for the window and the report."""
        return ()


@dataclass(frozen=True)
class Run:
    """The source of all randomness in one fit, and where its progress goes."""

    rng: np.random.Generator
    monitor: Monitor


def _needs_nothing(training: Training, settings: Settings) -> str | None:
    return None


@dataclass(frozen=True)
class Method:
    """A name for a family's `learn` with some parameters preset.

    `published` holds the settings that follow the method's paper, where it has one. `needs` returns a
    sentence on what a history lacks for this method, or None. `random` says whether the seed matters.
    """

    name: str
    label: str
    family: str
    summary: str
    learn: Callable[[Training, Settings, Run], Fitted]
    parameters: tuple[Parameter, ...] = ()
    preset: Settings = field(default_factory=dict)
    published: Settings | None = None
    needs: Callable[[Training, Settings], str | None] = _needs_nothing
    least_projects: int = LEAST_PROJECTS
    random: bool = False

    def settings(self, given: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """Every parameter's checked value.

        A value that is given is never ignored in silence: `weights=` alone also sets `weighting="user"`.
        """
        given = given or {}
        own = resolve(self.parameters, self.preset, self.name)
        settings = resolve(self.parameters, {**self.preset, **given}, self.name)
        for parameter in (p for p in self.parameters if p.name in given and settings[p.name] != own[p.name]):
            for switch, values in parameter.when.items():
                if switch in given or settings[switch] in values:
                    continue
                if switch in self.preset or len(values) > 1:
                    needed = " or ".join(f"{switch}={value}" for value in values)
                    raise EffortDeskError(f"The parameter {parameter.name} has no effect here. Add {needed}.")
                settings[switch] = values[0]
        return settings

    def obstacle(self, training: Training, settings: Settings) -> str | None:
        """Why this method cannot apply to a history, or None if it can."""
        if len(training) < self.least_projects:
            return (
                f"Too few projects: {self.label} needs at least {self.least_projects} finished projects with "
                f"an effort, and this history has {len(training)}. Add more projects."
            )
        return self.needs(training, settings)

    def fit(
        self, training: Training, settings: Settings, seed: int = 0, monitor: Monitor = UNWATCHED
    ) -> Fitted:
        """Learn from `training`. Callers ask `obstacle` first, once: a fold may be smaller than the least."""
        if isinstance(seed, bool) or not isinstance(seed, int | np.integer) or seed < 0:
            raise EffortDeskError(f'The seed is a whole number of 0 or more, not "{seed}".')
        monitor.check()
        # The methods multiply many small matrices, which one BLAS thread does fastest.
        with _THREADS.limit(limits=1):
            return self.learn(training, settings, Run(np.random.default_rng(seed), monitor))


_THREADS = ThreadpoolController()
