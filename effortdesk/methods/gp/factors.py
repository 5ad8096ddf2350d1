"""The fitted form, beyond the paper: effort = a x size^b x one factor for each tree.

Each tree is a term of a regression on log effort. A tree that adds and subtracts logs reads as a product to
one power, so inputs that act alike share one constant. A genome's score is its description length: the
regression's marginal likelihood, with the constants integrated out, plus the cost of writing its trees down.
"""

import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce

import numpy as np

from effortdesk.arrays import Floats
from effortdesk.history.columns import Kind, Role
from effortdesk.methods.encoding import skewness
from effortdesk.methods.gp.expression import (
    Expression,
    Input,
    Operation,
    apply,
    evaluate,
    is_positive,
    significant,
)
from effortdesk.methods.gp.forms import Form, as_size
from effortdesk.methods.gp.operators import ADD, DIVIDE, LN, MULTIPLY, POWER, SUBTRACT
from effortdesk.methods.gp.trees import CODES, Genome, Tree, computed, spelled
from effortdesk.methods.training import Training

# Priors, as the weight of so many projects' evidence. Size's exponent is near 1; any other effect is near 0.
_EXPONENT_PRIOR = 4.0
_EFFECT_PRIOR = 2.0
# Noise of 0.4 in log effort, with the weight of two projects, so that a few rows never seem to fit exactly.
_NOISE_PRIOR, _NOISE = 2.0, 0.4
_PLUS, _MINUS = CODES[ADD], CODES[SUBTRACT]
# In nats. A curve is dear, because the search tries thousands, and a chance one extrapolates badly.
_CURVE_COST, _MIXING_COST = 8.0, 4.0
_SIZES = (Role.OWN_ESTIMATE, Role.SIZE)


def _terminal(plain: Input, values: Floats) -> Expression:
    """An input as the trees see it: the log of an amount, and otherwise the number itself."""
    if plain.level is not None:
        return plain
    cells = plain.read(values)
    low, high = float(cells.min()), float(cells.max())
    held = replace(plain, low=low, high=high)
    if plain.column.kind is Kind.DATE:
        return apply(SUBTRACT, held, float(math.floor(low)))
    if plain.column.kind is not Kind.NUMBER or low < 0:
        return held
    if plain.column.role in _SIZES:
        return apply(LN, as_size(plain, values))
    if low > 0:
        # A power of a number that barely varies, such as a year, would need a constant too small to write.
        return apply(LN, held) if high > 1.1 * low else apply(SUBTRACT, held, low)
    return (
        apply(LN, apply(ADD, held, significant(cells[cells > 0].min(), 1))) if skewness(cells) > 1 else held
    )


def _writing_cost(key: str, kinds: Mapping[str, Hashable]) -> float:
    """The nats that it takes to name a tree. `kinds` has each leaf's key, with what kind of input it is."""
    signs, added, subtracted, choices = [True], 0, 0, len(kinds)
    for code in key:
        sign = signs.pop()
        if code in (_PLUS, _MINUS):
            signs += [sign == (code == _PLUS), sign]
        elif code not in kinds:
            inputs = sum(map(kinds.__contains__, key))
            return inputs * math.log(choices) + _CURVE_COST * (len(key) - inputs)
        else:
            added, subtracted = added + sign, subtracted + (not sign)
    # A plain sum is a set of inputs, in any order, and a choice of which to subtract.
    count = added + subtracted
    named = set(key) - {_PLUS, _MINUS}
    ways = (
        math.comb(choices, len(named))
        * math.comb(count, subtracted)
        * count
        * choices ** (count - len(named))
    )
    # That inputs of different kinds share a constant is far more often chance than truth.
    return math.log(ways) + _MIXING_COST * (len({kinds[code] for code in named}) - 1)


