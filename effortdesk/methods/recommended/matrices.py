"""The dense computations on which the fit spends its time."""

import numpy as np

from effortdesk.arrays import Floats

_SMALL = 40
_BLOCK = 400


def blocks(count: int) -> list[slice]:
    """Runs of rows that are each little work, so that Stop is heard and memory stays small."""
    return [slice(start, start + _BLOCK) for start in range(0, count, _BLOCK)]


def inverse_factor(matrix: Floats) -> Floats:
    """Overwrites `matrix` with the inverse W of its Cholesky factor, so that W.T @ W is its inverse.

    NumPy cannot solve triangular systems and SciPy is slow to import, so this halves the matrix and
    multiplies.
    """
    if len(matrix) <= _SMALL:
        matrix[:] = np.linalg.inv(np.linalg.cholesky(matrix))
        return matrix
    half = len(matrix) // 2
    first = inverse_factor(matrix[:half, :half])
    across = matrix[half:, :half] @ first.T
    matrix[half:, half:] -= across @ across.T
    second = inverse_factor(matrix[half:, half:])
    matrix[half:, :half] = second @ (across @ -first)
    matrix[:half, half:] = 0
    return matrix


def matern(left: Floats, right: Floats, left_apart: Floats, right_apart: Floats) -> tuple[Floats, Floats]:
    """The Matérn 3/2 kernel between two sets of points, and -2/3 of its slope in the squared distance.

    Each point also lies a squared distance `apart` from all others, in a direction of its own.
    """
    # Two more columns let one product give all three terms of the squared distance.
    left = np.column_stack([-2 * left, (left**2).sum(axis=1) + left_apart, np.ones(len(left))])
    right = np.column_stack([right, np.ones(len(right)), (right**2).sum(axis=1) + right_apart])
    distance = 3 * left @ right.T
    np.sqrt(np.maximum(distance, 0, out=distance), out=distance)
    decay = -distance
    np.exp(decay, out=decay)
    distance += 1
    distance *= decay
    return distance, decay
