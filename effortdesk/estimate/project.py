"""The project to be estimated, as its manager describes it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from effortdesk import wording
from effortdesk.errors import EffortDeskError, unknown_name
from effortdesk.estimate.stages import STAGES
from effortdesk.history.columns import Column, Kind
from effortdesk.history.new_projects import parse_projects
from effortdesk.history.parsing import parse_value
from effortdesk.history.table import History

Span = tuple[float, float, float]
"""An uncertain number: low, likely and high. One outcome in ten lies below low, and one above high."""

Value = bool | float | str | Span
"""What a field holds. A date is its ISO text, so that every value can be saved as it is."""

SPAN_MARK = ".."


@dataclass(frozen=True)
class NewProject:
    """`values` holds the fields that are known, by heading. `stage` is a key of STAGES; None is settled."""

    name: str = ""
    values: dict[str, Value] = field(default_factory=dict)
    stage: str | None = None

    @classmethod
    def typed(
        cls, raw: Mapping[str, Any], history: History, name: str = "", stage: str | None = None
    ) -> "NewProject":
        """From values as people give them. Columns of the history that are not inputs are passed over."""
        if stage is not None and stage not in STAGES:
            raise unknown_name("stage", stage, STAGES)
        inputs = [column.name for column in fields_of(history)]
        columns = {column.name.casefold(): column for column in history.columns}
        values = {}
        for heading, cell in raw.items():
            column = (
                history.column(heading) if heading in inputs else columns.get(str(heading).strip().casefold())
            )
            if column is None:
                raise unknown_name("input", heading, inputs)
            if column.name in inputs and (value := parse_field(cell, column, history)) is not None:
                values[column.name] = value
        return cls(name, values, stage)

    def with_value(self, heading: str, value: Value | None) -> "NewProject":
        values = {**self.values, heading: value}
        return replace(self, values={name: known for name, known in values.items() if known is not None})

    def fitting(self, history: History) -> "NewProject":
        """Without the fields that are not, or are no longer, inputs of this kind in `history`."""
        columns = {column.name: column for column in fields_of(history)}
        values = {name: v for name, v in self.values.items() if name in columns and _suits(v, columns[name])}
        return replace(self, values=values)

    @property
    def likely(self) -> dict[str, bool | float | str]:
        return {name: value[1] if isinstance(value, tuple) else value for name, value in self.values.items()}

    @property
    def spans(self) -> dict[str, Span]:
        return {name: value for name, value in self.values.items() if isinstance(value, tuple)}


def parse_rows(projects: Any, history: History) -> pd.DataFrame:
    """New projects in the history's types, from a DataFrame or what makes one, or from one project's fields.

    A table with none of the history's headings is a mistake, rather than projects of which nothing is known.
    """
    if isinstance(projects, pd.Series) or (
        isinstance(projects, Mapping) and not any(map(pd.api.types.is_list_like, projects.values()))
    ):
        projects = [dict(projects)]
    try:
        frame = pd.DataFrame(projects)
    except (TypeError, ValueError) as error:
        raise EffortDeskError(
            "Give the new projects as a DataFrame with a row for each. read_projects reads one from a file."
        ) from error
    parsed = parse_projects(frame, history)
    foreign = len(frame.columns) and not len(parsed.columns) and not frame.columns.isin(history.frame).any()
    if foreign and history.features:
        raise no_inputs(history)
    return parsed


def no_inputs(history: History) -> EffortDeskError:
    wanted = wording.listed(history.features)
    return EffortDeskError(f"None of the columns is an input of the history. Use its headings: {wanted}.")


def fields_of(history: History) -> list[Column]:
    """The columns that describe a new project: the features, and the date."""
    return [history.column(name) for name in (*history.features, history.date) if name is not None]


def parse_field(raw: Any, column: Column, history: History) -> Value | None:
    """One field, or None if unknown. A number may be "200..450", "200..300..450" or such a sequence."""
    if column.kind is Kind.NUMBER:
        parts = raw.split(SPAN_MARK) if isinstance(raw, str) else raw
        if isinstance(parts, list | tuple) and len(parts) > 1:
            return _parse_span(parts, column, history)
    levels = history.frame[column.name].dropna().unique() if column.kind is Kind.CATEGORY else ()
    value = parse_value(raw, column, history.work_time, levels=tuple(levels))
    if isinstance(value, float) and column.name in (history.size, history.own_estimate) and value <= 0:
        raise EffortDeskError(
            f'{column.name} must be more than 0, not "{raw}". Leave it empty if it is unknown.'
        )
    return value.date().isoformat() if isinstance(value, pd.Timestamp) else value


def _parse_span(parts: list[Any] | tuple[Any, ...], column: Column, history: History) -> Span:
    numbers = [number for part in parts if isinstance(number := parse_field(part, column, history), float)]
    if len(numbers) != len(parts) or len(numbers) > 3 or numbers != sorted(numbers):
        raise EffortDeskError(f"Give an uncertain {column.name} as low..likely..high, such as 200..300..450.")
    low, high = numbers[0], numbers[-1]
    middle = (low * high) ** 0.5 if low > 0 else (low + high) / 2
    return low, numbers[1] if len(numbers) == 3 else middle, high


def _suits(value: Value, column: Column) -> bool:
    match column.kind:
        case Kind.NUMBER:
            return not isinstance(value, bool | str)
        case Kind.YES_NO:
            return isinstance(value, bool)
        case Kind.RATING:
            return value in column.levels
        case Kind.DATE:
            return isinstance(value, str) and pd.notna(
                pd.to_datetime(value, format="ISO8601", errors="coerce")
            )
        case _:
            return isinstance(value, str)


def value_text(value: Any) -> str:
    """A field or a history's cell in words."""
    if isinstance(value, tuple):
        low, likely, high = map(wording.recorded, value)
        return f"{likely} ({low} to {high})"
    if pd.isna(value):
        return "unknown"
    if pd.api.types.is_bool(value):
        return "Yes" if value else "No"
    if isinstance(value, pd.Timestamp):
        return wording.day(value.date())
    return value if isinstance(value, str) else wording.recorded(value)
