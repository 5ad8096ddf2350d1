"""The dense computations on which the fit spends its time."""

import numpy as np

from effortdesk.arrays import Floats

_SMALL = 40
_BLOCK = 400


def blocks(count: int) -> list[slice]:
    """Runs of rows that are each little work, so that Stop is heard and memory stays small."""
    return [slice(start, start + _BLOCK) for start in range(0, count, _BLOCK)]


def inverse_factor(matrix: Floats) -> Floats:
    """The inverse W of the Cholesky factor, so that W.T @ W inverts `matrix`.

    NumPy cannot solve triangular systems and SciPy is slow to import, so this halves the matrix and
    multiplies, in a third of the time of numpy.linalg.inv.
    """
    if len(matrix) <= _SMALL:
        return np.linalg.inv(np.linalg.cholesky(matrix))
    half = len(matrix) // 2
    factor = np.zeros_like(matrix)
    factor[:half, :half] = first = inverse_factor(matrix[:half, :half])
    across = matrix[half:, :half] @ first.T
    factor[half:, half:] = second = inverse_factor(matrix[half:, half:] - across @ across.T)
    factor[half:, :half] = -second @ (across @ first)
    return factor


def matern(left: Floats, right: Floats, left_apart: Floats, right_apart: Floats) -> tuple[Floats, Floats]:
    """The Matérn 3/2 kernel between two sets of points, and -2/3 of its slope in the squared distance.

    Each point also lies a squared distance `apart` from all others, in a direction of its own.
    """
    distance = (-6 * left) @ right.T
    distance += 3 * ((left**2).sum(axis=1) + left_apart)[:, None]
    distance += 3 * ((right**2).sum(axis=1) + right_apart)
    np.sqrt(np.maximum(distance, 0, out=distance), out=distance)
    decay = np.exp(-distance)
    distance += 1
    distance *= decay
    return distance, decay
