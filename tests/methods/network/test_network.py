import numpy as np
import pytest

from effortdesk.methods.network import METHODS
from effortdesk.methods.network.descent import Descent
from effortdesk.methods.network.layers import Shape, forward
from effortdesk.methods.network.learning import SEARCH_STAGE, TRAINING_STAGE
from effortdesk.methods.training import Training
from effortdesk.progress import Monitor
from effortdesk.scoring.scores import log_error
from effortdesk.search.registry import OPTIMIZERS
from tests.made_up import made_up_history

DNN, HACO_BA_DNN = METHODS
TRAINING = Training.of(made_up_history(60))


def problem(hidden, networks=()):
    rng, shape = np.random.default_rng(0), Shape(4, hidden)
    return (
        shape,
        rng.uniform(-1, 1, (*networks, shape.count)) * shape.reach(),
        *np.split(rng.random((9, 5)), [4], 1),
    )


def watched(method, **given):
    steps = []
    return method.fit(TRAINING, method.settings(given), monitor=Monitor(steps.append)), steps


@pytest.mark.parametrize("hidden", [(3,), (5, 4), (50, 100, 50)])
def test_gradients_match_finite_differences(hidden):
    shape, weights, inputs, targets = problem(hidden)

    def loss(weights):
        errors = forward(shape.layers(weights), inputs)[-1] - targets
        return np.mean(errors**2) / 2 + 0.1 * np.sum(weights[: shape.connections] ** 2) / 2

    gradient, _ = Descent(shape, weights, 0.1).gradient(inputs, targets)
    for place in np.unique(np.linspace(0, shape.count - 1, 600).astype(int)):
        nudge = 1e-6 * (np.arange(shape.count) == place)
        assert gradient[place] == pytest.approx(
            (loss(weights + nudge) - loss(weights - nudge)) / 2e-6, abs=1e-7
        )


def test_steps_follow_the_textbook_adam():
    shape, weights, inputs, targets = problem((5, 4))
    descent, mean, square = Descent(shape, weights.copy(), 0.1), 0, 0
    for step in range(1, 6):
        gradient, _ = Descent(shape, weights, 0.1).gradient(inputs, targets)
        mean, square = 0.9 * mean + 0.1 * gradient, 0.999 * square + 0.001 * gradient**2
        weights -= 0.01 * mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.999**step)) + 1e-8)
        descent.step(inputs, targets, 0.01)
    assert descent.weights == pytest.approx(weights, abs=1e-6)


def test_a_population_learns_as_each_network_would_alone():
    shape, weights, inputs, targets = problem((5, 4), networks=(3,))
    rates, together = np.array([[0.001], [0.01], [0.1]]), Descent(shape, weights.copy(), 0.1)
    alone = [Descent(shape, each, 0.1) for each in weights]
    for descent, rate in zip([together, *alone] * 3, [rates, *rates] * 3, strict=True):
        descent.step(inputs, targets, rate)
    assert together.weights == pytest.approx(weights)


@pytest.mark.parametrize("method", METHODS, ids=lambda method: method.name)
def test_it_estimates_unseen_projects_near_the_noise(method):
    fitted = method.fit(Training.of(made_up_history(200)), method.settings())
    unseen = Training.of(made_up_history(500, seed=1))
    assert log_error(unseen.effort, fitted.predict(unseen.projects)) < 0.25  # The noise alone scores 0.2.


def test_as_published_it_searches_and_then_trains_the_papers_layers():
    fitted, steps = watched(HACO_BA_DNN, **HACO_BA_DNN.published)
    assert fitted.shape.widths[1:] == (50, 100, 50, 1)
    assert [step.stage for step in steps] == [SEARCH_STAGE] * 20 + [TRAINING_STAGE] * 100
    assert steps[19].best < steps[0].best
    assert steps[-1].best < steps[20].best / 2
    assert "HACO-BA" in dict(fitted.facts)["Starting weights"]


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_any_optimizer_can_train_it_alone(optimizer):
    small = {"first_layer": 4, "second_layer": 0, "third_layer": 0, "iterations": 60}
    fitted, steps = watched(DNN, training="search", optimizer=optimizer, **small)
    assert {step.stage for step in steps} == {SEARCH_STAGE}
    assert steps[-1].best < steps[0].best
    errors = np.log(fitted.predict(TRAINING.projects) / TRAINING.effort)
    assert np.mean(errors**2) == pytest.approx(steps[-1].best, rel=1e-4)
