"""A history's columns as standard scores, on the scales where they act on log effort in a straight line."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from effortdesk.arrays import Floats, Indices, Mask
from effortdesk.history.columns import Kind
from effortdesk.methods.cocomo import tables
from effortdesk.methods.cocomo.drivers import Reading, recognise
from effortdesk.methods.encoding import Logs
from effortdesk.methods.training import Projects, Training

# A category's 0/1 columns are stretched, so that two categories lie as far apart as two standard deviations.
CATEGORY_STEP = 1.5
_MOST_LEVELS, _FEWEST_LEVELS, _LEVELS_IN_ALL = 100, 8, 360
# A column measures size too if its log has this correlation with log size, and this share of its spread.
_MEASURE_CORRELATION, _MEASURE_SPREAD = 0.5, 0.4
_LEAST_LOG_SPREAD = 0.05
# Effort follows size as far as it goes, and other numbers this many standard deviations past the history.
_MARGIN, _MARGIN_WITHOUT_SIZE = 1.0, 3.0
# COCOMO II's scale factors act on the size exponent. They are read as multipliers at 30,000 lines.
_SCALE_FACTOR_EFFECT = 0.01 * np.log(30)
_MOST_PERIODS, _LONGEST_PERIOD = 24, 3.0


@dataclass(frozen=True, eq=False)
class Encoded:
    """`scores` (n, p) has NaN for unknown. `novelty` (n, d) is the squared distance beyond the history.

    `periods` (n, k) is the share of each period of the history that had passed by each project's date,
    less the usual share.
    """

    scores: Floats
    novelty: Floats
    periods: Floats


@dataclass(frozen=True, eq=False)
class Numbers:
    """Takes logs of amounts, and reads COCOMO's drivers as the logs of their published multipliers."""

    logs: Logs
    drivers: Mapping[str, tuple[Reading, tables.Scale]]

    def __call__(self, values: Floats) -> Floats:
        numbers = self.logs(values)
        for code, (reading, scale) in self.drivers.items():
            value = reading.on(scale, values)
            effect = _SCALE_FACTOR_EFFECT * value if code in tables.SCALE_FACTORS else np.log(value)
            numbers[:, reading.place] = np.where(values[:, reading.place] >= 0, effect, np.nan)
        return numbers

    @property
    def driver_places(self) -> list[int]:
        return [reading.place for reading, _ in self.drivers.values()]


@dataclass(frozen=True, eq=False)
class Encoder:
    """Makes p columns of scores from d inputs. Score 0 is size, and is always 0 in a history without one.

    Each array has an entry for each score: the input that it comes from, its category's code or NaN, and
    its mean and unit. `measure` marks other measures of size. Scores beyond `low` and `high` are held there.
    """

    numbers: Numbers
    source: Indices
    level: Floats
    mean: Floats
    unit: Floats
    low: Floats
    high: Floats
    measure: Mask
    has_size: bool
    dates: Floats

    @classmethod
    def learn(cls, training: Training, *, from_scratch: bool) -> "Encoder":
        """With `from_scratch`, finds COCOMO's drivers and the other measures of size."""
        size = training.size
        if size is not None and not (training.values[:, size] > 0).any():
            size = None
        numbers, measures = _learn_numbers(training, size, from_scratch)
        values = numbers(training.values)
        most_levels = np.clip(
            _LEVELS_IN_ALL // max(training.categorical.sum(), 1), _FEWEST_LEVELS, _MOST_LEVELS
        )
        rows = [(0, np.nan, 0.0, 1.0, -np.inf, np.inf)] if size is None else []
        for j in sorted(range(values.shape[1]), key=lambda j: j != size):
            known = values[~np.isnan(values[:, j]), j]
            if not len(known):
                continue
            on_log_scale = j == size or j in numbers.driver_places
            if training.categorical[j] and not on_log_scale:
                # Categories are listed as they first appear, because the order of their codes means nothing.
                codes, first, counts = np.unique(known, return_index=True, return_counts=True)
                rows += [
                    (j, codes[k], counts[k] / len(known), 1 / CATEGORY_STEP, -np.inf, np.inf)
                    for k in np.lexsort((first, -counts))[:most_levels]
                    if codes[k] >= 0
                ]
            elif on_log_scale or np.ptp(known) > 0:
                mean, unit = known.mean(), max(known.std(), _LEAST_LOG_SPREAD if on_log_scale else 1e-300)
                margin = _MARGIN_WITHOUT_SIZE if size is None and numbers.logs.logged[j] else _MARGIN
                margin = np.inf if on_log_scale or j in measures else margin
                low, high = (known.min() - mean) / unit - margin, (known.max() - mean) / unit + margin
                rows.append((j, np.nan, mean, unit, low, high))
        places, level, means, units, lows, highs = np.array(rows).T
        source = places.astype(np.intp)
        measure = np.isin(source, measures) & (np.arange(len(source)) > 0)
        dates = _period_ends(training.projects.when)
        return cls(numbers, source, level, means, units, lows, highs, measure, size is not None, dates)

    def __call__(self, projects: Projects, *, past: bool = False) -> Encoded:
        """An unknown date is the history's latest, or for a `past` project its typical one."""
        cells = np.zeros((len(projects), len(self.source)))
        cells[:, self.real] = self.numbers(projects.values)[:, self.source[self.real]]
        is_level = ~np.isnan(self.level)
        matches = cells == self.level
        owner = self.owner(projects.values.shape[1])
        unseen = ((matches @ owner) @ owner.T == 0) & is_level & ~np.isnan(cells)
        scores = (np.where(is_level, matches, cells) - self.mean) / self.unit
        # Where a column's rarest categories were left out, they and any new one make a category together.
        complete = np.isclose(owner @ (self.mean @ owner), 1)
        scores[np.isnan(cells) | unseen & complete] = np.nan
        held = np.clip(scores, self.low, self.high)
        # Effects level off, so doubt grows with the distance at first, and then only with its log.
        beyond = (2 * np.arcsinh(np.minimum(np.nan_to_num(np.abs(scores - held)), 100) / 2)) ** 2
        novelty = beyond @ owner + CATEGORY_STEP**2 * (unseen @ owner > 0)
        passed = np.clip((projects.when[:, None] - self.dates[:-1]) / np.diff(self.dates), 0, 1)
        usual = np.linspace(1, 0, passed.shape[1] + 2)[1:-1]
        return Encoded(held, novelty, np.where(np.isnan(passed), usual if past else 1.0, passed) - usual)

    def standard(self, values: Floats) -> Floats:
        """Shape (n, d): each number's standard score, and NaN for the other inputs."""
        scores, numbers = np.full_like(values, np.nan), np.flatnonzero(np.isnan(self.level))[self.real]
        places = self.source[numbers]
        scores[:, places] = (self.numbers(values)[:, places] - self.mean[numbers]) / self.unit[numbers]
        return scores

    @property
    def real(self) -> slice:
        """The scores that come from an input."""
        return slice(0 if self.has_size else 1, None)

    def owner(self, inputs: int) -> Floats:
        """Shape (p, d): 1 where a score comes from an input."""
        owner = np.zeros((len(self.source), inputs))
        owner[np.arange(len(owner))[self.real], self.source[self.real]] = 1
        return owner

    @property
    def period_years(self) -> Floats:
        """Each period's length, cut short so that a mistyped year cannot pass for decades of drift."""
        return np.minimum(np.diff(self.dates), _LONGEST_PERIOD)


