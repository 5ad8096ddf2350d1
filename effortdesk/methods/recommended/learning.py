"""Fits one regression, at a cost that grows in step with the number of projects."""

from collections.abc import Callable

import numpy as np

from effortdesk.arrays import Floats, Indices
from effortdesk.methods.recommended.gaps import Gaps
from effortdesk.methods.recommended.inputs import Encoder
from effortdesk.methods.recommended.matrices import blocks, inverse_factor
from effortdesk.methods.recommended.regression import Forecast, Local, Regression
from effortdesk.methods.recommended.terms import Prior, Rows, Terms, Variances
from effortdesk.methods.recommended.tuning import steps_for, tune
from effortdesk.methods.training import Projects, Training
from effortdesk.progress import Monitor, Step

# Up to this many projects the process is exact. Beyond it, this many set the variances and carry the local
# term (the FITC approximation), and every project still counts in the coefficients.
LANDMARKS = 500
_PROJECTS_FOR_GAPS = 2000
_SWEEPS = 4
_JITTER = 1e-6
_SMALL_BIAS = 0.3
# Gaps are tried at the values of this many projects. In a longer history all its values are about as sure.
_UNUSUAL, _SHORT_HISTORY = 24, 200


def regress(training: Training, lots: Indices, prior: Prior, stage: str, monitor: Monitor) -> Regression:
    """Where it samples, it takes the projects with the lowest `lots`."""
    count = len(training)
    encoder = Encoder.learn(training, from_scratch=prior.from_scratch)
    monitor.check()
    scores = encoder(training.projects.take(_sample(lots, _PROJECTS_FOR_GAPS))).scores
    terms = Terms.of(prior, encoder, Gaps.learn(scores, encoder.measure, monitor), len(training.columns))

    def rows_of(projects: Projects) -> Rows:
        encoded = encoder(projects, past=True)
        return terms.rows(encoded, terms.gaps.fill(encoded.scores, terms.slopes, monitor))

    chosen = _sample(lots, LANDMARKS)
    sample, log_effort = rows_of(training.projects.take(chosen)), np.log(training.effort)
    centre = float(np.median(log_effort[chosen] - sample.expected))
    if not prior.from_scratch:
        # A small bias in the team's estimates has to be shown by evidence. A large one is another unit.
        centre *= centre**2 / (centre**2 + _SMALL_BIAS**2)
    least = np.inf

    def watch(step: int, misfit: float, variances: Variances, coefficients: Floats) -> None:
        nonlocal least
        least = min(least, misfit)
        weights = relative(terms.effects(sample, variances, coefficients))
        named = dict(zip(training.names, weights.tolist(), strict=True)) if prior.from_scratch else None
        monitor.step(Step(stage, step, steps_for(len(chosen)), least, score="Misfit", weights=named))

    variances, noise, fitted = tune(terms, sample, log_effort[chosen] - sample.expected - centre, watch)
    units = np.sqrt(terms.owner @ variances.weights)
    local = Local(variances, units, sample.place * units, sample.log_size)
    pieces = _Pieces(terms, local, count)
    for block in blocks(count):
        monitor.check()
        pieces.add(block, rows_of(training.projects.take(block)))
    targets = log_effort - pieces.expected - centre
    noises = 1.5 * variances.noise.typical(pieces.size_score)
    noises[chosen] = noise
    for sweep in range(_SWEEPS if count > LANDMARKS else 1, 0, -1):
        weights, root, errors, doubt = pieces.solve(targets, noises, monitor.check)
        if sweep > 1:
            noises = variances.noise.weigh(errors, doubt, pieces.size_score).variance

    shift, shape = variances.noise.shape(errors, doubt, pieces.size_score, fitted)
    held_out = Forecast(
        log_effort - errors + shift, variances.noise.scale(doubt, pieces.size_score), pieces.unknown
    )
    coefficients = weights @ pieces.whiten
    monitor.check()
    effects = terms.effects(sample, variances, coefficients)
    unusual = np.nan_to_num(scores[np.argsort(-doubt)[: _UNUSUAL if count <= _SHORT_HISTORY else 0]])
    return Regression(
        terms, local, centre + shift, coefficients, pieces.covariance(root), held_out, shape, effects, unusual
    )


def relative(effects: Floats) -> Floats:
    """Effects as shares of the greatest."""
    return effects / (effects.max(initial=0) or 1)


class _Pieces:
    """Every project's features, scaled so that each coefficient has a standard normal prior."""

    def __init__(self, terms: Terms, local: Local, count: int) -> None:
        self.local, self.lines = local, len(terms.group)
        marks = len(local.place)
        kernel = local.kernel(local.mutual_likeness(), local.log_size)
        kernel[np.diag_indices(marks)] *= 1 + _JITTER
        self.whiten = np.diag(np.sqrt(np.append(local.variances.lines[terms.group], np.zeros(marks))))
        self.whiten[self.lines :, self.lines :] = np.sqrt(local.variances.local) * inverse_factor(kernel)
        self.features = np.empty((count, self.lines + marks))
        self.expected, self.size_score, self.unknown, self.missed = np.empty((4, count))

    def add(self, block: slice, rows: Rows) -> None:
        local = self.local
        features = np.hstack([rows.lines, local.kernel(local.likeness(rows), rows.log_size)]) @ self.whiten.T
        self.features[block] = features
        self.expected[block], self.size_score[block] = rows.expected, rows.size_score
        self.unknown[block] = rows.unknown(local.variances)
        carried = (features[:, self.lines :] ** 2).sum(axis=1)
        self.missed[block] = np.maximum(local.variance(rows.log_size) - carried, 0)

    def solve(
        self, targets: Floats, noise: Floats, check: Callable[[], None]
    ) -> tuple[Floats, Floats, Floats, Floats]:
        """The posterior's mean and the root of its covariance, and each row's held-out error and doubt."""
        total = noise + self.unknown + self.missed
        precision = np.eye(len(self.whiten))
        for block in blocks(len(targets)):
            check()
            scaled = self.features[block] / np.sqrt(total[block, None])
            precision += scaled.T @ scaled
        check()
        root = inverse_factor(precision)
        weights = root @ (targets / total @ self.features) @ root
        kept = np.empty(len(targets))
        for block in blocks(len(targets)):
            check()
            kept[block] = 1 - ((self.features[block] @ root.T) ** 2).sum(axis=1) / total[block]
        kept = np.maximum(kept, 1e-9)
        return weights, root, (targets - self.features @ weights) / kept, np.maximum(total / kept - noise, 0)

    def covariance(self, root: Floats) -> Floats:
        """The posterior's, less the part of the local term's prior that the landmarks carry."""
        posterior, carried = root @ self.whiten, self.whiten[self.lines :]
        return posterior.T @ posterior - carried.T @ carried


def draw_lots(training: Training) -> Indices:
    """A random rank for each project that needs no seed, and ignores units and how the sheet is sorted."""
    largest = np.fmax.reduce(np.abs(training.values), axis=0)
    inputs = np.nansum(training.values / np.where(largest > 0, largest, 1), axis=1).round(9)
    lots = np.empty(len(training), dtype=np.intp)
    order = np.lexsort((training.effort, training.projects.when, inputs))
    lots[order] = np.random.default_rng(0).permutation(len(training))
    return lots


def _sample(lots: Indices, most: int) -> Indices:
    return np.sort(np.argsort(lots)[:most])
