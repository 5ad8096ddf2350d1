"""How a genome becomes a formula and a score, and the paper's way: the tree is the effort."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from effortdesk.arrays import Floats
from effortdesk.methods.encoding import known_values
from effortdesk.methods.gp.expression import Expression, Input, apply, evaluate, significant
from effortdesk.methods.gp.operators import MULTIPLY, POWER
from effortdesk.methods.gp.trees import Genome, computed, leaf, spelled
from effortdesk.methods.training import Training
from effortdesk.methods.usual_estimate import UsualEstimate
from effortdesk.scoring.scores import LOSSES


def inputs_of(training: Training) -> list[Input]:
    """An input for each column that varies, and for each category that more than one project has."""
    inputs = []
    for place, (column, known) in enumerate(
        zip(training.columns, known_values(training.values), strict=True)
    ):
        codes, first, counts = np.unique(known, return_index=True, return_counts=True)
        if len(codes) > 1 and training.categorical[place]:
            # Categories come in the order of the rows, so that how they are coded changes nothing.
            inputs += [
                Input(column, place, significant(counts[k] / len(known), 3), level=int(codes[k]))
                for k in first.argsort()
                if counts[k] > 1
            ]
        elif len(codes) > 1:
            inputs.append(Input(column, place, float(np.median(known))))
    return _with_stand_in(inputs, training)


def as_size(plain: Input, values: Floats) -> Input:
    """An amount that effort follows far outside the history, but that is always above 0."""
    cells = plain.read(values)
    low = cells.min() / 100 if cells.min() > 0 else cells[cells > 0].min()
    return replace(plain, low=significant(low, 3), high=significant(cells.max() * 10_000, 3))


def _with_stand_in(inputs: list[Input], training: Training) -> list[Input]:
    usual, size = UsualEstimate.learn(training), [each for each in inputs if each.place == training.size]
    if usual is None or not size:
        return inputs
    power = apply(POWER, as_size(size[0], training.values), significant(usual.exponent, 4))
    stand_in = apply(MULTIPLY, significant(usual.factor, 3), power)
    return [replace(each, stand_in=stand_in) if each.place == usual.place else each for each in inputs]


class Form(ABC):
    """A search's view of the training rows. Estimates stay within `reach` times the efforts seen.

    `may_be_empty` says whether a genome with no trees is a formula that the others must beat.
    """

    score_name: str
    reach: float
    may_be_empty = False

    def __init__(self, training: Training, terminals: Sequence[Expression], most_trees: int) -> None:
        self.training = training
        self.terminals = terminals
        self.most_trees = most_trees
        self.leaves = [leaf(n, evaluate(terminal, training.values)) for n, terminal in enumerate(terminals)]

    @abstractmethod
    def scores(self, genomes: Sequence[Genome]) -> Floats:
        """Each genome's error on the training rows. It may be infinite or NaN."""

    @abstractmethod
    def expression(self, keys: Sequence[str]) -> Expression:
        """The effort formula of the genome whose trees have these keys. No keys give the simplest formula."""


class PlainForm(Form):
    """One tree over the inputs as they are, with no constants."""

    reach = 10.0

    def __init__(self, training: Training, inputs: Sequence[Input], fitness: str) -> None:
        super().__init__(training, inputs, most_trees=1)
        self.loss = LOSSES[fitness]
        self.score_name = self.loss.label

    def scores(self, genomes: Sequence[Genome]) -> Floats:
        return self.loss.compute(self.training.effort, np.array([computed(tree) for (tree,) in genomes]))

    def expression(self, keys: Sequence[str]) -> Expression:
        return spelled(keys[0], self.terminals) if keys else float(np.median(self.training.effort))
