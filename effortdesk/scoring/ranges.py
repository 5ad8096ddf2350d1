"""A range from held-out errors, and the scores of a range."""

from statistics import NormalDist

import numpy as np

from effortdesk.arrays import Floats
from effortdesk.scoring.distribution import NORMAL_SCORES, student_shape

# Before any evidence, log errors are taken to spread as they do for good methods on published histories.
# That counts as one project, so a few lucky errors cannot give a narrow range.
_PRIOR_SPREAD = 0.6
_PRIOR_COUNT = 1
# With this many errors, their own quantiles count as much as Student's t.
_EVEN_COUNT = 30
# The side away from a bias keeps at least this share of its width.
_LEAST_SIDE = 0.2
_QUARTILE = NormalDist().inv_cdf(0.75)


def error_shape(errors: Floats) -> Floats:
    """The quantiles at `LEVELS` of the next project's log(actual / estimate), given those of past projects.

    Few errors give Student's predictive distribution; many give their own quantiles, skew and tails included.
    The middle stays at 0, so that the estimate is the 50% point. A bias widens the side that it points to,
    fully from the quartile outward.
    """
    count = len(errors)
    centre = float(np.median(errors))
    degrees = count - 1 + _PRIOR_COUNT
    # The mean absolute deviation, scaled to a normal's, is less moved by one wild error than the variance is.
    squares = np.pi / 2 * np.abs(errors - centre).sum() ** 2 / max(count - 1, 1)
    spread = np.sqrt((squares + _PRIOR_COUNT * _PRIOR_SPREAD**2) / degrees * (1 + 1 / count))
    student = spread * student_shape(degrees)

    # The next error falls below the i-th of n with chance i / (n + 1). Beyond the ends, t's tails go on.
    normal = NormalDist()
    scores = [normal.inv_cdf(place / (count + 1)) for place in range(1, count + 1)]
    known = np.interp(scores, NORMAL_SCORES, student)
    own = np.interp(student, known, np.sort(errors) - centre) + student - np.clip(student, *known[[0, -1]])
    own -= own[len(own) // 2]
    centred = student + (own - student) * count / (count + _EVEN_COUNT)

    toward = NORMAL_SCORES * centre > 0
    widened = np.abs(centred) + abs(centre) * np.minimum(np.abs(NORMAL_SCORES) / _QUARTILE, 1)
    narrowed = np.maximum(np.abs(centred) - abs(centre), _LEAST_SIDE * np.abs(centred))
    return np.sign(NORMAL_SCORES) * np.where(toward, widened, narrowed)


def coverage(actual: Floats, low: Floats, high: Floats) -> float:
    return float(np.mean((low <= actual) & (actual <= high)))


def interval_score(actual: Floats, low: Floats, high: Floats, level: float) -> float:
    """Gneiting and Raftery's score on logs: the width, plus a penalty for each miss. Lower is better."""
    missed = np.maximum(np.log(low / actual), 0) + np.maximum(np.log(actual / high), 0)
    return float(np.mean(np.log(high / low) + 2 / (1 - level) * missed))
