"""Joins the projects' efforts to a sheet of their attributes, by name."""

from dataclasses import replace
from difflib import get_close_matches

import numpy as np
import pandas as pd

from effortdesk.errors import EffortDeskError, Message, Severity
from effortdesk.history.columns import Role
from effortdesk.history.parsing import category_key, label
from effortdesk.history.units import SIZE_UNITS
from effortdesk.history.words import plain, quoted
from effortdesk.sheets.descriptions import LEFT_OUT
from effortdesk.sheets.recipe import Recipe
from effortdesk.sheets.table import RawColumn, Table, distinct_names
from effortdesk.wording import counted, listed

_MOST_LISTED = 30


def _keys(raw: RawColumn) -> list[str | None]:
    keys = [category_key(plain(label(cell))) for cell in raw.cells.distinct]
    return [keys[code] if code >= 0 else None for code in raw.cells.codes.tolist()]


def _name_columns(efforts: Table, attributes: Table, recipe: Recipe) -> tuple[RawColumn, RawColumn]:
    """The column in each table whose values match most."""
    for table in (efforts, attributes):
        if not table.length or not table.columns:
            raise EffortDeskError(
                f"There are no projects in {table.name} to join. Choose another file or sheet."
            )
    named = [raw for raw in efforts.columns if raw.heading.says("project", "name")]
    left = efforts.columns[0] if efforts.columns[0].settled or not named else named[0]
    wanted = set(_keys(left)) - {None}
    choices = [attributes.column(recipe.join_on)] if recipe.join_on else attributes.columns
    right = max(
        choices, key=lambda raw: (len(wanted.intersection(_keys(raw))), raw.heading.says("project", "name"))
    )
    if wanted.isdisjoint(_keys(right)):
        raise EffortDeskError(
            f"No project of {efforts.name} ({listed(quoted(left.cells.distinct[:3]))}, ...) is named in "
            f"{attributes.name}. Use the same names in both, or choose the columns of names "
            "(--roll-up, --join-on)."
        )
    return left, right


def join(efforts: Table, attributes: Table, recipe: Recipe) -> Table:
    """The attributes' rows with their efforts, and then the projects that have no attributes, left out."""
    left, right = _name_columns(efforts, attributes, recipe)
    unmatched = {key: row for row, key in reversed(list(enumerate(_keys(left)))) if key}
    matches = np.array([unmatched.pop(key, -1) if key else -1 for key in _keys(right)], dtype=np.intp)
    extra = np.setdiff1d(np.arange(efforts.length), matches)
    effort_rows = np.concatenate([matches, extra])
    attribute_rows = np.concatenate([np.arange(attributes.length), np.full(len(extra), -1)])

    added = [raw.take(effort_rows) for raw in efforts.columns if raw is not left]
    columns = []
    for raw in attributes.columns:
        column = replace(raw.take(attribute_rows), prefix=f"{attributes.name}!")
        if raw is right:
            column = _filled_from(column, left.take(effort_rows))
        elif raw.heading.says("status") and (
            status := next((r for r in added if _role(r) is Role.STATUS), None)
        ):
            column = _filled_from(column, status)
            added.remove(status)
        columns.append(column)
    carried = {raw.name for raw in columns}
    columns += [_yielding(raw, attributes) for raw in added if raw.settled or raw.name not in carried]
    if len(extra):
        columns.append(RawColumn(LEFT_OUT, attribute_rows < 0))
    names = distinct_names(raw.name for raw in columns)
    elsewhere = (replace(m, cell=m.cell and f"{attributes.name}!{m.cell}") for m in attributes.messages)
    return replace(
        efforts,
        columns=tuple(replace(raw, name=name) for raw, name in zip(columns, names, strict=True)),
        length=len(effort_rows),
        messages=(
            *efforts.messages,
            *elsewhere,
            *_mismatches(
                _names(left, extra), _names(right, np.flatnonzero(matches < 0)), efforts, attributes
            ),
        ),
    )


def _role(raw: RawColumn) -> Role | None:
    return raw.declared.role if raw.declared and raw.settled else None


def _filled_from(raw: RawColumn, other: RawColumn) -> RawColumn:
    return replace(raw, values=np.where(pd.isna(raw.values), other.values, raw.values))


def _yielding(raw: RawColumn, attributes: Table) -> RawColumn:
    """A size or an estimate recorded at the bid is better than one summed from the log."""
    headings = [
        other.heading for other in attributes.columns if not other.heading.says("actual", "late", "ratio")
    ]
    has_size = any(h.unit in SIZE_UNITS or (h.says("size") and not h.says("people")) for h in headings)
    has_estimate = any(
        h.says("planned") and (h.says("effort") or h.unit == "hours" or not h.others("planned"))
        for h in headings
    )
    if raw.declared and {Role.SIZE: has_size, Role.OWN_ESTIMATE: has_estimate}.get(_role(raw) or Role.INPUT):
        return replace(raw, declared=replace(raw.declared, role=Role.INPUT))
    return raw


def _names(raw: RawColumn, rows: np.ndarray) -> list[str]:
    return [label(raw.cells.distinct[code]) for code in raw.cells.codes[rows] if code >= 0]


def _mismatches(
    without_attributes: list[str], without_effort: list[str], efforts: Table, attributes: Table
) -> list[Message]:
    def with_hint(name: str) -> str:
        near = get_close_matches(name, without_effort[:500], n=1, cutoff=0.7)
        return f'"{name}" (is it "{near[0]}"?)' if near else f'"{name}"'

    texts = []
    if without_attributes:
        names = [*map(with_hint, without_attributes[:_MOST_LISTED]), *without_attributes[_MOST_LISTED:]]
        texts.append(
            f"{counted(len(names), 'project')} of {efforts.name} not found in {attributes.name}, and so "
            f"left out of learning: {listed(names, _MOST_LISTED)}."
        )
    if without_effort:
        texts.append(
            f"{counted(len(without_effort), 'project')} of {attributes.name} not found in {efforts.name}, "
            f"or named twice: {listed(quoted(without_effort), _MOST_LISTED)}."
        )
    return [Message(Severity.WARNING, f"{text} Use the same names in both.") for text in texts]
