"""A column that gives each row's unit or currency, as "Unit" does beside "Effort"."""

import re
from dataclasses import replace
from typing import Any

import numpy as np

from effortdesk.history.amounts import CURRENCIES, TIME_UNITS
from effortdesk.history.columns import Column, Kind, Role
from effortdesk.history.parsing import amounts_in, label
from effortdesk.sheets.table import RawColumn, Table

_HEADING = re.compile(
    r"((effort|cost|time) )?(units?|uom|unit of measure|einheit|unite|unidad|unita|unidade|eenheid|currency"
    r"|ccy|wahrung|devise|moneda|moeda|valuta|waluta)"
)


def with_units_in_cells(table: Table) -> Table:
    """The table with those units written after the amounts, where the parser converts or refuses them."""
    for units in (raw for raw in table.columns if _HEADING.fullmatch(raw.heading.words) and not raw.settled):
        named = {parts[0].unit if (parts := amounts_in(f"1 {cell}")) else "" for cell in units.cells.distinct}
        is_money = len(named) > 1 and named <= CURRENCIES
        if not is_money and not (named and named <= set(TIME_UNITS)):
            continue
        if (
            not is_money
            and all(len(label(cell)) == 1 for cell in units.cells.distinct)
            and "hours" not in named
        ):
            continue  # Business units D and S.
        measured = [raw for raw in table.columns if raw is not units and _is_measured(raw, is_money)]
        changed = {raw: _with_units(raw, units) for raw in measured}
        if changed and not is_money:
            reason = f'It gives the unit of "{measured[0].name}".'
            ignored = Column(units.name, Kind.CATEGORY, Role.IGNORED, reason=reason)
            changed[units] = replace(units, declared=ignored, settled=True)
        table = replace(table, columns=tuple(changed.get(raw, raw) for raw in table.columns))
    return table


def _is_measured(raw: RawColumn, is_money: bool) -> bool:
    h = raw.heading
    if h.unit or raw.settled or h.says("ratio"):
        return False
    is_bare = h.says("actual", "planned") and not h.others("actual", "planned", "total", "first")
    return is_bare or h.says("cost" if is_money else "effort")


def _with_units(raw: RawColumn, units: RawColumn) -> RawColumn:
    def written(cell: Any, unit: Any) -> Any:
        parts = amounts_in(cell)
        if not isinstance(unit, str) or not parts or parts[0].unit:
            return cell
        # A stored 1.125 must not come to look like a thousand and more.
        number = cell if isinstance(cell, str) else re.sub(r"(\.\d{3})$", r"\g<1>0", label(cell))
        return f"{number} {unit}"

    return replace(raw, values=np.array(list(map(written, raw.values, units.values)), dtype=object))
