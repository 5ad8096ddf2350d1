"""Models of effort from size alone: four published equations, and a power law fitted to the history."""

from dataclasses import dataclass

import numpy as np

from effortdesk import wording
from effortdesk.arrays import Floats
from effortdesk.methods.cocomo.sizing import (
    SIZING_PARAMETERS,
    Sizing,
    needs_lines_and_time,
    person_month,
    positive,
)
from effortdesk.methods.cocomo.tables import SIZE_MODELS
from effortdesk.methods.contract import Fitted, Method, Run
from effortdesk.methods.size_exponent import size_exponent
from effortdesk.methods.training import Projects, Training
from effortdesk.parameters import Real, Settings

_FAMILY = "Size alone"
_LARGEST_LOG_RATIO = 50.0


@dataclass(frozen=True, eq=False)
class PublishedModel(Fitted):
    """person-months = offset + a x KLOC^b. `person_month` is in the history's unit."""

    offset: float
    a: float
    b: float
    sizing: Sizing
    person_month: float

    def predict(self, projects: Projects) -> Floats:
        return (self.offset + self.a * self.sizing.kloc(projects.values) ** self.b) * self.person_month

    @property
    def facts(self) -> tuple[tuple[str, str], ...]:
        offset = f"{wording.rounded(self.offset, 4)} + " if self.offset else ""
        equation = f"person-months = {offset}{_power(self.a, 'KLOC', self.b)}"
        return (("Equation", equation), ("Coefficients", "Not fitted to your projects"), *self.sizing.facts)


@dataclass(frozen=True, eq=False)
class PowerLaw(Fitted):
    """effort = a x size^b in the history's own units, held as the line through `centre` on logs.

    `centre` is the mean log size and the mean log effort. An unknown size is taken to be that mean.
    """

    place: int | None
    size_name: str
    centre: tuple[float, float]
    b: float

    def predict(self, projects: Projects) -> Floats:
        growth = np.nan_to_num(np.log(positive(projects.values, self.place)) - self.centre[0])
        return np.exp(self.centre[1] + self.b * np.clip(growth, -_LARGEST_LOG_RATIO, _LARGEST_LOG_RATIO))

    @property
    def a(self) -> float:
        return float(np.exp(self.centre[1] - self.b * self.centre[0]))

    @property
    def facts(self) -> tuple[tuple[str, str], ...]:
        return (("Equation", f"effort = {_power(self.a, self.size_name, self.b)}"),)


def _power(a: float, size: str, b: float) -> str:
    return f"{wording.rounded(a, 4)} × {size}^{wording.rounded(b, 4)}"


def _adopt(training: Training, settings: Settings, run: Run) -> PublishedModel:
    sizing = Sizing.learn(training, settings)
    return PublishedModel(settings["offset"], settings["a"], settings["b"], sizing, person_month(training))


def _fit_power_law(training: Training, settings: Settings, run: Run) -> PowerLaw:
    log_size, log_effort = np.log(positive(training.values, training.size)), np.log(training.effort)
    name = "size" if training.size is None else training.names[training.size]
    sized = ~np.isnan(log_size)
    if not sized.any():
        return PowerLaw(training.size, name, (0.0, log_effort.mean()), 0.0)
    x, y = log_size[sized], log_effort[sized]
    return PowerLaw(training.size, name, (x.mean(), y.mean()), size_exponent(x, y))


def _needs_size(training: Training, settings: Settings) -> str | None:
    if training.size is None:
        return "A power law needs a size, and the history has none. Give one column the role Size."
    return None


def _published(name: str, label: str, summary: str) -> Method:
    offset, a, b = SIZE_MODELS[name.replace("-", "_")]
    parameters = (
        Real("a", "Constant", "Person-months for a thousand lines, before the fixed effort.", a, 0.001, 1000),
        Real("b", "Size exponent", "Above 1, larger projects cost more for each line.", b, 0, 3),
        Real("offset", "Fixed effort", "Person-months that every project takes.", offset, 0, 1000),
        *SIZING_PARAMETERS,
    )
    return Method(name, label, _FAMILY, summary, _adopt, parameters, published={}, needs=needs_lines_and_time)


METHODS = (
    Method(
        "power-law",
        "Power law",
        _FAMILY,
        "A curve of effort against size, fitted to your projects, in any unit.",
        _fit_power_law,
        needs=_needs_size,
    ),
    _published("halstead", "Halstead", "A fixed equation in lines of code, very steep for large projects."),
    _published("bailey-basili", "Bailey-Basili", "A fixed equation in lines of code, from NASA projects."),
    _published("doty", "Doty", "A fixed equation in lines of code, meant for over 9,000 lines."),
    _published("walston-felix", "Walston-Felix", "A fixed equation in lines of code, from IBM projects."),
)
