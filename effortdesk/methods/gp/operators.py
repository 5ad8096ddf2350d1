"""The paper's eight operators, protected so that any tree has a value. Call with NumPy's warnings off."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf

import numpy as np

from effortdesk.arrays import Floats


def _mended(values: Floats, fallback: Floats | float) -> Floats:
    # One dot product finds the usual case, in which every value is finite, faster than a mask does.
    return values if values.dot(values) < inf else np.where(np.isfinite(values), values, fallback)


def _divide(x: Floats, y: Floats) -> Floats:
    return _mended(x / y, x)


def _power(x: Floats, y: Floats) -> Floats:
    return _mended(x**y, 0.0)


def _logarithm(log: np.ufunc) -> Callable[[Floats], Floats]:
    return lambda x: _mended(log(np.abs(x)), 0.0)


@dataclass(frozen=True)
class Operator:
    """`apply` takes one array of shape (n,) for each of its `arity` arguments."""

    arity: int
    apply: Callable[..., Floats]


ADD, SUBTRACT, MULTIPLY, DIVIDE, POWER, LN, LOG2, LOG10 = "+", "−", "×", "÷", "^", "ln", "log₂", "log₁₀"

OPERATORS = {
    ADD: Operator(2, np.add),
    SUBTRACT: Operator(2, np.subtract),
    MULTIPLY: Operator(2, np.multiply),
    DIVIDE: Operator(2, _divide),
    POWER: Operator(2, _power),
    LN: Operator(1, _logarithm(np.log)),
    LOG2: Operator(1, _logarithm(np.log2)),
    LOG10: Operator(1, _logarithm(np.log10)),
}

PROTECTION = (
    "Division by 0 leaves a number as it is, a logarithm ignores the sign and is 0 at 0, "
    "and a power that is not a real number is 0."
)
