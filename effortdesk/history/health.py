"""Checks a history for what is worth a second look. Nothing here changes or leaves out a project."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice

import numpy as np
import pandas as pd

from effortdesk.arrays import Floats, Indices, Mask
from effortdesk.errors import Severity, without_options
from effortdesk.history.cell_text import shown_text
from effortdesk.history.columns import FEATURE_ROLES, Column, Kind, Role
from effortdesk.history.table import History
from effortdesk.history.units import KLOC_IN, MONTHS_IN
from effortdesk.history.words import quoted
from effortdesk.progress import UNWATCHED, Monitor
from effortdesk.wording import counted, listed, recorded, rounded

MOST_LISTED = 50
_FEWEST = 8
# A value is odd if it is this many robust standard deviations from the usual, and this many times off.
_DEVIATIONS = 3.5
_LEAST_RATIO = 4.0
_LEAST_RATIO_ALONE = 10.0


class Topic(StrEnum):
    UNIT_SLIP = "Possible unit slips"
    OUTLIER = "Outliers"
    DUPLICATE = "Duplicates"
    NOT_LEARNT = "Not learnt from"
    GAP = "Gaps"
    IMPORT = "From the import"


@dataclass(frozen=True)
class Finding:
    """`rows` are the ids of the projects that it is about."""

    topic: Topic
    text: str
    column: str | None = None
    rows: tuple[int, ...] = ()


def check_health(history: History, monitor: Monitor = UNWATCHED) -> list[Finding]:
    """By topic. Of odd values in a column, and of duplicates, the first `MOST_LISTED` are given."""
    findings = [*islice(_duplicates(history), MOST_LISTED), *_not_learnt(history)]
    for column in history.columns:
        monitor.check()
        if column.role in (*FEATURE_ROLES, Role.DATE, Role.DURATION, Role.NAME):
            gaps = history.frame[column.name].isna().to_numpy()
            gaps = gaps & history.finished if column.role is Role.DURATION else gaps
            findings += _about(history, Topic.GAP, gaps, column.name, f"{column.name} is unknown for ", ".")
        if column.kind is Kind.NUMBER and column.role in (*FEATURE_ROLES, Role.EFFORT, Role.DURATION):
            findings += islice(_odd_values(history, column), MOST_LISTED)
    findings = _without_echoes(findings, history)
    for message in sorted(history.messages, key=lambda message: message.severity is Severity.INFO):
        rows = () if message.row is None else (message.row,)
        findings.append(Finding(Topic.IMPORT, without_options(str(message)), message.column, rows))
    return sorted(findings, key=lambda finding: list(Topic).index(finding.topic))


def _without_echoes(findings: list[Finding], history: History) -> list[Finding]:
    """An odd effort makes the team's estimate look odd too."""
    odd = [finding for finding in findings if finding.topic in (Topic.OUTLIER, Topic.UNIT_SLIP)]
    efforts = {finding.rows for finding in odd if finding.column == history.effort}
    echoes = {f for f in odd if f.column == history.own_estimate and f.rows in efforts}
    return [finding for finding in findings if finding not in echoes]


def _ids(history: History, rows: Mask | Indices) -> tuple[int, ...]:
    return tuple(history.frame.index[rows].tolist())


def _about(
    history: History, topic: Topic, rows: Mask, column: str | None, before: str, after: str
) -> list[Finding]:
    text = f"{before}{counted(int(rows.sum()), 'project')}{after}"
    return [Finding(topic, text, column, _ids(history, rows))] if rows.any() else []


def _not_learnt(history: History) -> Iterator[Finding]:
    if history.effort is None:
        yield Finding(Topic.NOT_LEARNT, "No column has the role Effort, so nothing can be learnt.")
        return
    status, running = history.with_role(Role.STATUS), history.unfinished_by_status
    for rows, column, why in (
        (~history.finished & ~running, history.effort, " with no effort."),
        (running, status.name if status else None, " still running or cancelled."),
        (history.finished & ~history.learnable, None, " that you left out."),
    ):
        yield from _about(history, Topic.NOT_LEARNT, rows, column, "", why)


def _duplicates(history: History) -> Iterator[Finding]:
    frame, named = history.frame[history.learnable], history.with_role(Role.NAME)
    seen: set[tuple[int, ...]] = set()
    if named:
        names = frame[named.name].dropna().astype("str").str.casefold().str.strip()
        for ids in _groups(names.to_frame()):
            seen.add(ids)
            text = f"{counted(len(ids), 'project')} are called {quoted([history.names[ids[0]]])[0]}."
            yield Finding(Topic.DUPLICATE, text, named.name, ids)
    compared = [name for name in (*history.features, history.effort, history.date) if name]
    # Projects of which little is known agree by chance.
    described = frame[compared].dropna(thresh=3)
    for ids in _groups(described) if len(described) else ():
        if ids not in seen:
            text = f"{listed(quoted(history.names[list(ids[:50])]), 3)} have the same inputs and effort."
            yield Finding(Topic.DUPLICATE, text, history.effort, ids)


