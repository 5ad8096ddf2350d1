"""Projects that are kept but not learnt from, for reasons that no status column gives."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from effortdesk.arrays import Mask
from effortdesk.errors import Message, Severity
from effortdesk.history.columns import Column, Kind, Role
from effortdesk.history.headings import read_heading
from effortdesk.history.statuses import clauses_of, is_cancelled, means_finished, remark_on_state
from effortdesk.history.table import History
from effortdesk.history.words import quoted, word_key
from effortdesk.sheets.recipe import Recipe
from effortdesk.sheets.table import RawColumn, Table
from effortdesk.wording import counted, listed

_OVERHEAD = re.compile(
    r"\W*((annual|sick|paid|unpaid|parental) leave|leave|(public |bank )?holidays?|vacation|pto|time off"
    r"|sick(ness)?|absences?|admin(istration)?|internal|overheads?|bench|meetings|training|non billable"
    r"|(no|without) project|urlaub|krank(heit)?|feiertag|intern|conges?|maladie|vacaciones|ferie|verlof)\W*"
)
# Only texts with one of these are worth taking apart.
_HINT = re.compile(
    "cancel|aban|abort|termina|scrap|abge|storn|nul|afgeb|avbr|runn|going|progr|underw|wip|finish|hold|paus"
    "|susp|stop|kill|not |never|still|so far|to date|partial|%|l[aä]uf|arbeit|nicht"
    "|c[ou]+rs|andam|loo?p|trakc|ende"
)


def with_copies_left_out(history: History, table: Table) -> History:
    """A row pasted twice would count twice, and would flatter a backtest by being estimated from itself."""
    name = history.with_role(Role.NAME)
    if name is None or history.frame[name.name].is_unique:
        return history
    copies = history.frame.duplicated().to_numpy() & history.frame[name.name].notna().to_numpy()
    count = int((copies & history.learnable).sum())
    what = f"{counted(count, 'exact copy', 'exact copies')} of an earlier row"
    return _left_out(history, table, copies, name.name, what)


def with_overheads_left_out(history: History, table: Table, recipe: Recipe) -> History:
    """Timesheets book leave and administration as if they were projects."""
    name = history.with_role(Role.NAME)
    if name is None or Role.STATUS in recipe.without:
        return history
    rows = np.array([_OVERHEAD.fullmatch(word_key(text)) is not None for text in history.names], dtype=bool)
    return _left_out(history, table, rows, name.name, "time that is booked to no project")


def with_unfinished_left_out(history: History, table: Table, recipe: Recipe) -> History:
    """A partial effort does more harm than a project left out, so a plain remark is taken at its word."""
    if Role.STATUS in recipe.without or history.effort is None:
        return history
    status = history.with_role(Role.STATUS)
    unsure = np.ones(len(history), dtype=bool)
    if status and status.kind is not Kind.DATE and not table.column(status.name).settled:
        values = history.frame[status.name]
        unsure = ~values.isin([v for v in values.dropna().unique() if means_finished(str(v))]).to_numpy()
    chosen = {
        table.find(choice.name) for choice in recipe.columns if choice.role in (Role.IGNORED, Role.INPUT)
    }
    for column in history.columns:
        raw = table.column(column.name)
        if column is status or raw in chosen:
            continue
        for rows, what in _signs(history, column, raw, unsure):
            count = counted(int((rows & history.learnable).sum()), "project")
            history = _left_out(history, table, rows, column.name, f'{count} that "{column.name}" {what}')
    return history


def _signs(history: History, column: Column, raw: RawColumn, unsure: Mask) -> Iterator[tuple[Mask, str]]:
    """A status that says finished outweighs a stale note, but a cancelled project is closed too."""
    heading, values = read_heading(column.name), history.frame[column.name]
    is_end = column.kind is Kind.DATE and heading.says("end") and not heading.says("planned")
    if column.kind is Kind.YES_NO and is_cancelled(column.name) and not heading.others("progress", "project"):
        yield values.to_numpy(bool, na_value=False), "marks as cancelled"
    if is_end and history.date and not raw.settled:
        today = pd.Timestamp.today()
        yield (
            ((history.frame[history.date] <= today) & (values > today)).to_numpy() & unsure,
            "ends after today",
        )
    if raw.cells.numeric or not (is_end or column.kind in (Kind.TEXT, Kind.CATEGORY)):
        return
    is_name = column.role is Role.NAME
    states = {
        place: remark_on_state(clauses_of(cell)[is_name:])
        for place, cell in enumerate(raw.cells.distinct.tolist())
        if type(cell) is str and _HINT.search(cell.lower())
    }
    for state in sorted(set(filter(None, states.values()))):
        rows = np.isin(raw.cells.codes, [place for place in states if states[place] == state])
        if state == "cancelled":
            yield rows, "calls cancelled"
        elif (
            is_name or is_end or column.kind is Kind.TEXT
        ):  # As a category, Ongoing may be a kind of contract.
            yield rows & unsure, "calls unfinished"


def _left_out(history: History, table: Table, rows: Mask, column: str, what: str) -> History:
    ids = history.frame.index[rows & history.learnable].tolist()
    if not ids:
        return history
    text = f"Kept but not learnt from, {what}: {listed(quoted(history.names[ids].unique()))}."
    message = Message(Severity.WARNING, text, table.column(column).address(ids[0]), column, ids[0])
    return replace(history, left_out=history.left_out.union(ids), messages=(*history.messages, message))
