"""What an optimizer is: a generator that yields candidates and is sent their scores."""

from collections.abc import Callable, Generator
from dataclasses import dataclass

import numpy as np

from effortdesk.arrays import Floats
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

    def scatter(self, count: int) -> Floats:
        """Uniform points in the box, shape (count, dimensions)."""
        return self.rng.uniform(self.low, self.high, (count, len(self.low)))

    def clip(self, points: Floats) -> Floats:
        return np.minimum(np.maximum(points, self.low), self.high)


Steps = Generator[Floats, Floats, None]


@dataclass(frozen=True)
class Optimizer:
    """`steps(search, points, scores)` starts from a scored population and goes on until it is closed."""

    name: str
    label: str
    steps: Callable[[Search, Floats, Floats], Steps]
    parameters: tuple[Parameter, ...] = ()