def _groups(frame: pd.DataFrame) -> Iterator[tuple[int, ...]]:
    """The ids of each set of equal rows."""
    repeated = frame[frame.duplicated(keep=False)]
    groups = repeated.groupby(list(frame.columns), dropna=False, sort=False).ngroup().to_numpy()
    for group in pd.unique(groups):
        yield tuple(repeated.index[groups == group].tolist())


def _logs(history: History, name: str | None) -> Floats:
    values = history.frame[name].to_numpy(float) if name else np.full(len(history), np.nan)
    return np.log(np.where(history.learnable & (values > 0), values, np.nan))


def _off_line(x: Floats, y: Floats) -> Floats:
    """Residuals from Tukey's resistant line, which joins the medians of the lowest and highest thirds."""
    known = ~np.isnan(x + y)
    order = np.flatnonzero(known)[np.argsort(x[known])]
    low, high = order[: len(order) // 3], order[-(len(order) // 3) :]
    run = np.median(x[high]) - np.median(x[low])
    residuals = y - x * ((np.median(y[high]) - np.median(y[low])) / run if run else 0)
    return np.asarray(residuals - np.nanmedian(residuals))


def _spread(residuals: Floats) -> float:
    """A robust standard deviation. Unlike the median deviation, it is not 0 where most values are equal."""
    return float(np.nanquantile(np.abs(residuals), 0.75)) / 1.15


def _odd_values(history: History, column: Column) -> Iterator[Finding]:
    """Effort is judged against size, and a team's estimate against effort. The rest stand alone."""
    logs, values = _logs(history, column.name), history.frame[column.name].to_numpy()
    if column.role is not Role.INPUT:
        impossible = history.learnable & (values <= 0)
        yield from _about(
            history, Topic.OUTLIER, impossible, column.name, f"{column.name} is 0 or less for ", "."
        )
    if np.isfinite(logs).sum() < _FEWEST:
        return
    partner = {Role.EFFORT: history.size, Role.OWN_ESTIMATE: history.effort}.get(column.role)
    beside = _logs(history, partner)
    paired = np.isfinite(logs + beside)
    if paired.sum() < _FEWEST:
        paired[:] = False
    alone = logs - np.nanmedian(logs)
    off, spread = alone.copy(), np.full(len(logs), _spread(alone))
    if paired.any():
        off[paired] = _off_line(beside, logs)[paired]
        spread[paired] = _spread(off[paired])
    # More values reach further by chance: the largest of n normal ones is near sqrt(2 ln n).
    deviations = max(_DEVIATIONS, np.sqrt(2 * np.log(len(logs))))
    least = np.log(np.where(paired, _LEAST_RATIO, _LEAST_RATIO_ALONE))
    odd = np.flatnonzero(np.abs(off) > np.maximum(deviations * spread, least))
    for row in odd[np.argsort(-np.abs(off[odd]))]:
        ratio = float(np.exp(abs(off[row])))
        amount = f"{rounded(ratio)} times" if off[row] > 0 else f"1/{rounded(ratio)} of"
        usual = f"what its {partner} suggests" if paired[row] else "the usual"
        value = recorded(values[row]) if values[row] >= 100 else shown_text(values[row])
        text = f"{history.names.iloc[row]}: {column.name} is {value}, {amount} {usual}."
        slips = {unit: abs(off[row] - np.log(factor)) for unit, factor in _slips(history, column).items()}
        unit = min(slips, key=slips.__getitem__, default="")
        slipped = bool(unit) and slips[unit] < max(2 * spread[row], 0.2)
        topic, ids = Topic.UNIT_SLIP if slipped else Topic.OUTLIER, _ids(history, np.array([row]))
        yield Finding(topic, f"{text} Is it in {unit}?" if slipped else text, column.name, ids)


def _slips(history: History, column: Column) -> dict[str, float]:
    """Units that a value may have been entered in by mistake, each with how many times off it would be."""
    time, unit = history.work_time, column.unit or ""
    if hours := time.hours_in(unit):
        usual = {name: time.hours_in(name) or 1.0 for name in ("hours", "person-days", "person-months")}
        return {
            name: hours / each for name, each in (usual | {"minutes": 1 / 60, "seconds": 1 / 3600}).items()
        }
    for family in (KLOC_IN, MONTHS_IN):
        if unit in family:
            return {name: family[unit] / each for name, each in family.items()}
    return {}
