"""From the efforts of the k nearest projects to one estimate."""

from collections.abc import Callable

import numpy as np

from effortdesk.arrays import Floats

SOLUTIONS = {
    "closest": "Closest analogue",
    "mean": "Mean",
    "median": "Median",
    "geometric-mean": "Geometric mean",
    "inverse-rank": "Weighted by inverse rank",
    "similarity-weighted": "Weighted by similarity",
}


def solve(solution: str, efforts: Floats, similarity: Callable[[], Floats]) -> Floats:
    """Efforts are (k, ...), nearest first. Only one solution asks for their similarity."""
    k = len(efforts)
    match solution:
        case "closest":
            return efforts[0]
        case "mean":
            return efforts.sum(axis=0) / k
        case "median":
            return np.median(efforts, axis=0)
        case "geometric-mean":
            return np.exp(np.log(efforts).sum(axis=0) / k)
        case "inverse-rank":
            return np.average(efforts, axis=0, weights=np.arange(k, 0, -1))
        case _:
            return np.average(efforts, axis=0, weights=similarity())
