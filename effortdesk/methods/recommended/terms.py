"""The terms of the model, and what is believed of each before any project is seen.

log effort = a constant + a power law in size + a straight line in each other input + a drift over time
             + a smooth local term, shared by projects that are alike + noise
"""

from dataclasses import dataclass

import numpy as np

from effortdesk.arrays import Floats
from effortdesk.methods.recommended.gaps import Filled, Gaps
from effortdesk.methods.recommended.inputs import Encoded, Encoder
from effortdesk.methods.recommended.noise import Noise


@dataclass(frozen=True)
class Prior:
    """Beliefs about log effort. Variances are medians, from which the history moves them.

    `exponent` is that of size, held between `exponent_limits`. `bend` lets it differ between small and large
    projects. `constant`, `lines`, `local` and `noise` are those terms' variances, and `drift` is a year's.
    A model `from_scratch` looks for COCOMO's drivers and for other measures of size.
    """

    exponent: float
    exponent_variance: float
    exponent_limits: tuple[float, float]
    bend: float
    constant: float
    lines: float
    local: float
    drift: float
    noise: float
    tails: float
    from_scratch: bool


# Size exponents lie near 1. Noise and the local term each move effort by a third or so.
FROM_INPUTS = Prior(
    exponent=0.95,
    exponent_variance=0.03,
    exponent_limits=(0.1, np.inf),
    bend=0.02,
    constant=9.0,
    lines=0.008,
    local=0.08,
    drift=0.005,
    noise=0.2,
    tails=0.8,
    from_scratch=True,
)
# Here effort is actual / own estimate, and size is the model's estimate / own estimate. The team has already
# allowed for the inputs, so the terms start small, and the exponent is the weight that the model earns. Work
# often fills its estimate exactly and sometimes runs far over, so the tails are heavier.
FROM_OWN_ESTIMATE = Prior(
    exponent=0.05,
    exponent_variance=0.005,
    exponent_limits=(0.01, 0.99),
    bend=0.01,
    constant=0.005,
    lines=0.015,
    local=0.008,
    drift=0.0003,
    noise=0.06,
    tails=1.2,
    from_scratch=False,
)

# The other measures of size take this share of its exponent between them.
_MEASURES_SHARE = 0.3
# The local term also shifts the size exponent, with this share of its variance.
LOCAL_EXPONENT = 0.7
_MULTIPLIER_VARIANCE, _TREND_SHARE = 0.06, 0.2
# Standard deviations of log variances. An input's wide range lets a few inputs matter and the rest fade.
_INPUT_RANGE, _TERM_RANGE, _WIDE_RANGE, _BY_SIZE_RANGE, _TAILS_RANGE = 1.7, 1.0, 2.0, 0.3, 0.4
# After a variance for each input come those of the constant, exponent, bend, multipliers, trend and walk.
_OTHER_LINES = 6


@dataclass(frozen=True, eq=False)
class Variances:
    """The settings that tuning finds: each group of `lines`' variance, and each input's local `weights`."""

    lines: Floats
    weights: Floats
    local: float
    noise: Noise


@dataclass(frozen=True, eq=False)
class Rows:
    """n projects as the terms see them.

    `lines` (n, q) are the regressors and `expected` (n,) is the prior's estimate. `place` (n, p) locates each
    for the local term. `loose` and `apart` (n, d) are each input's unknown or unseen part, as a variance in
    the lines and a squared distance in the local term. `log_size` is measured from the history's mean.
    """

    lines: Floats
    expected: Floats
    place: Floats
    loose: Floats
    apart: Floats
    log_size: Floats
    size_score: Floats
    spread: Floats

    def unknown(self, variances: Variances) -> Floats:
        """The variance of log effort that is due to unknown and unseen inputs."""
        return self.spread + self.loose @ variances.lines[: self.loose.shape[1]]


