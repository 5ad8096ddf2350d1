"""Gradient descent with Adam (Kingma and Ba, 2015), for one network or a population of them."""

import numpy as np

from effortdesk.arrays import Floats
from effortdesk.methods.network.layers import Shape, backward

_MOMENTUM, _MEMORY, _EPSILON = 0.9, 0.999, 1e-8
# A dead unit's gradient is 0, so its averages would decay into subnormal numbers, which are very slow.
_FLOOR = 1e-14


class Descent:
    """Moves `weights` in place, down (mean squared error + `decay` x the squared connections) / 2."""

    def __init__(self, shape: Shape, weights: Floats, decay: float) -> None:
        self.weights = weights
        self.layers = shape.layers(weights)
        self._slope, self._mean, self._square, self._spare = np.zeros((4, *weights.shape), weights.dtype)
        self._slopes = shape.layers(self._slope)
        self._decay = (decay * (np.arange(shape.count) < shape.connections)).astype(weights.dtype)
        self._decays = decay > 0
        self._steps = 0

    def gradient(self, inputs: Floats, targets: Floats) -> tuple[Floats, Floats]:
        """The gradient, which the next call overwrites, and the errors."""
        errors = backward(self.layers, inputs, targets, self._slopes)
        if self._decays:
            self._slope += np.multiply(self.weights, self._decay, out=self._spare)
        return self._slope, errors

    def step(self, inputs: Floats, targets: Floats, rate: float | Floats) -> Floats:
        """Learn from one batch, and return its errors from before. A population has a rate each, (m, 1)."""
        slope, errors = self.gradient(inputs, targets)
        mean, square, spare = self._mean, self._square, self._spare
        slope += _FLOOR
        # The averages are kept as plain decaying sums, and their factors applied once, as scalars.
        mean *= _MOMENTUM
        mean += slope
        square *= _MEMORY
        square += np.square(slope, out=spare)
        self._steps += 1
        mean_factor = (1 - _MOMENTUM) / (1 - _MOMENTUM**self._steps)
        root_factor = ((1 - _MEMORY) / (1 - _MEMORY**self._steps)) ** 0.5
        np.sqrt(square, out=spare)
        spare += _EPSILON / root_factor
        np.divide(mean, spare, out=spare)
        spare *= rate * (mean_factor / root_factor)
        self.weights -= spare
        return errors