class FactorForm(Form):
    score_name = "Error, with a charge for length"
    reach = 100.0
    may_be_empty = True

    def __init__(self, training: Training, inputs: Sequence[Input], factors: int, parsimony: float) -> None:
        super().__init__(training, [_terminal(each, training.values) for each in inputs], factors)
        sizes = (
            terminal
            for role in _SIZES
            for each, terminal in zip(inputs, self.terminals, strict=True)
            if each.column.role is role and isinstance(terminal, Operation)
        )
        self.anchor = next(sizes, None)
        size = evaluate(self.anchor or 0.0, training.values)
        self._size = size - size.mean()
        self._target = np.log(training.effort) - size
        self._target -= self._target.mean()
        self._parsimony = parsimony
        self._kinds = {
            leaf.key: (each.column.kind, each.column.role, getattr(terminal, "symbol", "") == LN)
            for leaf, each, terminal in zip(self.leaves, inputs, self.terminals, strict=True)
        }
        self._costs: dict[str, float] = {}

    def _cost(self, key: str) -> float:
        if key not in self._costs:
            self._costs[key] = self._parsimony * _writing_cost(key, self._kinds)
        return self._costs[key]

    def _moments(self, terms: Sequence[Floats]) -> tuple[Floats, Floats]:
        """Cross products of standardised terms, then size, then the target; and what scaled each term."""
        rows = np.array([*terms, self._size, self._target])
        body = rows[:-2]
        mean = body.sum(axis=1) / rows.shape[1]
        body -= mean[:, None]
        spread = np.sqrt(np.einsum("ij,ij->i", body, body) / rows.shape[1])
        # A term that overflows, or that barely varies, would need constants too extreme to write.
        usable = (spread > 1e-9 + 0.01 * np.abs(mean)) & np.isfinite(spread)
        scale = np.where(usable, 1 / spread, 0.0)
        body[~usable] = 0
        body *= scale[:, None]
        return rows @ rows.T, scale

    @staticmethod
    def _priors(terms: int) -> Floats:
        return np.diag([*[_EFFECT_PRIOR] * terms, _EXPONENT_PRIOR, _NOISE_PRIOR * _NOISE**2])

    def scores(self, genomes: Sequence[Genome]) -> Floats:
        """The description length for each project, on the scale of a log error."""
        trees: dict[str, Tree] = {tree.key: tree for genome in genomes for tree in genome}
        place = {key: n for n, key in enumerate(trees)}
        moments, _ = self._moments([*map(computed, trees.values()), np.zeros(len(self._size))])
        # The term of zeros pads every genome to one width, so that one call factorises them all.
        width, padding = max(map(len, genomes)), len(trees)
        tails = [[padding] * (width - count) + [padding + 1, padding + 2] for count in range(width + 1)]
        picks = np.array([[place[tree.key] for tree in genome] + tails[len(genome)] for genome in genomes])
        priors = self._priors(width)
        pivots = np.linalg.cholesky(moments[picks[:, :, None], picks[:, None, :]] + priors).diagonal(0, 1, 2)
        occam = np.log(pivots[:, :-1] / np.sqrt(priors.diagonal()[:-1])).sum(axis=1)
        writing = np.array([*map(self._cost, trees), 0, 0, 0])[picks].sum(axis=1)
        count = len(self._size) - 1 + _NOISE_PRIOR
        return pivots[:, -1] / math.sqrt(count) * np.exp((occam + writing) / count)

    def expression(self, keys: Sequence[str]) -> Expression:
        """Constants are rounded here, so that the formula as it is shown is the formula in use."""
        values = self.training.values
        terms = [spelled(key, self.terminals) for key in keys]
        with np.errstate(all="ignore"):
            moments, scale = self._moments([evaluate(term, values) for term in terms])
        moments += self._priors(len(terms))
        solution = np.linalg.solve(moments[:-1, :-1], moments[:-1, -1])
        weighted, exponent = [], 1 + solution[-1]
        for term, weight in zip(terms, solution[:-1] * scale, strict=True):
            # Size is written once, so that the exponent shown is all of it.
            exponent += weight * sum(sign for sign, part in _signed(term) if part == self.anchor)
            weighted.append(([each for each in _signed(term) if each[1] != self.anchor], weight))
        if self.anchor:
            weighted.insert(0, ([(1, self.anchor)], exponent))
        factors = [
            factor for parts, weight in weighted if weight for factor in _factors(parts, float(weight))
        ]
        left_over = np.log(self.training.effort / evaluate(_joined(MULTIPLY, [1.0, *factors]), values))
        return _joined(MULTIPLY, [significant(float(np.exp(left_over.mean())), 3), *factors])


def _joined(symbol: str, parts: Sequence[Expression]) -> Expression:
    return reduce(lambda left, right: apply(symbol, left, right), parts)


def _signed(term: Expression, sign: int = 1) -> Iterator[tuple[int, Expression]]:
    """The parts that a term adds and subtracts."""
    if isinstance(term, Operation) and term.symbol in (ADD, SUBTRACT):
        yield from _signed(term.arguments[0], sign)
        yield from _signed(term.arguments[1], sign if term.symbol == ADD else -sign)
    else:
        yield sign, term


def _combined(
    parts: list[tuple[int, Expression]], weight: float, up: str, down: str
) -> tuple[Expression, float]:
    """Signed parts as one expression that starts with an input, and the weight that it then takes."""
    signs = {sign for sign, part in parts if not isinstance(part, float)}
    turn = signs.pop() if len(signs) == 1 else 1 if weight > 0 else -1
    ordered = sorted(parts, key=lambda each: (each[0] != turn, isinstance(each[1], float)))
    whole = ordered[0][1]
    for sign, part in ordered[1:]:
        whole = apply(up if sign == turn else down, whole, part)
    return whole, weight * turn


def _factors(parts: list[tuple[int, Expression]], weight: float) -> Iterator[Expression]:
    """exp(weight x the sum of parts), as a power of the logged ones, and a constant to the rest."""
    logs: list[tuple[int, Expression]] = []
    rest: list[tuple[int, Expression]] = []
    for sign, part in parts:
        if isinstance(part, Operation) and part.symbol == LN and is_positive(part.arguments[0]):
            logs.append((sign, part.arguments[0]))
        else:
            rest.append((sign, part))
    if logs:
        product, exponent = _combined(logs, weight, MULTIPLY, DIVIDE)
        yield apply(POWER, product, significant(exponent, 3))
    if rest:
        total, rate = _combined(rest, weight, ADD, SUBTRACT)
        if 1e-3 < abs(rate) < 5:
            yield apply(POWER, significant(math.exp(rate), 3 if abs(rate) > 0.1 else 5), total)
        else:
            yield apply(POWER, 2.0, apply(DIVIDE, total, significant(math.log(2) / rate, 3)))
