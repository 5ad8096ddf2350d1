"""What genetic programming learns: the best formula at each size, and the one in use."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from effortdesk.arrays import Floats
from effortdesk.history.columns import Kind, Role
from effortdesk.methods.contract import Fitted
from effortdesk.methods.gp.expression import Expression, Input, evaluate, needs_protection, nodes, written
from effortdesk.methods.gp.operators import PROTECTION
from effortdesk.methods.training import Projects
from effortdesk.wording import counted, fixed, recorded


@dataclass(frozen=True)
class Formula:
    """Effort in `unit`, held between `low` and `high`. Where the expression overflows, it is `typical`."""

    expression: Expression
    unit: str | None
    low: float
    typical: float
    high: float

    @cached_property
    def size(self) -> int:
        """The count of its numbers, inputs and operators."""
        return sum(1 for _ in nodes(self.expression))

    @property
    def inputs(self) -> list[Input]:
        """Each input once, in the order of reading."""
        shown = [node for node in nodes(self.expression) if isinstance(node, Input)]
        behind = [node for each in shown for node in nodes(each.stand_in or 0.0) if isinstance(node, Input)]
        return list(dict.fromkeys([*shown, *behind]))

    @property
    def subject(self) -> str:
        return f"Effort ({self.unit})" if self.unit else "Effort"

    def __str__(self) -> str:
        return f"{self.subject} = {written(self.expression)}"

    def estimate(self, values: Floats) -> Floats:
        efforts = evaluate(self.expression, values)
        return np.where(np.isfinite(efforts), np.clip(efforts, self.low, self.high), self.typical)

    @property
    def notes(self) -> list[str]:
        """What a reader needs, beyond the mathematics, to get the same estimate."""
        inputs = self.inputs
        scales: dict[tuple[str, ...], list[str]] = {}
        for each in inputs:
            if each.scale:
                scales.setdefault(each.scale, []).append(each.label)
        notes = [
            f"{', '.join(names)}: {', '.join(f'{word} = {n}' for n, word in enumerate(scale))}."
            for scale, names in scales.items()
        ]
        if any(each.level is not None for each in inputs):
            notes.append("A statement in square brackets is 1 if it is true and 0 if not.")
        if any(each.column.kind is Kind.DATE for each in inputs):
            notes.append("A date is a year with its fraction.")
        if any(np.isfinite(each.high) and each.column.role is Role.INPUT for each in inputs):
            notes.append(
                "Apart from size, an input beyond the history's range counts as the end of that range."
            )
        if inputs:
            notes.append("An unknown input takes its typical value.")
        notes += [f"For {each.label}, that is {written(each.stand_in)}." for each in inputs if each.stand_in]
        if any(map(needs_protection, nodes(self.expression))):
            notes.append(PROTECTION)
        return [*notes, f"The estimate stays between {recorded(self.low)} and {recorded(self.high)}."]


@dataclass(frozen=True)
class Offer:
    """A formula with its mean absolute log error on the projects that it learnt from, which flatters it."""

    formula: Formula
    error: float


@dataclass(frozen=True, eq=False)
class Evolved(Fitted):
    """`offers` run from the smallest formula up, each fitting better than the last. `best` won the search."""

    formula: Formula
    best: Formula
    offers: tuple[Offer, ...]
    generations: int
    searched: int
    projects: int

    def predict(self, projects: Projects) -> Floats:
        return self.formula.estimate(projects.values)

    @property
    def facts(self) -> tuple[tuple[str, str], ...]:
        search = counted(self.generations, "generation")
        if self.searched < self.projects:
            search += f", on a random {fixed(self.searched)} of {counted(self.projects, 'project')}"
        return (
            ("Formula", str(self.formula)),
            ("How to read it", " ".join(self.formula.notes)),
            ("Search", search),
        )
