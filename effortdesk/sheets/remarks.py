"""What a manager should know about a history that has just been imported."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from effortdesk.arrays import Mask
from effortdesk.errors import Message, Severity
from effortdesk.history.columns import Kind, Role
from effortdesk.history.headings import read_heading
from effortdesk.history.table import History
from effortdesk.history.words import quoted
from effortdesk.sheets.doubts import unknown_statuses
from effortdesk.sheets.table import Table
from effortdesk.wording import counted, listed


def remarks(history: History, table: Table) -> Iterator[Message]:
    def about(rows: Mask, column: str, text: str) -> Iterator[Message]:
        ids = np.flatnonzero(rows)
        if len(ids):
            names = quoted(history.names.iloc[ids[:8]])
            named = listed([*names, *[""] * (len(ids) - len(names))], 8)
            cell = table.column(column).address(ids[0])
            yield Message(
                Severity.WARNING,
                f"{text.format(counted(len(ids), 'project'))}: {named}.",
                cell,
                column,
                int(ids[0]),
            )

    for column in history.columns:
        if column.role is Role.AFTERWARDS:
            yield Message(
                Severity.INFO, f'"{column.name}" is not an input. {column.reason}', column=column.name
            )
    if history.effort is None:
        return
    heading = read_heading(history.effort)
    if history.effort_unit == "person-days" and heading.unit == "days" and not heading.says("effort"):
        text = f'"{history.effort}" is read as days of work. If not, choose another effort column.'
        yield Message(Severity.WARNING, text, column=history.effort)
    effort, by_status = history.frame[history.effort].to_numpy(), history.unfinished_by_status
    yield from about(
        ~(effort > 0) & ~by_status, history.effort, "Kept but not learnt from, {} with no effort"
    )
    if status := history.with_role(Role.STATUS):
        unknown = unknown_statuses(history)
        doubtful = history.frame[status.name].isin(unknown).to_numpy()
        text = "Kept but not learnt from, {} still running or cancelled"
        yield from about(by_status & ~doubtful, status.name, text)
        said = history.frame[status.name]
        if status.kind is Kind.CATEGORY and not by_status.any():
            text = "If they are still running, give them a status. It is blank, and taken as finished, for {}"
            yield from about(said.isna().to_numpy() & (effort > 0), status.name, text)
        if unknown:
            meaning = "not finished, and is not learnt from" if by_status[doubtful].any() else "finished"
            text = (
                f"{status.name}: {listed(quoted(unknown))} is taken to mean {meaning}. To change that, "
                "choose the statuses that mean finished (--finished)."
            )
            yield Message(Severity.WARNING, text, column=status.name)
    else:
        for end in (c for c in history.columns if c.kind is Kind.DATE):
            heading, blank = read_heading(end.name), history.frame[end.name].isna().to_numpy()
            if heading.says("end") and not heading.says("planned") and blank.mean() < 0.5:
                text = (
                    "If they are still running, give this column the role Status. There is no end date for {}"
                )
                yield from about(blank & (effort > 0), end.name, text)
    if history.date:
        ahead = (history.frame[history.date] > pd.Timestamp.today()).to_numpy() & history.finished
        text = "Check the order of day, month and year: there is a date after today for {} with an effort"
        yield from about(ahead, history.date, text)
    if history.own_estimate:
        copied = history.frame[history.own_estimate].to_numpy()[effort > 0] == effort[effort > 0]
        if len(copied) >= 5 and copied.mean() > 0.8:
            text = (
                f'"{history.own_estimate}" equals the effort in most projects. If it was overwritten when '
                'they ended, give it the role "known only afterwards".'
            )
            yield Message(Severity.WARNING, text, column=history.own_estimate)
