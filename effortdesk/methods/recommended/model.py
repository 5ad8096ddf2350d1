"""The fitted method: one regression from the inputs, and one from the team's own estimate."""

from dataclasses import dataclass, replace
from statistics import NormalDist

import numpy as np

from effortdesk import wording
from effortdesk.arrays import Floats, Mask
from effortdesk.history.columns import Role
from effortdesk.methods.contract import Fitted, Neighbours, Run, similarity
from effortdesk.methods.recommended.learning import LANDMARKS, draw_lots, regress, relative
from effortdesk.methods.recommended.regression import Forecast, Regression
from effortdesk.methods.recommended.terms import FROM_INPUTS, FROM_OWN_ESTIMATE
from effortdesk.methods.training import Projects, Training
from effortdesk.parameters import Settings
from effortdesk.scoring.distribution import LEVELS, Distribution

_LEAST_OWN_ESTIMATES = 3
_LARGEST_LOG = 300.0
_PLAUSIBLE = 2.5  # standard deviations
# An effort looks mistyped if it is this many times off, and further off than this share of clean histories'
# worst project would be.
_SLIP_RATIO, _FALSE_ALARMS = 4.0, 0.1


@dataclass(frozen=True, eq=False)
class OwnEstimate:
    """Starts from the team's estimate in column `place`, and regresses actual / estimate on the disagreement.

    `hidden` marks the columns that reach this regression only through the disagreement. `usual` is the median
    log of the model's estimate over the team's, which includes any difference in unit.
    """

    place: int
    hidden: Mask
    usual: float
    noise: float

    def given(self, projects: Projects) -> Mask:
        return projects.values[:, self.place] > 0

    def restate(self, projects: Projects, forecast: Forecast, stray: float = 0.0) -> Projects:
        """The model's estimate over the team's takes the place of size.

        Unknown inputs mute it and leave it unsure: `stray` moves it by so many standard deviations.
        """
        trust = self.noise / (self.noise + forecast.unknown)
        values = np.where(self.hidden, np.nan, projects.values)
        disagreement = forecast.log_effort - np.log(projects.values[:, self.place]) - self.usual
        values[:, self.place] = _effort(trust * disagreement + stray * np.sqrt(self.noise * (1 - trust)))
        return Projects(values, projects.when)


