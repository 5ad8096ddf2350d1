"""A fitted Gaussian process regression of log effort, and its forecasts."""

from dataclasses import dataclass

import numpy as np

from effortdesk.arrays import Floats, Mask
from effortdesk.methods.recommended.inputs import Encoded
from effortdesk.methods.recommended.matrices import blocks, matern
from effortdesk.methods.recommended.terms import LOCAL_EXPONENT, Rows, Terms, Variances
from effortdesk.methods.training import Projects


@dataclass(frozen=True, eq=False)
class Forecast:
    """Log efforts with the `scale` of their errors. `unknown` is the variance due to unknown inputs."""

    log_effort: Floats
    scale: Floats
    unknown: Floats

    def take(self, rows: Mask) -> "Forecast":
        return Forecast(self.log_effort[rows], self.scale[rows], self.unknown[rows])


@dataclass(frozen=True, eq=False)
class Local:
    """The local term's kernel, between any projects and the landmarks."""

    variances: Variances
    units: Floats
    place: Floats
    log_size: Floats

    def likeness(self, rows: Rows) -> Floats:
        apart = rows.apart @ self.variances.weights
        return matern(rows.place * self.units, self.place, apart, np.zeros(len(self.place)))[0]

    def mutual_likeness(self) -> Floats:
        return matern(self.place, self.place, *np.zeros((2, len(self.place))))[0]

    def kernel(self, likeness: Floats, log_size: Floats) -> Floats:
        return likeness * (1 + LOCAL_EXPONENT * np.outer(log_size, self.log_size))

    def variance(self, log_size: Floats) -> Floats:
        return self.variances.local * (1 + LOCAL_EXPONENT * log_size**2)


@dataclass(frozen=True, eq=False)
class Regression:
    """`coefficients` weigh the lines and then the landmarks. `covariance` turns the same into a variance.

    `held_out` is the forecast of each training project from the others, under the same variances.
    `effects` is each input's standard effect on log effort. `unusual` (k, p) holds the scores of the
    past projects that the model is least sure of.
    """

    terms: Terms
    local: Local
    centre: float
    coefficients: Floats
    covariance: Floats
    held_out: Forecast
    shape: Floats
    effects: Floats
    unusual: Floats

    def forecast(self, projects: Projects) -> Forecast:
        parts = [self._forecast(projects.take(block)) for block in blocks(max(len(projects), 1))]
        return Forecast(*np.concatenate(parts, axis=1))

    def _forecast(self, projects: Projects) -> tuple[Floats, Floats, Floats]:
        terms, slopes = self.terms, self.slopes
        encoded = terms.encoder(projects)
        filled = terms.gaps.fill(encoded.scores, slopes)
        rows = terms.rows(encoded, filled)
        likeness = self.local.likeness(rows)
        features = np.hstack([rows.lines, self.local.kernel(likeness, rows.log_size)])
        log_effort = self.centre + rows.expected + features @ self.coefficients

        # Each project has one size exponent for the small end and one for the large. Both are held in limits.
        exponent = filled.gain @ slopes / terms.encoder.unit[0] + likeness @ self._exponent_shifts
        usual = filled.guess[:, 0] * terms.loadings[0, 0]
        along, bent = rows.log_size - usual, np.hypot(1, rows.log_size) - np.hypot(1, usual)
        for end in (-1, 1):
            at_end = exponent + end * self.coefficients[terms.loadings.shape[1]]
            log_effort += (np.clip(at_end, *terms.prior.exponent_limits) - at_end) * (along + end * bent) / 2
        return log_effort, self._scale(rows, features, projects.when), rows.unknown(self.local.variances)

    def _scale(self, rows: Rows, features: Floats, when: Floats) -> Floats:
        variances, dates = self.local.variances, self.terms.encoder.dates
        doubt = self.local.variance(rows.log_size) + (features @ self.covariance * features).sum(axis=1)
        later = np.fmax(when - dates[-1], 0) * (len(dates) > 1)
        # The drift is not carried past the last date, but its uncertainty is.
        trend, walk = variances.lines[-2:]
        doubt = np.maximum(doubt, 0) + rows.unknown(variances) + walk * later + trend * later**2
        return variances.noise.scale(doubt, rows.size_score)

    def scale_at_worst(self, projects: Projects) -> Floats:
        """The greatest scale when a project's gaps stray as the `unusual` projects do, or 0 without gaps.

        A guess lies in the middle of the history, where the model is surest. This floor keeps a blank field
        from buying a narrower range than a filled one.
        """
        terms, count, worst = self.terms, len(self.unusual), np.zeros(len(projects))
        gaps = np.flatnonzero(np.isnan(terms.encoder(projects).scores).any(axis=1))
        for block in blocks(len(gaps) * bool(count)):
            some = projects.take(gaps[block])
            encoded = terms.encoder(some)
            filled = terms.gaps.fill(encoded.scores, self.slopes)
            strayed = filled.scores[:, None] + np.sqrt(filled.variance)[:, None] * self.unusual
            # Measures of size must stay in step with each other. Any other gap takes the past value itself.
            copied = np.isnan(encoded.scores) & (terms.gaps.on_size == 0)
            strayed = np.where(copied[:, None], self.unusual, strayed)
            each = (np.repeat(part, count, axis=0) for part in (encoded.novelty, encoded.periods))
            trials = Encoded(np.concatenate(strayed), *each)
            rows = terms.rows(trials, terms.gaps.fill(trials.scores, self.slopes))
            features = np.hstack([rows.lines, self.local.kernel(self.local.likeness(rows), rows.log_size)])
            worst[gaps[block]] = (
                self._scale(rows, features, some.when.repeat(count)).reshape(-1, count).max(1)
            )
        return worst

    @property
    def _exponent_shifts(self) -> Floats:
        """What each landmark adds to the size exponent of a project just like it."""
        return LOCAL_EXPONENT * self.coefficients[len(self.terms.group) :] * self.local.log_size

    @property
    def slopes(self) -> Floats:
        """The change in log effort for one more of each score."""
        loadings = self.terms.loadings
        return self.terms.slopes + loadings @ self.coefficients[: loadings.shape[1]]

    @property
    def drift(self) -> float:
        """The change in log effort from the history's first date to its last."""
        years, lines = self.terms.encoder.period_years, len(self.terms.group)
        trend, *steps = self.coefficients[lines - len(years) - 1 : lines]
        return float(trend * years.sum() + steps @ np.sqrt(years))

    @property
    def exponent(self) -> float:
        """The size exponent of the history's projects on average, with the other measures of size in step."""
        likeness = self.local.mutual_likeness().mean(axis=0)
        exponent = self.terms.prior.exponent + self.coefficients[0] + likeness @ self._exponent_shifts
        return float(np.clip(exponent, *self.terms.prior.exponent_limits))
