"""Every choice made in an import, as plain values that can be saved and used again."""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Any

from effortdesk.errors import EffortDeskError, unknown_name
from effortdesk.history.columns import SINGLE_ROLES, Kind, Role
from effortdesk.history.units import WorkTime

ROLE_OPTIONS = {
    "effort": Role.EFFORT,
    "size": Role.SIZE,
    "duration": Role.DURATION,
    "own_estimate": Role.OWN_ESTIMATE,
    "name": Role.NAME,
    "date": Role.DATE,
    "status": Role.STATUS,
}
LIST_OPTIONS = {"inputs": Role.INPUT, "afterwards": Role.AFTERWARDS, "ignore": Role.IGNORED}


@dataclass(frozen=True)
class ColumnChoice:
    """What the user said about one column. None is left to detection, and the unit "" is no unit."""

    name: str
    kind: Kind | None = None
    role: Role | None = None
    unit: str | None = None
    levels: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Recipe:
    """How to read a source. Whatever is None is detected.

    `header_row` counts from 1, as Excel does (columns, where `transposed`); 0 says there are no headings.
    `encoding` and `delimiter` apply when the file is read, and all else when it is interpreted.
    `features` are the only inputs and `categories` the only numbers that are codes, where they are given.
    `without` lists roles that no column is to be given, and `finished` the statuses that mean finished.

    `roll_up` sums a log's rows to projects, by the column `roll_up_by`, from the column chosen as effort.
    Projects with work after `cut_off` (yyyy-mm-dd) are running. Items created within `start_days` of a
    project's first count as known at its start. `join` is a file of attributes, or `join_sheet` alone is a
    sheet of the same workbook; `join_on` is its column of project names.
    """

    sheet: str | None = None
    header_row: int | None = None
    transposed: bool | None = None
    skip_hidden: bool = False
    encoding: str | None = None
    delimiter: str | None = None
    decimal: str | None = None
    day_first: bool | None = None
    columns: tuple[ColumnChoice, ...] = ()
    features: tuple[str, ...] | None = None
    categories: tuple[str, ...] | None = None
    without: tuple[Role, ...] = ()
    finished: tuple[str, ...] = ()
    effort_unit: str | None = None
    size_unit: str | None = None
    duration_unit: str | None = None
    hours_per_day: float | None = None
    hours_per_month: float | None = None
    roll_up: bool | None = None
    roll_up_by: str | None = None
    cut_off: str | None = None
    start_days: int = 14
    join: str | None = None
    join_sheet: str | None = None
    join_on: str | None = None

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise EffortDeskError(f'"{self.decimal}" is not a decimal mark. Choose "." or ",".')
        for hours, most, span in ((self.hours_per_day, 24, "day"), (self.hours_per_month, 744, "month")):
            if hours is not None and not 0 < hours <= most:
                raise EffortDeskError(f"A working {span} cannot have {hours:g} hours. Give from 1 to {most}.")

    def work_time(self, otherwise: WorkTime) -> WorkTime:
        return WorkTime(
            self.hours_per_day or otherwise.hours_per_day, self.hours_per_month or otherwise.hours_per_month
        )

    def with_columns(self, names: Iterable[str], **changes: Any) -> "Recipe":
        """The recipe with a `kind`, `role`, `unit` or `levels` chosen for these columns.

        A role that only one column can have is taken from the column that had it.
        """
        choices, role = {choice.name: choice for choice in self.columns}, changes.get("role")
        for name in names:
            if role in SINGLE_ROLES:
                choices = {key: replace(c, role=None) if c.role == role else c for key, c in choices.items()}
            choices[name] = replace(choices.get(name, ColumnChoice(name)), **changes)
        return replace(self, columns=tuple(choices.values()))


def recipe_from(options: dict[str, Any], base: Recipe | None = None) -> Recipe:
    """The recipe for `read_history`'s keywords. None leaves a choice as it is in `base`."""
    recipe, settings = base or Recipe(), dict[str, Any]()
    known = [*ROLE_OPTIONS, *LIST_OPTIONS, *(field.name for field in fields(Recipe))]
    given: dict[str, str] = {}
    for key, value in options.items():
        if key not in known:
            raise unknown_name("import option", key, known)
        if value is None:
            continue
        if key in ROLE_OPTIONS and (value is False or value == ""):
            recipe = replace(recipe, without=(*recipe.without, ROLE_OPTIONS[key]))
        elif key in ROLE_OPTIONS:
            if (other := given.setdefault(str(value), key)) != key:
                if {key, other} == {
                    "size",
                    "own_estimate",
                }:  # With no other measure, the estimate is the size.
                    continue
                raise EffortDeskError(
                    f'"{value}" cannot be both the {other} and the {key}. Choose another column.'
                )
            recipe = recipe.with_columns([str(value)], role=ROLE_OPTIONS[key])
        elif key in LIST_OPTIONS:
            recipe = recipe.with_columns(_names(value), role=LIST_OPTIONS[key])
        elif key in ("features", "categories", "finished"):
            settings[key] = _names(value)
        elif key == "roll_up" and isinstance(value, str):
            settings |= {"roll_up": True, "roll_up_by": value or None}
        else:
            settings[key] = str(value) if key in ("join", "cut_off") else value
    if (effort := options.get("effort")) is not None and str(effort) in settings.get("features", ()):
        raise EffortDeskError(
            f'"{effort}" is the effort, so it cannot be an input too. Take it out of the features.'
        )
    for key in ("duration", "name", "date", "status"):
        if str(options.get(key)) in settings.get("features", ()):
            recipe = recipe.with_columns([str(options[key])], role=Role.INPUT)
    return replace(recipe, **settings)


def _names(value: Any) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else tuple(map(str, value))


@dataclass(frozen=True)
class Answer:
    """One way to settle a question: the recipe with that choice made, and the same on the command line."""

    label: str
    recipe: Recipe
    option: str


@dataclass(frozen=True)
class Question:
    """Something ambiguous in the source. Until it is answered, the preview shows the first answer."""

    text: str
    answers: tuple[Answer, ...]
    cell: str | None = None
    column: str | None = None

    def __str__(self) -> str:
        options = " or ".join(answer.option for answer in self.answers[:6])
        return f"{self.cell + ': ' if self.cell else ''}{self.text} Settle it with {options}."
