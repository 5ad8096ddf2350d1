"""Between projects and the numbers that a network reads and writes."""

from dataclasses import dataclass

import numpy as np

from effortdesk.arrays import Floats, Indices, Mask
from effortdesk.methods.analogy.adaptation import Adaptation
from effortdesk.methods.encoding import Design, Logs, MinMax
from effortdesk.methods.training import Training
from effortdesk.methods.usual_estimate import UsualEstimate

# Estimates stay within this many times the efforts seen, whatever the network says.
_REACH = {"plain": 10.0, "logs": 100.0}


def _part(design: Design, columns: Indices | Mask | slice) -> Design:
    return Design(design.source[columns], design.level[columns], design.fill[columns])


def _in_row_order(design: Design, values: Floats) -> Design:
    """Categories in the order of the rows, so that their codes do not decide which weights they get."""
    first_row = (values[:, design.source] == design.level).argmax(axis=0)
    return _part(design, np.lexsort((first_row, design.source)))


def _prepared(values: Floats, usual: UsualEstimate | None, logs: Logs | None) -> Floats:
    values = usual.filled(values) if usual else values
    return logs(values) if logs else values


@dataclass(frozen=True, eq=False)
class Inputs:
    """Min-max scaled inputs, as in the paper. With `logs`, of logged amounts, and centred on their means."""

    usual: UsualEstimate | None
    logs: Logs | None
    design: Design
    scale: MinMax
    centre: Floats

    @classmethod
    def learn(cls, training: Training, logged: bool) -> "Inputs":
        logs = Logs.learn(training) if logged else None
        usual = UsualEstimate.learn(training)
        values = _prepared(training.values, usual, logs)
        design = _in_row_order(Design.learn(values, training.categorical), values)
        matrix = design(values)
        scale = MinMax.learn(matrix, ~np.isnan(design.level))
        return cls(usual, logs, design, scale, scale(matrix.mean(axis=0)) * logged)

    def filled(self, values: Floats, wanted: Mask | slice = slice(None)) -> Floats:
        """The inputs, or the `wanted` ones, before they are scaled."""
        return _part(self.design, wanted)(_prepared(values, self.usual, self.logs))

    def weighed(self, values: Floats, weights: Floats) -> Floats:
        """A weighted sum of the unscaled inputs, in which most weights are 0."""
        return self.filled(values, weights != 0) @ weights[weights != 0]

    def __call__(self, values: Floats) -> Floats:
        # The network has seen nothing outside 0 to 1, so it is not asked to go far beyond.
        return np.clip(self.scale(self.filled(values)), -0.5, 1.5) - self.centre


@dataclass(frozen=True, eq=False)
class Scaling:
    """The target is (effort - offset) / span, as in the paper, or log effort less a power law in size.

    `exponents` has one for each of the network's inputs: 0, except for size.
    """

    inputs: Inputs
    exponents: Floats
    offset: float
    span: float
    low: float
    high: float

    @classmethod
    def learn(cls, training: Training, scale: str) -> "Scaling":
        inputs = Inputs.learn(training, scale == "logs")
        least, most = float(training.effort.min()), float(training.effort.max())
        exponents = np.zeros(len(inputs.design.source))
        offset, span = least, most - least or least
        if inputs.logs:
            if training.size is not None and inputs.logs.logged[training.size]:
                law = Adaptation.learn("exponent", training, None)
                exponents[inputs.design.source == training.size] = law.exponent
            offset = float(np.mean(np.log(training.effort) - inputs.weighed(training.values, exponents)))
            span = 1.0
        return cls(inputs, exponents, offset, span, least / _REACH[scale], most * _REACH[scale])

    def _base(self, values: Floats) -> Floats:
        return self.offset + self.inputs.weighed(values, self.exponents)

    def targets(self, training: Training) -> Floats:
        effort = np.log(training.effort) if self.inputs.logs else training.effort
        return (effort - self._base(training.values)) / self.span

    def efforts(self, outputs: Floats, values: Floats) -> Floats:
        effort = self._base(values) + self.span * np.nan_to_num(outputs)
        if self.inputs.logs:
            effort = np.exp(np.minimum(effort, np.log(self.high)))
        return np.clip(effort, self.low, self.high)
