"""The paper's five ways to choose parents. Each returns `count` places in the population; low errors win."""

from collections.abc import Callable

import numpy as np

from effortdesk.arrays import Floats, Indices

Sampler = Callable[[Floats, Indices, int, np.random.Generator], Indices]

_SMALLER_WINS = 0.7


def _wheel(errors: Floats, pointers: Floats) -> Indices:
    """Where pointers in [0, 1) land on a wheel with slices in proportion to max + min - error."""
    usable = np.isfinite(errors)
    slices = np.zeros(len(errors))
    if usable.any() and (worst := errors[usable].max()) > 0:
        slices[usable] = 1 - errors[usable] / worst + errors[usable].min() / worst
    edges = np.cumsum(slices if slices.any() else np.ones(len(errors)))
    return np.searchsorted(edges / edges[-1], pointers, side="right")


def _roulette(errors: Floats, sizes: Indices, count: int, rng: np.random.Generator) -> Indices:
    return _wheel(errors, rng.random(count))


def _sus(errors: Floats, sizes: Indices, count: int, rng: np.random.Generator) -> Indices:
    return rng.permutation(_wheel(errors, (np.arange(count) + rng.random()) / count))


def _fitter(errors: Floats, first: Indices, second: Indices) -> Indices:
    return np.where(errors[second] < errors[first], second, first)


def _tournament(errors: Floats, sizes: Indices, count: int, rng: np.random.Generator) -> Indices:
    return _fitter(errors, *rng.integers(len(errors), size=(2, count)))


def _by_size(sizes: Indices, first: Indices, second: Indices) -> tuple[Indices, Indices]:
    """Each pair's smaller tree, and its larger."""
    ordered = sizes[first] <= sizes[second]
    return np.where(ordered, first, second), np.where(ordered, second, first)


def _lexictour(errors: Floats, sizes: Indices, count: int, rng: np.random.Generator) -> Indices:
    return _fitter(errors, *_by_size(sizes, *rng.integers(len(errors), size=(2, count))))


def _double_tournament(errors: Floats, sizes: Indices, count: int, rng: np.random.Generator) -> Indices:
    smaller, larger = _by_size(sizes, *rng.integers(len(errors), size=(2, 2, count)))
    return _fitter(errors, *np.where(rng.random((2, count)) < _SMALLER_WINS, smaller, larger))


SAMPLERS: dict[str, tuple[str, Sampler]] = {
    "roulette": ("Roulette", _roulette),
    "sus": ("Stochastic universal sampling", _sus),
    "tournament": ("Tournament", _tournament),
    "lexictour": ("Tournament, with ties to the smaller", _lexictour),
    "double-tournament": ("Double tournament: size, then error", _double_tournament),
}
