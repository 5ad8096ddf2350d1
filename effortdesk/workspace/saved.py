"""Saved estimates: frozen records. Each holds its own figures, so no later change alters it."""

from dataclasses import dataclass, field
from typing import Any

from effortdesk.estimate.plan import Plan
from effortdesk.estimate.project import NewProject, Value


@dataclass(frozen=True)
class SavedAnalogue:
    name: str
    match: str
    similarity: float
    effort: float
    adjusted: float


@dataclass(frozen=True)
class Result:
    """Efforts are in `unit`, and include the plan's judgement except for `model_effort` and `model_budget`.

    `low` and `high` are the 10th and 90th centiles. `budget`, `cost` and `months` hold at the plan's
    confidence. `price` is None unless one was given or follows from a margin or a selling rate.
    """

    unit: str | None
    effort: float
    low: float
    high: float
    budget: float
    model_effort: float
    model_budget: float
    currency: str = ""
    cost: float | None = None
    cost_per_effort: float | None = None
    price: float | None = None
    months: float | None = None


@dataclass(frozen=True)
class Basis:
    """What a result rested on. `settings` are the method's parameters, and `setting_lines` the same in words.

    `ruled_out` pairs names with reasons. `newest_id` is the highest id in the history at the time.
    """

    method: str
    method_label: str
    settings: dict[str, Any]
    setting_lines: tuple[tuple[str, str], ...]
    seed: int
    fingerprint: str
    learnt_from: int
    newest_id: int
    ruled_out: tuple[tuple[str, str], ...]
    track_record: str
    software: str


@dataclass(frozen=True)
class Signature:
    by: str
    on: str


@dataclass(frozen=True)
class Closing:
    """How it ended. `values` are the final inputs and `effort` the actual, in the result's unit.

    Work that is won but not finished has no effort yet. `row` is the project's id in the history, once there.
    """

    won: bool
    on: str
    values: dict[str, Value] = field(default_factory=dict)
    effort: float | None = None
    row: int | None = None


@dataclass(frozen=True)
class Inputs:
    project: NewProject
    plan: Plan


@dataclass(frozen=True)
class SavedEstimate:
    """Records whose projects share a name are versions of one project. Dates are ISO text.

    A `signature` marks the project's baseline. One version of a project holds its `closing`.
    `restated` is set once a column is renamed or converted: see `today`.
    """

    project: NewProject
    version: int
    saved_on: str
    author: str
    notes: str
    result: Result
    analogues: tuple[SavedAnalogue, ...]
    basis: Basis
    plan: Plan
    signature: Signature | None = None
    closing: Closing | None = None
    restated: Inputs | None = None

    @property
    def today(self) -> Inputs:
        """The project and plan as kept, but under the history's present headings and in its present units."""
        return self.restated or Inputs(self.project, self.plan)

    @property
    def name(self) -> str:
        return self.project.name

    @property
    def title(self) -> str:
        return f"{self.name}, version {self.version}"

    def is_of(self, name: str) -> bool:
        return same_name(self.name, name)


def same_name(one: str, other: str) -> bool:
    return one.casefold().split() == other.casefold().split()
