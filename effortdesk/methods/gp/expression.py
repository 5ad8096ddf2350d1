"""A formula as a value: what it computes, and how it reads."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import inf

import numpy as np

from effortdesk.arrays import Floats
from effortdesk.history.columns import Column, Kind
from effortdesk.methods.gp.operators import ADD, DIVIDE, MULTIPLY, OPERATORS, POWER, SUBTRACT
from effortdesk.wording import rounded

YES_NO = ("No", "Yes")


@dataclass(frozen=True)
class Input:
    """The column at `place`: its number, held between `low` and `high`, or `typical` where it is unknown.

    With a `level`, it is 1 for that category and 0 for any other, and `typical` is the category's share.
    With a `stand_in`, that is computed in the place of `typical`.
    """

    column: Column
    place: int
    typical: float
    low: float = -inf
    high: float = inf
    level: int | None = None
    stand_in: "Expression | None" = None

    @property
    def label(self) -> str:
        name = self.column.name
        return name if self.level is None else f"[{name} is {self.column.levels[self.level]}]"

    @property
    def scale(self) -> tuple[str, ...]:
        """The words that stand for 0, 1, 2 and so on, in a rating or a yes/no column."""
        return {Kind.RATING: self.column.levels, Kind.YES_NO: YES_NO}.get(self.column.kind, ())

    def read(self, values: Floats) -> Floats:
        cells = values[:, self.place]
        known = np.clip(cells, self.low, self.high) if self.level is None else cells == self.level
        usual = self.typical if self.stand_in is None else evaluate(self.stand_in, values)
        return np.where(np.isnan(cells), usual, known)


@dataclass(frozen=True)
class Operation:
    symbol: str
    arguments: tuple["Expression", ...]


Expression = Operation | Input | float


def significant(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")


def apply(symbol: str, *arguments: Expression) -> Operation:
    return Operation(symbol, arguments)


def nodes(expression: Expression) -> Iterator[Expression]:
    """Every node, each before its arguments."""
    yield expression
    if isinstance(expression, Operation):
        for argument in expression.arguments:
            yield from nodes(argument)


def evaluate(expression: Expression, values: Floats) -> Floats:
    """The expression's value for each row of `values`, shape (n, d)."""
    if isinstance(expression, Input):
        return expression.read(values)
    if not isinstance(expression, Operation):
        return np.full(len(values), expression)
    arguments = [evaluate(argument, values) for argument in expression.arguments]
    with np.errstate(all="ignore"):
        return OPERATORS[expression.symbol].apply(*arguments)


def is_positive(node: Expression) -> bool:
    """Whether the node is above 0 for any project at all."""
    if isinstance(node, Input):
        return node.low > 0
    if not isinstance(node, Operation):
        return node > 0
    if node.symbol == ADD:
        left, right = node.arguments
        return is_positive(right) and (is_positive(left) or (isinstance(left, Input) and left.low == 0))
    if node.symbol == POWER:
        return is_positive(node.arguments[0])
    return node.symbol in (MULTIPLY, DIVIDE) and all(map(is_positive, node.arguments))


def needs_protection(node: Expression) -> bool:
    """Whether ordinary arithmetic could fail at this node."""
    if not isinstance(node, Operation) or node.symbol in (ADD, SUBTRACT, MULTIPLY):
        return False
    return not is_positive(node.arguments[node.symbol == DIVIDE])


def label(node: Expression) -> str:
    """One node on its own, without its arguments."""
    if isinstance(node, Operation):
        return node.symbol
    return node.label if isinstance(node, Input) else rounded(node, 12).replace("-", "−")


_BINDING = {ADD: 1, SUBTRACT: 1, MULTIPLY: 2, DIVIDE: 2, POWER: 3}


def written(
    expression: Expression, quote: Callable[[str], str] = str, raised: Callable[[str], str] | None = None
) -> str:
    """The expression with only the brackets that it needs.

    For markup, `quote` escapes each label, and `raised` marks up an exponent.
    """

    def write(node: Expression, least_binding: int = 0) -> str:
        if not isinstance(node, Operation):
            return quote(label(node))
        if len(node.arguments) == 1:
            return f"{node.symbol}({write(node.arguments[0])})"
        (left, right), binding = node.arguments, _BINDING[node.symbol]
        if node.symbol != POWER:
            regroups = node.symbol in (SUBTRACT, DIVIDE)
            text = f"{write(left, binding)} {node.symbol} {write(right, binding + regroups)}"
        elif raised and not any(getattr(inner, "symbol", "") == POWER for inner in nodes(right)):
            text = write(left, binding + 1) + raised(write(right))
        else:
            text = f"{write(left, binding + 1)}^{write(right, binding + 1)}"
        return f"({text})" if binding < least_binding else text

    return write(expression)
