"""The distribution of each of several projects' efforts."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from statistics import NormalDist

import numpy as np

from effortdesk.arrays import Floats
from effortdesk.errors import EffortDeskError

_NORMAL = NormalDist()
NORMAL_SCORES = np.linspace(-4.0, 4.0, 161)
LEVELS = np.array([_NORMAL.cdf(score) for score in NORMAL_SCORES])
# Heavy tails on the log scale have no finite mean, so sums count no outcome beyond the 1st and 99th centiles.
_SUM_LIMIT = _NORMAL.inv_cdf(0.99)
_LARGEST_LOG_RATIO = 30.0


def student_shape(degrees: float) -> Floats:
    """The shape of Student's t."""
    from scipy.special import stdtrit  # SciPy takes a quarter of a second to import

    return stdtrit(degrees, LEVELS)


def _score(level: object) -> float:
    if not isinstance(level, Real) or not 0 < float(level) < 1:
        raise EffortDeskError(f'A confidence level is a number between 0 and 1, such as 0.8, not "{level}".')
    return _NORMAL.inv_cdf(float(level))


@dataclass(frozen=True, eq=False)
class Distribution:
    """effort = median * exp(scale * error), with a `median` and a `scale` for each of n projects.

    `shape` holds the error's quantiles at `LEVELS`: rising, and 0 in the middle.
    """

    median: Floats
    scale: Floats
    shape: Floats

    def at_scores(self, scores: Floats) -> Floats:
        """Efforts (n, m) at standard normal scores, (m,) or (n, m). Random scores give random efforts."""
        ratios = self.scale[:, None] * np.interp(scores, NORMAL_SCORES, self.shape)
        return self.median[:, None] * np.exp(np.clip(ratios, -_LARGEST_LOG_RATIO, _LARGEST_LOG_RATIO))

    def for_sums(self, scores: Floats) -> Floats:
        """As `at_scores`, with the tails held where they are held for `mean`."""
        return self.at_scores(np.clip(scores, -_SUM_LIMIT, _SUM_LIMIT))

    def quantiles(self, levels: Sequence[float] | Floats) -> Floats:
        """Efforts, shape (n, len(levels))."""
        wanted = list(levels) if np.iterable(levels) else [levels]
        return self.at_scores(np.array([*map(_score, wanted)]))

    def chance_within(self, efforts: Floats) -> Floats:
        """For each project, the chance that it takes no more than its entry in `efforts`."""
        errors = np.log(np.maximum(efforts, np.finfo(float).tiny) / self.median) / self.scale
        return np.interp(errors, self.shape, LEVELS)

    @property
    def mean(self) -> Floats:
        return np.average(self.for_sums(NORMAL_SCORES), axis=1, weights=np.exp(-(NORMAL_SCORES**2) / 2))
