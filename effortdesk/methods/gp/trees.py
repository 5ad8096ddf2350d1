"""The trees that evolve. They are immutable and share branches, so a child computes only its new nodes."""

from collections.abc import Sequence

from effortdesk.arrays import Floats
from effortdesk.methods.gp.expression import Expression, Operation
from effortdesk.methods.gp.operators import OPERATORS

SYMBOLS = tuple(OPERATORS)
CODES = {symbol: chr(place) for place, symbol in enumerate(SYMBOLS)}
_APPLY = {CODES[symbol]: operator.apply for symbol, operator in OPERATORS.items()}


class Tree:
    """`key` has one character a node, each before its arguments: it names the tree, and gives its size.

    A leaf has depth 1. `values` holds the tree's value for each training row, once it is needed.
    """

    __slots__ = ("depth", "key", "left", "right", "values")

    def __init__(self, code: str, left: "Tree | None" = None, right: "Tree | None" = None) -> None:
        self.left = left
        self.right = right
        self.values: Floats | None = None
        self.key: str
        self.depth: int
        if left is None:
            self.key, self.depth = code, 1
        elif right is None:
            self.key, self.depth = code + left.key, left.depth + 1
        else:
            self.key = code + left.key + right.key
            self.depth = (left.depth if left.depth > right.depth else right.depth) + 1


# One tree in the paper's form, and one for each factor in the fitted form.
Genome = tuple[Tree, ...]


def leaf(number: int, values: Floats) -> Tree:
    tree = Tree(chr(len(SYMBOLS) + number))
    tree.values = values
    return tree


def computed(tree: Tree) -> Floats:
    values = tree.values
    if values is None:
        assert tree.left is not None
        if tree.right is None:
            values = _APPLY[tree.key[0]](computed(tree.left))
        else:
            values = _APPLY[tree.key[0]](computed(tree.left), computed(tree.right))
        tree.values = values
    return values


def branch(tree: Tree, place: int) -> Tree:
    """The subtree whose root is at `place` in the key."""
    while place and (left := tree.left):
        size = len(left.key)
        if place > size and tree.right:
            tree, place = tree.right, place - size - 1
        else:
            tree, place = left, place - 1
    return tree


def grafted(tree: Tree, place: int, graft: Tree) -> Tree:
    """A tree with `graft` instead of the subtree at `place`."""
    left, right = tree.left, tree.right
    if not place or left is None:
        return graft
    size = len(left.key)
    if place > size and right:
        return Tree(tree.key[0], left, grafted(right, place - size - 1, graft))
    return Tree(tree.key[0], grafted(left, place - 1, graft), right)


def spelled(key: str, terminals: Sequence[Expression]) -> Expression:
    """The expression that a tree's key stands for."""
    stack: list[Expression] = []
    for code in map(ord, reversed(key)):
        if code >= len(SYMBOLS):
            stack.append(terminals[code - len(SYMBOLS)])
        else:
            symbol = SYMBOLS[code]
            stack.append(Operation(symbol, tuple(stack.pop() for _ in range(OPERATORS[symbol].arity))))
    return stack.pop()