@dataclass(frozen=True, eq=False)
class Terms:
    """Turns scores into the terms' regressors.

    The scores' slopes are `slopes` + `loadings` @ coefficients. `group` gives each regressor's place in
    `Variances.lines`. `mixing` turns scores into places, and `owner` (p, d) says whose each score is.
    """

    prior: Prior
    encoder: Encoder
    gaps: Gaps
    slopes: Floats
    loadings: Floats
    group: np.ndarray
    mixing: Floats
    owner: Floats

    @classmethod
    def of(cls, prior: Prior, encoder: Encoder, gaps: Gaps, inputs: int) -> "Terms":
        width, measure = len(encoder.source), encoder.measure
        size_unit = encoder.unit[0] * encoder.has_size
        # Another measure of size enters as its departure from size, so that the exponent stays the total one.
        loadings = np.eye(width)
        loadings[0] = -gaps.on_size
        loadings[0, 0] = size_unit
        multipliers = np.isin(encoder.source, encoder.numbers.driver_places) * encoder.unit
        multipliers[0] = 0
        shares = measure * _MEASURES_SHARE * size_unit / max(measure.sum(), 1)
        shares[0] = prior.exponent
        constant, exponent, bend, published, trend, walk = inputs + np.arange(_OTHER_LINES)
        group = [exponent, *encoder.source[1:], published, bend, constant, trend]
        group += [walk] * len(encoder.period_years)
        # The local term sees the mix of the measures but never size, so it cannot make effort fall with size.
        mixing = np.eye(width) - np.outer(measure, measure) / max(measure.sum(), 1)
        mixing[0, 0] = 0
        return cls(
            prior,
            encoder,
            gaps,
            loadings @ shares + multipliers,
            np.column_stack([loadings, multipliers]),
            np.array(group),
            mixing,
            encoder.owner(inputs),
        )

    def rows(self, encoded: Encoded, filled: Filled) -> Rows:
        log_size = filled.scores[:, 0] * self.loadings[0, 0]
        years, passed = self.encoder.period_years, encoded.periods
        others = [np.hypot(1, log_size), np.ones(len(log_size)), passed @ years, passed * np.sqrt(years)]
        # What size says of an unknown input stays out of the local term, so its doubt stays in.
        unsure = filled.gain**2 / self.gaps.precision[0, 0] * ~np.isnan(encoded.scores[:, :1])
        return Rows(
            np.column_stack([filled.scores @ self.loadings, *others]),
            filled.scores @ self.slopes,
            filled.guess @ self.mixing,
            filled.variance[:, 1:] @ self.owner[1:] + encoded.novelty,
            (filled.variance + unsure) * self.mixing.diagonal() @ self.owner + encoded.novelty,
            log_size,
            filled.scores[:, 0],
            filled.spread,
        )

    def effects(self, rows: Rows, variances: Variances, coefficients: Floats) -> Floats:
        """How much each input moves log effort across the history, as a standard deviation."""
        width = len(self.slopes)
        slopes = self.slopes + self.loadings @ coefficients[: width + 1]
        slopes[0] = np.clip(self.prior.exponent + coefficients[0], *self.prior.exponent_limits)
        straight = ((rows.lines[:, :width] * slopes) @ self.owner).var(axis=0)
        reach = 3 * variances.weights * (rows.place.var(axis=0) @ self.owner)
        return np.sqrt(straight - variances.local * np.expm1(-reach / 2) / 2)

    def belief(self, spread: float) -> tuple[Floats, Floats]:
        """The normal prior of the settings that `variances` reads: their mean and a root of their covariance.

        `spread` is the variance of log effort, which the inputs must explain where there is no size.
        """
        prior, inputs = self.prior, self.owner.shape[1]
        varies = (self.encoder.mean != 1) | np.isnan(self.encoder.level)
        count = int(np.count_nonzero(varies[1:] @ self.owner[1:])) or 1
        lines = prior.lines if self.encoder.has_size else max(prior.lines, spread / 4)
        others = [prior.constant, prior.exponent_variance, prior.bend, _MULTIPLIER_VARIANCE]
        others += [_TREND_SHARE * prior.drift, prior.drift]
        medians = [lines / count] * inputs + others + [1 / count] * inputs
        medians += [prior.local, prior.noise, 1, prior.tails]
        own = [*[_TERM_RANGE] * inputs, _WIDE_RANGE, _TERM_RANGE, 0, _INPUT_RANGE, _WIDE_RANGE, _WIDE_RANGE]
        own += [*[_TERM_RANGE] * (inputs + 2), _BY_SIZE_RANGE, _TAILS_RANGE]
        # An input that matters in its line probably matters locally too, and all inputs move together.
        of_line, of_weight = np.eye(len(own), inputs), np.eye(len(own), inputs, -inputs - _OTHER_LINES)
        together = _TERM_RANGE * np.column_stack([of_line.sum(axis=1), of_weight.sum(axis=1)])
        return np.log(medians), np.hstack([np.diag(own), _INPUT_RANGE * (of_line + of_weight), together])

    def variances(self, settings: Floats) -> Variances:
        lines, weights = np.split(np.exp(settings[:-4]), [self.owner.shape[1] + _OTHER_LINES])
        local, level, by_size, tails = settings[-4:]
        return Variances(lines, weights, np.exp(local), Noise(level, by_size, np.exp(tails)))
