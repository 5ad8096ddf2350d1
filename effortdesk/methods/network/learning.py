"""Trains the network: by gradient descent, by an optimizer, or by one after the other."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from effortdesk.arrays import Floats
from effortdesk.methods.contract import Fitted, Run
from effortdesk.methods.network.descent import Descent
from effortdesk.methods.network.layers import Shape, forward
from effortdesk.methods.network.scaling import Scaling
from effortdesk.methods.training import Projects, Training
from effortdesk.parameters import Settings
from effortdesk.progress import Step
from effortdesk.search.driver import Problem, minimise
from effortdesk.search.registry import OPTIMIZERS
from effortdesk.wording import counted, rounded

SEARCH_STAGE, TRAINING_STAGE = "Searching for weights", "Training"
_LOSS = "Training loss"
# A start is judged by its loss after a few steps on a few rows: a learning rate shows its worth only by use.
_TRIAL_STEPS, _TRIAL_ROWS = 4, 64
_LOG_RATES = (-4.0, -1.5)
# Networks and rows in one product: few enough to stay in the cache, and for Stop to answer between products.
_NETWORKS, _ROWS = 5, 256


@dataclass(frozen=True, eq=False)
class Network(Fitted):
    scaling: Scaling
    shape: Shape
    weights: Floats
    how: tuple[tuple[str, str], ...]

    def predict(self, projects: Projects) -> Floats:
        # In double precision, so that an estimate does not depend on which projects are asked with it.
        layers = self.shape.layers(self.weights.astype(float))
        outputs = forward(layers, self.scaling.inputs(projects.values))[-1]
        return self.scaling.efforts(outputs[:, 0], projects.values)

    @property
    def facts(self) -> tuple[tuple[str, str], ...]:
        layers = "-".join(map(str, self.shape.widths))
        return (("Layers", f"{layers}, with {counted(self.shape.count, 'weight')}"), *self.how)


class Trainer:
    """One network's training rows, in single precision, and the ways to learn from them."""

    def __init__(self, inputs: Floats, targets: Floats, settings: Settings, run: Run) -> None:
        self.inputs, self.targets = inputs.astype(np.float32), targets[:, None].astype(np.float32)
        self.settings, self.run = settings, run
        hidden = (settings[name] for name in ("first_layer", "second_layer", "third_layer"))
        self.shape = Shape(inputs.shape[1], [width for width in hidden if width])
        self.reach = self.shape.reach()
        # A fixed penalty counts for less as the projects grow in number.
        self.decay = settings["penalty"] / len(inputs)

    def weights(self, points: Floats) -> Floats:
        """Weights from points between -1 and 1. Where a point has no biases, they are 0."""
        weights = np.zeros((*points.shape[:-1], self.shape.count), np.float32)
        weights[..., : points.shape[-1]] = points
        return np.multiply(weights, self.reach, out=weights)

    def losses(self, weights: Floats, inputs: Floats, targets: Floats) -> Floats:
        """The mean squared error of each of m networks, without the penalty."""
        layers, total = self.shape.layers(weights), np.zeros(len(weights))
        for start in range(0, len(inputs), _ROWS):
            self.run.monitor.check()
            errors = forward(layers, inputs[start : start + _ROWS])[-1] - targets[start : start + _ROWS]
            total += np.square(errors).sum(axis=(1, 2))
        return total / len(inputs)

    def _search(self, count: int, score: Callable[[Floats], Floats]) -> Floats:
        def fitness(points: Floats) -> Floats:
            return np.concatenate(
                [score(points[n : n + _NETWORKS]) for n in range(0, len(points), _NETWORKS)]
            )

        problem = Problem(fitness, -np.ones(count), np.ones(count), SEARCH_STAGE, _LOSS)
        return minimise(problem, self.settings, self.run.rng, self.run.monitor).point

    def searched_weights(self) -> Floats:
        """Training by the optimizer alone."""
        point = self._search(
            self.shape.count, lambda points: self.losses(self.weights(points), self.inputs, self.targets)
        )
        return self.weights(point)

    def searched_start(self) -> tuple[Floats, float]:
        """Starting weights with zero biases, and a learning rate: a point's last coordinate."""
        rows = self.run.rng.permutation(len(self.inputs))[:_TRIAL_ROWS]
        inputs, targets = self.inputs[rows], self.targets[rows]

        def rates(points: Floats) -> Floats:
            return (10 ** np.interp(points[..., -1:], (-1, 1), _LOG_RATES)).astype(np.float32)

        def trial(points: Floats) -> Floats:
            descent = Descent(self.shape, self.weights(points[:, :-1]), self.decay)
            for _ in range(_TRIAL_STEPS):
                self.run.monitor.check()
                descent.step(inputs, targets, rates(points))
            return self.losses(descent.weights, inputs, targets)

        point = self._search(self.shape.connections + 1, trial)
        return self.weights(point[:-1]), float(rates(point)[0])

    def descend(self, weights: Floats, rate: float) -> None:
        """Train `weights` in place, on shuffled batches. The rate falls toward 0, so that they settle."""
        descent, monitor = Descent(self.shape, weights, self.decay), self.run.monitor
        count, epochs = len(self.inputs), self.settings["epochs"]
        # Batches of equal size, because a last one of a project or two would jolt the weights.
        edges = np.linspace(0, count, -(-count // self.settings["batch"]) + 1).astype(int).tolist()
        for epoch in range(epochs):
            order = self.run.rng.permutation(count)
            inputs, targets, total = self.inputs[order], self.targets[order], 0.0
            for start, end in pairwise(edges):
                monitor.check()
                errors = descent.step(inputs[start:end], targets[start:end], rate * (1 - epoch / epochs))
                total += float(np.vdot(errors, errors))
            monitor.step(Step(TRAINING_STAGE, epoch + 1, epochs, total / count, score=_LOSS))


def learn(training: Training, settings: Settings, run: Run) -> Network:
    scaling = Scaling.learn(training, settings["scale"])
    run.monitor.check()
    trainer = Trainer(scaling.inputs(training.values), scaling.targets(training), settings, run)
    optimizer = OPTIMIZERS[settings["optimizer"]].label
    if settings["training"] == "search":
        return Network(scaling, trainer.shape, trainer.searched_weights(), (("Weights found by", optimizer),))
    if settings["training"] == "both":
        (weights, rate), start = trainer.searched_start(), f"Found by {optimizer}"
    else:
        weights = trainer.weights(run.rng.uniform(-1, 1, trainer.shape.connections))
        rate, start = settings["learning_rate"], "Random"
    trainer.descend(weights, rate)
    how = ("Starting weights", start), ("Learning rate", rounded(rate)), ("Epochs", str(settings["epochs"]))
    return Network(scaling, trainer.shape, weights, how)