def _learn_numbers(training: Training, size: int | None, from_scratch: bool) -> tuple[Numbers, list[int]]:
    """How to scale each number, and the places of the other measures of size."""
    values = training.values
    drivers = _published_drivers(training) if from_scratch else {}
    logs = Logs.learn(training)
    amounts = np.array([column.kind is Kind.NUMBER for column in training.columns], dtype=bool)
    amounts &= (values > 0).any(axis=0) & ~(values < 0).any(axis=0)
    amounts[[reading.place for reading, _ in drivers.values()]] = False
    least = np.where(values > 0, values, np.inf).min(axis=0)
    # A zero in a column that had none is a small amount, not an endlessly small one.
    floor = np.where(logs.shift > 0, logs.shift, np.where(amounts, least / 4, 1.0))
    measures = []
    if size is None:
        logged = amounts & (logs.logged | (np.fmax.reduce(values, axis=0) > 20 * least))
    else:
        amounts[size], floor[size] = True, logs.shift[size] or least[size] * 1e-6
        every = Logs(amounts, logs.shift, floor)(values)
        if from_scratch:
            measures = [
                int(j) for j in np.flatnonzero(amounts) if _measures_size(every[:, j], every[:, size])
            ]
        logged = amounts & logs.logged
        logged[[size, *measures]] = True
    return Numbers(replace(logs, logged=logged, floor=floor), drivers), measures


def _measures_size(amount: Floats, size: Floats) -> bool:
    both = ~np.isnan(amount + size)
    if both.sum() <= 4:
        return False
    (own, shared), (_, of_size) = np.cov(amount[both], size[both])
    # A few projects correlate by chance, so the correlation must also be two standard errors from none.
    needed = max(_MEASURE_CORRELATION, 2 / np.sqrt(both.sum()))
    return bool(shared > needed * np.sqrt(own * of_size) and own > _MEASURE_SPREAD**2 * of_size)


def _published_drivers(training: Training) -> dict[str, tuple[Reading, tables.Scale]]:
    found = recognise(training.columns, training.values).drivers
    edition = tables.MULTIPLIERS_81 if found.keys() <= tables.MULTIPLIERS_81.keys() else tables.SCALES_II
    scales = tables.MULTIPLIERS_81 | dict(edition)
    return {code: (reading, reading.scale or scales[code]) for code, reading in found.items()}


def _period_ends(when: Floats) -> Floats:
    """Dates that cut the history into periods with about as many projects each."""
    known = when[~np.isnan(when)]
    if not len(known):
        return np.zeros(1)
    return np.unique(np.quantile(known, np.linspace(0, 1, _MOST_PERIODS + 1), method="nearest"))