@dataclass(frozen=True, eq=False)
class Recommended(Fitted):
    training: Training
    from_inputs: Regression
    own: tuple[OwnEstimate, Regression] | None = None

    def predict(self, projects: Projects) -> Floats:
        return self._median(projects, self.from_inputs.forecast(projects))

    def _median(self, projects: Projects, forecast: Forecast) -> Floats:
        log_effort = forecast.log_effort.copy()
        if self.own:
            own, regression = self.own
            given = own.given(projects)
            second = regression.forecast(own.restate(projects.take(given), forecast.take(given)))
            log_effort[given] = np.log(projects.values[given, own.place]) + second.log_effort
        return _effort(log_effort)

    def distribution(self, projects: Projects) -> Distribution:
        forecast, shape = self.from_inputs.forecast(projects), self.from_inputs.shape
        scale = np.maximum(forecast.scale, self.from_inputs.scale_at_worst(projects))
        if self.own:
            own, regression = self.own
            given = own.given(projects)
            estimated, first = projects.take(given), forecast.take(given)
            # Unknown inputs could hide a disagreement either way, so the range allows for the worse.
            ends = [own.restate(estimated, first, stray) for stray in (-_PLAUSIBLE, _PLAUSIBLE)]
            scales = [regression.forecast(end).scale for end in ends]
            scale[given] = np.max([*scales, regression.scale_at_worst(own.restate(estimated, first))], axis=0)
            # A batch has one shape, so the other regression's errors are fitted to it at the 80% range.
            scale[~given] *= _width(shape) / _width(regression.shape)
            shape = regression.shape
        return Distribution(self._median(projects, forecast), scale, shape)

    def neighbours(self, project: Projects, count: int) -> Neighbours:
        training = self.training
        new, past = self._standard(project), self._standard(training.projects)
        squares = np.where(training.categorical, 2.0 * (past != new), (past - new) ** 2)
        # Two values drawn at random lie a squared distance of 2 apart. A past project's gap is no nearer than
        # that, nor than the known values are on average.
        gaps = np.isnan(past)
        usual = np.where(gaps, 0, squares).sum(axis=0) / np.maximum((~gaps).sum(axis=0), 1)
        squares = np.where(np.isnan(new), 2.0, np.where(gaps, np.maximum(usual, 2.0), squares))
        weights, values = self._effects**2, training.values.copy()
        if self.own and not self.own[0].given(project)[0]:
            weights[self.own[0].place], values[:, self.own[0].place] = 0, np.nan
        apart = np.sqrt(squares @ weights / (2 * weights.sum())) if weights.any() else np.ones(len(past))
        rows = np.argsort(apart, kind="stable")[:count]
        ratios = self.predict(project) / self.predict(Projects(values, training.projects.when).take(rows))
        return Neighbours(rows, similarity(apart[rows]), training.effort[rows] * ratios)

    def _standard(self, projects: Projects) -> Floats:
        """Standard scores for numbers, the log of the team's estimate, and categories as they are."""
        values = self.from_inputs.terms.encoder.standard(projects.values)
        values = np.where(self.training.categorical, projects.values, values)
        if self.own:
            own = self.own[0]
            estimates = np.where(own.given(projects), projects.values[:, own.place], np.nan)
            values[:, own.place] = np.log(estimates) / self._own_spread
        return values

    @property
    def _own_spread(self) -> float:
        estimates = self.training.values[:, self.training.own_estimate]
        return float(np.log(estimates[estimates > 0]).std()) or 1.0

    @property
    def _effects(self) -> Floats:
        effects = self.from_inputs.effects.copy()
        if self.own:
            effects[self.own[0].place] = (1 - self.own[1].exponent) * self._own_spread
        return effects

    @property
    def relevance(self) -> Floats:
        return relative(self._effects)

    @property
    def outliers(self) -> tuple[tuple[int, float], ...]:
        training, held_out = self.training, self.from_inputs.held_out
        errors = np.log(training.effort) - held_out.log_effort
        scores = _robust_scores(errors / held_out.scale)
        if self.own:
            own, regression = self.own
            given = own.given(training.projects)
            ratios = training.effort[given] / training.values[given, own.place]
            errors[given] = np.log(ratios) - regression.held_out.log_effort
            scores[given] = _robust_scores(errors[given] / regression.held_out.scale)
        limit = NormalDist().inv_cdf(1 - _FALSE_ALARMS / 2 / len(training))
        rows = np.flatnonzero((scores > limit) & (np.abs(errors) > np.log(_SLIP_RATIO)))
        return tuple((int(row), float(np.exp(errors[row]))) for row in rows[np.argsort(-scores[rows])])

    @property
    def facts(self) -> tuple[tuple[str, str], ...]:
        regression, facts = self.from_inputs, []
        encoder = regression.terms.encoder
        if encoder.has_size:
            facts.append(("Twice the size", f"{wording.change(2**regression.exponent)} effort"))
        if encoder.measure.any():
            names = [self.training.names[j] for j in encoder.source[encoder.measure]]
            facts.append(("Other measures of size", wording.listed(names)))
        if drivers := [self.training.names[j] for j in encoder.numbers.driver_places]:
            facts.append(("Started from COCOMO's multipliers", wording.listed(drivers)))
        if len(encoder.dates) > 1:
            facts.append(("Drift, first date to last", f"{wording.change(np.exp(regression.drift))} effort"))
        if self.own:
            facts.append(("Weight on the team's own estimate", wording.percent(1 - self.own[1].exponent)))
        if len(self.training) > LANDMARKS:
            facts.append(("Settings learnt from", f"a sample of {wording.counted(LANDMARKS, 'project')}"))
        return tuple(facts)


def learn(training: Training, settings: Settings, run: Run) -> Recommended:
    place = training.own_estimate
    is_own = np.arange(len(training.columns)) == place
    is_size = np.arange(len(training.columns)) == training.size
    unusable = is_own | is_size & (training.values < 0)
    blind = Projects(np.where(unusable, np.nan, training.values), training.projects.when)
    lots = draw_lots(training)
    first = regress(replace(training, projects=blind), lots, FROM_INPUTS, "Weighing the inputs", run.monitor)
    if place is None or (given := training.values[:, place] > 0).sum() < _LEAST_OWN_ESTIMATES:
        return Recommended(training, first)

    encoder, held_out, estimated = first.terms.encoder, first.held_out.take(given), training.take(given)
    hidden = is_size | np.isin(np.arange(len(is_size)), encoder.source[encoder.measure])
    estimates = estimated.values[:, place]
    usual = float(np.median(held_out.log_effort - np.log(estimates)))
    own = OwnEstimate(place, hidden, usual, float(np.median(held_out.scale**2)))
    roles = [Role.SIZE if marked else Role.INPUT for marked in is_own]
    restated = replace(
        estimated,
        columns=tuple(
            replace(column, role=role) for column, role in zip(training.columns, roles, strict=True)
        ),
        projects=own.restate(estimated.projects, held_out),
        effort=estimated.effort / estimates,
    )
    second = regress(restated, lots[given], FROM_OWN_ESTIMATE, "Checking the team's estimates", run.monitor)
    return Recommended(training, first, (own, second))


def _effort(log_effort: Floats) -> Floats:
    return np.exp(np.clip(log_effort, -_LARGEST_LOG, _LARGEST_LOG))


def _width(shape: Floats) -> float:
    return float(np.ptp(np.interp([0.1, 0.9], LEVELS, shape)))


def _robust_scores(errors: Floats) -> Floats:
    """Sizes of standardised errors, shrunk where large ones are common."""
    sizes = np.abs(errors)
    return sizes / max(1, np.quantile(sizes, 0.9, method="lower") / NormalDist().inv_cdf(0.95))
