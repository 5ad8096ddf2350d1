"""Finds which of a log's projects are finished, running or cancelled."""

import numpy as np
import pandas as pd

from effortdesk.arrays import Floats, Mask
from effortdesk.errors import Severity
from effortdesk.history.columns import Column, Kind
from effortdesk.history.parsing import parse_value
from effortdesk.history.statuses import finished_statuses, is_cancelled, means_finished
from effortdesk.sheets.logs.fields import headed, rows_where
from effortdesk.sheets.logs.grouping import Groups
from effortdesk.sheets.logs.reading import LogReader
from effortdesk.sheets.table import FINISHED

# A finished project keeps a few ideas that nobody took up, and the odd ticket that nobody closed.
_OPEN_HOURS, _OPEN_ITEMS = 0.05, 0.3
_RECENT_DAYS, _LONG_LOG_DAYS = 14, 180


def statuses(
    source: LogReader, groups: Groups, hours: Floats, resolved: Floats, first: Floats, last: Floats
) -> np.ndarray:
    """Of each project. `hours` and `resolved` are of the rows, and `first` and `last` of the projects."""
    log, status = source.log, np.full(len(groups.names), FINISHED, dtype=object)
    is_open, cancelled = np.isnan(resolved) & (log.resolved is not None), np.zeros(len(hours), dtype=bool)
    if log.status:
        labels, codes = [str(cell) for cell in log.status.cells.distinct], log.status.cells.codes
        done = set(finished_statuses(labels, source.recipe.finished))
        cancelled = np.array([*map(is_cancelled, labels), False])[codes]
        unknown = np.array([*(means_finished(text) is None for text in labels), True])[codes]
        by_word = np.array([*(text not in done for text in labels), False])[codes]
        # A team's own word for done is told by the date of resolution, where there is one.
        by_date = unknown & (log.resolved is not None and not source.recipe.finished)
        is_open = np.where(by_date, is_open, by_word)
    cancelled[rows_where(headed(source.table, "resolution|losung"), is_cancelled)] = True
    is_open &= ~cancelled
    items, total = groups.sum(1, groups.is_item), groups.sum(hours)
    running = groups.sum(hours * is_open) > _OPEN_HOURS * total
    running |= groups.sum(is_open, groups.is_item) > _OPEN_ITEMS * items
    if running.any():
        source.say(
            f"A project counts as running if over {_OPEN_ITEMS:.0%} of its items are open, or open "
            f"items hold over {_OPEN_HOURS:.0%} of its hours."
        )
    status[running | _after_cut_off(source, first, last)] = "Running"
    status[groups.sum(cancelled, groups.is_item) > items / 2] = "Cancelled"
    return status


def _after_cut_off(source: LogReader, first: Floats, last: Floats) -> Mask:
    if source.recipe.cut_off:
        day = parse_value(
            source.recipe.cut_off, Column("The cut-off", Kind.DATE), day_first=source.recipe.day_first
        )
        if np.isnan(last).all():
            source.say("The cut-off date is not used, because the log has no dates.", Severity.WARNING)
        return last > (day - pd.Timestamp(0)).days if isinstance(day, pd.Timestamp) else last > np.inf
    if source.log.status or source.log.resolved or np.isnan(last).all():
        return last > np.inf
    end = np.nanmax(last)
    recent = last > end - _RECENT_DAYS
    if end - np.nanmin(first) < _LONG_LOG_DAYS or recent.mean() > 0.5:
        source.say(
            "The log does not show which projects are still running. If some are, give a cut-off date "
            "(--cut-off)."
        )
        return last > np.inf
    source.say(
        f"Projects with time in the log's last {_RECENT_DAYS} days count as running. To change that, "
        "give a cut-off date (--cut-off)."
    )
    return recent
