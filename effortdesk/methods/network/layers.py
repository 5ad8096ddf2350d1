"""A stack of fully connected layers, with all its weights in one vector.

Weights have shape (..., count): a leading axis holds a population, which batched matrix products run at once.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from effortdesk.arrays import Floats

Layers = list[tuple[Floats, Floats]]


class Shape:
    """Rectified linear hidden layers and one linear output. The vector has matrices, then biases."""

    def __init__(self, inputs: int, hidden: Sequence[int]) -> None:
        self.widths = (inputs, *hidden, 1)
        self.connections = sum(a * b for a, b in pairwise(self.widths))
        self.count = self.connections + sum(self.widths[1:])

    def layers(self, weights: Floats) -> Layers:
        """Views of each layer's matrix (..., in, out) and biases (..., 1, out)."""
        layers, batch, start, bias = [], weights.shape[:-1], 0, self.connections
        for a, b in pairwise(self.widths):
            matrix = weights[..., start : start + a * b].reshape(*batch, a, b)
            layers.append((matrix, weights[..., None, bias : bias + b]))
            start, bias = start + a * b, bias + b
        return layers

    def reach(self) -> Floats:
        """How far from 0 each weight may start, by Glorot and Bengio's uniform rule."""
        reach = np.empty(self.count, np.float32)
        for matrix, biases in self.layers(reach):
            matrix[:] = biases[:] = np.sqrt(6 / sum(matrix.shape))
        return reach


def forward(layers: Layers, inputs: Floats) -> list[Floats]:
    """The inputs (n, d), then each layer's outputs. The last has shape (..., n, 1)."""
    signals = [inputs]
    for n, (matrix, biases) in enumerate(layers, 1):
        signal = signals[-1] @ matrix
        signal += biases
        signals.append(signal if n == len(layers) else np.maximum(signal, 0, out=signal))
    return signals


def backward(layers: Layers, inputs: Floats, targets: Floats, slopes: Layers) -> Floats:
    """Fill `slopes` with the gradient of half the mean squared error. Returns the errors, (..., n, 1)."""
    *signals, outputs = forward(layers, inputs)
    errors = outputs - targets
    blame = errors / len(inputs)
    ones = np.ones((1, len(inputs)), inputs.dtype)
    for n in reversed(range(len(layers))):
        np.matmul(signals[n].mT, blame, out=slopes[n][0])
        np.matmul(ones, blame, out=slopes[n][1])
        if n:
            blame = blame @ layers[n][0].mT
            blame *= signals[n] > 0
    return errors
