"""What an optimizer is: a generator that yields candidates and is sent their scores."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from effortdesk.arrays import Floats, Indices, Mask
from effortdesk.parameters import Parameter, Settings


@dataclass
class Search:
    """The problem as an optimizer sees it. The driver moves `spent`, the budget's share used, from 0 to 1."""

    low: Floats
    high: Floats
    population: int
    rng: np.random.Generator
    settings: Settings
    spent: float = 0.0

    @cached_property
    def span(self) -> Floats:
        return self.high - self.low

    def scatter(self, count: int) -> Floats:
        """Uniform points in the box, shape (count, dimensions)."""
        return self.low + self.span * self.rng.random((count, len(self.low)))

    def clip(self, points: Floats) -> Floats:
        return np.minimum(np.maximum(points, self.low), self.high)

    def pick(self, options: int, shape: int | tuple[int, ...]) -> Indices:
        """Random places among `options`. For a few draws this is several times quicker than `integers`."""
        return (self.rng.random(shape) * options).astype(np.intp)

    def roulette(self, weights: Floats, count: int) -> Indices:
        """`count` places, each drawn in proportion to its weight."""
        edges = weights.cumsum()
        return edges.searchsorted(self.rng.random(count) * edges[-1])

    def one_dimension(self, count: int) -> Mask:
        """A mask (count, dimensions) with one random dimension set in each row."""
        return np.arange(len(self.low)) == self.pick(len(self.low), (count, 1))


def fittest(count: int, *groups: tuple[Floats, Floats]) -> tuple[Floats, Floats]:
    """The best `count` of several groups of points and scores, best first. Earlier groups win ties."""
    points, scores = map(np.concatenate, zip(*groups, strict=True))
    best = scores.argsort(kind="stable")[:count]
    return points[best], scores[best]


Steps = Generator[Floats, Floats, None]


@dataclass(frozen=True)
class Optimizer:
    """`steps(search, points, scores)` starts from a scored population and goes on until it is closed.

    A hybrid lists the parameters of the optimizers that it borrows from, and shares their settings.
    """

    name: str
    label: str
    steps: Callable[[Search, Floats, Floats], Steps]
    parameters: tuple[Parameter, ...] = ()
