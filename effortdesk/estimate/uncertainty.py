"""Carries uncertain inputs, and an unsettled scope, into an estimate."""

from statistics import NormalDist

import numpy as np

from effortdesk.arrays import Floats
from effortdesk.estimate.project import NewProject, Span
from effortdesk.estimate.stages import STAGES
from effortdesk.estimate.variants import Variants
from effortdesk.methods.training import Projects, Training
from effortdesk.scoring.distribution import LEVELS, NORMAL_SCORES, Distribution

_DRAWS = 48
_NORMAL = NormalDist()
_SCORES = np.array([_NORMAL.inv_cdf((n + 0.5) / _DRAWS) for n in range(_DRAWS)])
_SCORES /= _SCORES.std()
_SPAN_SCORE = _NORMAL.inv_cdf(0.9)
_STAGE_SCORE = _NORMAL.inv_cdf(0.975)


def draw_inputs(project: NewProject, likely: Projects, training: Training, variants: Variants) -> Projects:
    """Equally likely versions of the project: a fixed Latin hypercube, or `likely` if all is sure."""
    rng = np.random.default_rng(0)
    spans = {training.names.index(name): span for name, span in project.spans.items()}
    spanned = np.isin(np.arange(len(training.columns)), list(spans))
    drawn = likely
    scores: dict[int, Floats] = {}
    for column in sorted(spans):
        # Measures of the same thing turn out high or low together.
        twin = next((other for other in variants.companions(column) if other in scores), None)
        scores[column] = rng.permutation(_SCORES) if twin is None else scores[twin]
        values = _span_values(spans[column], scores[column])
        drawn = variants.moved(drawn, column, values, hold=spanned if twin is None else np.ones_like(spanned))
    if sized_stage(project, likely, training):
        assert training.size is not None
        sizes = drawn.values[:, training.size] * np.exp(stage_spread(project) * rng.permutation(_SCORES))
        drawn = variants.moved(drawn, training.size, sizes)
    return drawn


def stage_spread(project: NewProject) -> float:
    """The standard deviation of the log of final size over guessed size."""
    stage = STAGES.get(project.stage or "")
    return float(np.log(stage.high / stage.low) / (2 * _STAGE_SCORE)) if stage else 0.0


def sized_stage(project: NewProject, likely: Projects, training: Training) -> bool:
    """Whether an early stage has a known size to act on."""
    return project.stage is not None and training.size is not None and likely.values[0, training.size] > 0


def _span_values(span: Span, scores: Floats) -> Floats:
    """A split normal through the three points: on logs for a positive amount, and never below a low of 0."""
    low, likely, high = np.log(span) if span[0] > 0 else span
    values = likely + scores / _SPAN_SCORE * np.where(scores < 0, likely - low, high - likely)
    if span[0] > 0:
        return np.exp(values)
    return np.maximum(values, 0) if span[0] == 0 else values


def mixture(parts: Distribution, median: float) -> Distribution:
    """One project that is equally likely to be any of `parts`, centred on `median`."""
    if len(parts.median) == 1:
        return parts
    logs = np.log(parts.at_scores(NORMAL_SCORES))
    grid = np.sort(logs, axis=None)[:: len(logs) // 8]
    chance = np.mean([np.interp(grid, row, LEVELS) for row in logs], axis=0)
    shape = np.interp(LEVELS, chance, grid)
    return Distribution(np.array([median]), np.ones(1), shape - shape[len(shape) // 2])


def spread_by(distribution: Distribution, spread: float) -> Distribution:
    """One project's distribution with an independent log-normal factor."""
    medians = distribution.median * np.exp(spread * _SCORES)
    parts = Distribution(medians, np.repeat(distribution.scale, _DRAWS), distribution.shape)
    return mixture(parts, float(distribution.median[0]))
