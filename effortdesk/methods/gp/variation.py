"""Random trees, crossover and the mutations (Papatheocharous, Iasonos and Andreou, 2010, section 4)."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import TypeVar

from effortdesk.methods.gp.operators import ADD, OPERATORS, SUBTRACT
from effortdesk.methods.gp.trees import CODES, Genome, Tree, branch, grafted

T = TypeVar("T")
_KEY = attrgetter("key")
_SIGNS = (CODES[ADD], CODES[SUBTRACT])
_MUTANT_DEPTH = 3


class Breeder:
    """Makes trees from `leaves` and the operators named by `symbols`. `random` draws from [0, 1).

    Each way of breeding takes two parents and returns one child. Those that need one parent use the first.
    """

    def __init__(self, leaves: Sequence[Tree], symbols: Sequence[str], random: Callable[[], float]) -> None:
        self.leaves = leaves
        self.random = random
        self.codes = [CODES[symbol] for symbol in symbols]
        self.unary = [CODES[symbol] for symbol in symbols if OPERATORS[symbol].arity == 1]
        self.binary = [code for code in self.codes if code not in self.unary]

    def _any(self, options: Sequence[T]) -> T:
        return options[int(self.random() * len(options))]

    def tree(self, depth: int, full: bool) -> Tree:
        """A full tree has every leaf at `depth`. In any other, a node is a leaf half the time."""
        if depth == 1 or (not full and self.random() < 0.5):
            return self._any(self.leaves)
        code = self._any(self.codes)
        left = self.tree(depth - 1, full)
        return Tree(code, left, None if code in self.unary else self.tree(depth - 1, full))

    def _spot(self, genome: Genome) -> tuple[int, Tree, int]:
        """A random node: which tree, that tree, and the node's place in it."""
        which = int(self.random() * len(genome))
        tree = genome[which]
        return which, tree, int(self.random() * len(tree.key))

    def crossover(self, mother: Genome, father: Genome) -> Genome:
        which, tree, place = self._spot(mother)
        _, donor, source = self._spot(father)
        return _with(mother, which, grafted(tree, place, branch(donor, source)))

    def subtree(self, mother: Genome, father: Genome) -> Genome:
        which, tree, place = self._spot(mother)
        return _with(mother, which, grafted(tree, place, self.tree(_MUTANT_DEPTH, False)))

    def mixed(self, mother: Genome, father: Genome) -> Genome:
        return self.subtree(self.crossover(mother, father), father)

    def shrink(self, mother: Genome, father: Genome) -> Genome:
        which, tree, place = self._spot(mother)
        old = branch(tree, place)
        if old.left is None:
            return mother
        inner = 1 + int(self.random() * (len(old.key) - 1))
        return _with(mother, which, grafted(tree, place, branch(old, inner)))

    def swap(self, mother: Genome, father: Genome) -> Genome:
        which, tree, place = self._spot(mother)
        early = branch(tree, place)
        end = place + len(early.key)
        if end == len(tree.key):
            return mother
        # The second subtree starts after the first ends, so neither holds the other.
        other = end + int(self.random() * (len(tree.key) - end))
        return _with(mother, which, grafted(grafted(tree, other, early), place, branch(tree, other)))

    def replace(self, mother: Genome, father: Genome) -> Genome:
        which, tree, place = self._spot(mother)
        old = branch(tree, place)
        if old.left is None:
            new = self._any(self.leaves)
        else:
            new = Tree(self._any(self.binary if old.right else self.unary), old.left, old.right)
        return _with(mother, which, grafted(tree, place, new))

    def factor(self, mother: Genome, father: Genome) -> Genome:
        """Beyond the paper: add, borrow or drop a factor, or bring an input or a factor into another."""
        draw = self.random()
        if draw < 0.2:
            return sorted_genome([*mother, self._any(self.leaves)])
        if draw < 0.3:
            return sorted_genome([*mother, self._any(father)])
        trees = list(mother)
        tree = trees.pop(int(self.random() * len(trees)))
        if draw < 0.45 and trees:
            return tuple(trees)
        if draw < 0.6 and trees:
            joining = trees.pop(int(self.random() * len(trees)))
        else:
            joining = self._any(self.leaves)
        place = int(self.random() * len(tree.key))
        trees.append(grafted(tree, place, Tree(self._any(_SIGNS), branch(tree, place), joining)))
        return sorted_genome(trees)


def sorted_genome(trees: list[Tree]) -> Genome:
    """The order of factors means nothing, so one order lets equal formulas be recognised."""
    trees.sort(key=_KEY)
    return tuple(trees)


def _with(genome: Genome, which: int, tree: Tree) -> Genome:
    if len(genome) == 1:
        return (tree,)
    trees = list(genome)
    trees[which] = tree
    return sorted_genome(trees)
