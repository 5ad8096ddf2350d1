"""Parameters declared once, as data. The panel, the command line, the API and the docs all read them."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from effortdesk.errors import EffortDeskError, unknown_name

Settings = Mapping[str, Any]


@dataclass(frozen=True)
class Parameter(ABC):
    """`when` names the values that other parameters must have for this one to matter."""

    name: str
    label: str
    help: str
    default: Any
    when: Mapping[str, tuple[Any, ...]] = field(default_factory=dict, kw_only=True)

    @property
    @abstractmethod
    def accepts(self) -> str:
        """The values allowed, in words."""

    @abstractmethod
    def _convert(self, value: Any) -> Any:
        """The value in its proper type. Raises ValueError or TypeError if it is not allowed."""

    def check(self, value: Any) -> Any:
        """The value in its proper type, from that type or from typed text."""
        try:
            return self._convert(value)
        except (TypeError, ValueError, OverflowError):
            raise EffortDeskError(f'The parameter {self.name} takes {self.accepts}, not "{value}".') from None

    def applies(self, settings: Settings) -> bool:
        return all(settings[name] in values for name, values in self.when.items())

    def describe(self, value: Any) -> str:
        return str(value)


@dataclass(frozen=True)
class Real(Parameter):
    low: float
    high: float

    @property
    def accepts(self) -> str:
        return f"a number from {self.low:g} to {self.high:g}"

    def _convert(self, value: Any) -> float:
        if isinstance(value, bool) or not self.low <= float(value) <= self.high:
            raise ValueError
        return float(value)

    def describe(self, value: Any) -> str:
        return f"{value:g}"


@dataclass(frozen=True)
class Integer(Parameter):
    low: int
    high: int

    @property
    def accepts(self) -> str:
        return f"a whole number from {self.low} to {self.high}"

    def _convert(self, value: Any) -> int:
        number = float(value)
        if isinstance(value, bool) or not number.is_integer() or not self.low <= number <= self.high:
            raise ValueError
        return int(number)


@dataclass(frozen=True)
class Choice(Parameter):
    """`options` maps each value to its label."""

    options: Mapping[str, str]

    @property
    def accepts(self) -> str:
        return f"one of {', '.join(self.options)}"

    def _convert(self, value: Any) -> str:
        option = str(value).strip().lower()
        if option not in self.options:
            raise ValueError
        return option

    def describe(self, value: Any) -> str:
        return self.options[value]


@dataclass(frozen=True)
class Flag(Parameter):
    @property
    def accepts(self) -> str:
        return "yes or no"

    def _convert(self, value: Any) -> bool:
        return ("no", "yes", "false", "true", "0", "1").index(str(value).strip().lower()) % 2 == 1

    def describe(self, value: Any) -> str:
        return "Yes" if value else "No"


@dataclass(frozen=True)
class ColumnWeights(Parameter):
    """A weight for each named column. As text: "Size:1; Type:0.5"."""

    @property
    def accepts(self) -> str:
        return 'columns with weights of 0 or more, as in "Size:1; Type:0.5"'

    def _convert(self, value: Any) -> dict[str, float]:
        if isinstance(value, str):
            value = [pair.rsplit(":", 1) for pair in value.split(";") if pair.strip()]
        weights = {str(name).strip(): float(weight) for name, weight in dict(value).items()}
        if not all(0 <= weight < math.inf for weight in weights.values()):
            raise ValueError
        return weights

    def describe(self, value: Any) -> str:
        return "; ".join(f"{name}: {weight:g}" for name, weight in value.items()) or "All equal"


def resolve(parameters: Iterable[Parameter], given: Settings, owner: str) -> dict[str, Any]:
    """Every parameter's value: checked where it is given, and otherwise its default."""
    declared = {parameter.name: parameter for parameter in parameters}
    for name in given:
        if name not in declared:
            raise unknown_name(f"{owner} parameter", name, declared)
    return {name: parameter.check(given.get(name, parameter.default)) for name, parameter in declared.items()}
