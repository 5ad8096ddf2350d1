"""Finds the most probable variances, and how far to trust each project's effort."""

from collections.abc import Callable

import numpy as np

from effortdesk.arrays import Floats
from effortdesk.methods.recommended.matrices import inverse_factor, matern
from effortdesk.methods.recommended.terms import LOCAL_EXPONENT, Rows, Terms, Variances

# Adam's step, its two memories, and a floor that keeps a flat direction from being followed at full speed.
_STEP, _MOMENTUM, _MEMORY, _FLOOR = 0.45, 0.5, 0.9, 0.3
_LARGEST_SETTING = 12.0

# Called with the step's number, the misfit, the variances and the lines' coefficients.
Watch = Callable[[int, float, Variances, Floats], None]


def steps_for(count: int) -> int:
    """Few projects give a faint gradient, which takes more steps to follow, and each costs little."""
    return 40 if count < 250 else 24


def tune(terms: Terms, rows: Rows, targets: Floats, watch: Watch) -> tuple[Variances, Floats, float]:
    """The variances' posterior mode, each row's noise, and the mode's squared distance from the prior's.

    `targets` are the log efforts less what the prior expects.
    """
    mean, root = terms.belief(float(targets.var()))
    # The search runs on standard scores of the prior, where every direction has much the same scale.
    point, momentum, energy = np.zeros((3, root.shape[1]))
    noise = np.full(len(targets), 1.5 * terms.prior.noise)
    stretch = 1 + LOCAL_EXPONENT * np.outer(rows.log_size, rows.log_size)
    steps = steps_for(len(targets))
    for step in range(1, steps + 1):
        variances = terms.variances(np.clip(mean + root @ point, -2 * _LARGEST_SETTING, _LARGEST_SETTING))
        gradient, noise, likelihood, coefficients = _assess(terms, rows, targets, variances, noise, stretch)
        watch(step, float(np.exp((point @ point / 2 - likelihood) / len(targets))), variances, coefficients)
        gradient = gradient @ root - point
        momentum += (1 - _MOMENTUM) * (gradient - momentum)
        energy += (1 - _MEMORY) * (gradient**2 - energy)
        pace = _STEP * (1 - 0.8 * step / steps)
        point += pace * momentum / (np.sqrt(energy / (1 - _MEMORY**step)) + _FLOOR)
    return variances, noise, float(point @ point)


def _assess(
    terms: Terms, rows: Rows, targets: Floats, variances: Variances, noise: Floats, stretch: Floats
) -> tuple[Floats, Floats, float, Floats]:
    """The evidence's gradient by the settings, new noises, the leave-one-out likelihood and the coefficients.

    The gradient and the leave-one-out errors are equations 5.9 and 5.12 of Rasmussen and Williams (2006).
    """
    inputs = len(variances.weights)
    line_variances, weights = variances.lines[terms.group], terms.owner @ variances.weights
    place, apart = rows.place * np.sqrt(weights), rows.apart @ variances.weights
    local, decay = matern(place, place, apart, apart)
    np.fill_diagonal(local, 1)
    np.fill_diagonal(decay, 0)
    local *= stretch
    scaled = rows.lines * np.sqrt(line_variances)
    # Fresh memory costs as much as the arithmetic here, so the square matrices are reused.
    local *= variances.local
    covariance = scaled @ scaled.T.copy()
    covariance += local
    covariance[np.diag_indices_from(local)] += noise + rows.unknown(variances)
    factor = inverse_factor(covariance)
    precision = factor.T @ factor
    pull = precision @ targets
    doubt = np.maximum(1 / precision.diagonal() - noise, 0)
    weighing = variances.noise.weigh(pull / precision.diagonal(), doubt, rows.size_score)

    slack = np.outer(pull, pull, out=factor)
    slack -= precision
    by_line = (slack @ scaled * scaled).sum(axis=0) @ np.eye(len(variances.lines))[terms.group]
    by_line[:inputs] += slack.diagonal() @ rows.loose * variances.lines[:inputs]
    decay *= stretch
    decay *= slack
    sums = decay.sum(axis=1)
    by_weight = (sums @ place**2 - (decay @ place * place).sum(axis=0)) @ terms.owner
    by_weight += sums @ rows.apart * variances.weights
    by_local = np.append(-1.5 * variances.local * by_weight, np.vdot(slack, local) / 2)
    gradient = np.concatenate([by_line / 2, by_local, weighing.gradient])
    # Half a step, because the projects' noises all move at once.
    noise = np.sqrt(noise * weighing.variance)
    return gradient, noise, weighing.likelihood, pull @ rows.lines * line_variances
