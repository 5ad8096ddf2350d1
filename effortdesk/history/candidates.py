"""How well a column fits each role that only one column can have. A score of 0 is not at all."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from effortdesk.history.amounts import CURRENCIES
from effortdesk.history.columns import Column, Kind
from effortdesk.history.headings import Heading, read_heading
from effortdesk.history.statuses import means_finished
from effortdesk.history.units import DURATION_UNITS, EFFORT_UNITS, KLOC_IN, SIZE_UNITS

_WORK_UNITS = (*EFFORT_UNITS, "minutes", "seconds")
_CLEARLY_FINISHED = re.compile("done|finished|completed|delivered|abgeschlossen|termin|conclu", re.IGNORECASE)
_WHOLE_WORK = frozenset({"person", "man", "staff", "team", "work"})
_BILLING = re.compile("invoic|payment|billing|rechnung|zahlung|factur")
_STAGE_HEADINGS = ("phase", "stage", "version", "scenario", "plan per actual", "soll per ist")
_ESTIMATE = re.compile(r"(estimate|estimation|est|schatzung|schatting|stima|estimacion|guess|quote)\b")


@dataclass(frozen=True, eq=False)
class Candidate:
    """A column with its parsed values, before it has a role."""

    column: Column
    values: Any

    @cached_property
    def heading(self) -> Heading:
        return read_heading(self.column.name)

    @cached_property
    def known(self) -> np.ndarray:
        values = np.asarray(self.values, dtype=None if isinstance(self.values, np.ndarray) else object)
        return np.asarray(values[~pd.isna(values)])

    @cached_property
    def variety(self) -> float:
        """The share of the known values that differ."""
        return len(pd.unique(self.known)) / max(len(self.known), 1)

    @property
    def is_number(self) -> bool:
        return self.column.kind is Kind.NUMBER

    @property
    def is_serial(self) -> bool:
        """Whether it only counts the rows."""
        known = self.known
        return self.is_number and len(known) >= 6 and known[0] in (0, 1) and bool((np.diff(known) == 1).all())

    @property
    def is_work(self) -> bool:
        """Whether it is an amount of work, actual or planned."""
        if not self.is_number or self.heading.says("ratio", "experience"):
            return False
        return self.heading.says("effort") or self.column.unit in _WORK_UNITS


def effort_score(c: Candidate) -> float:
    """How well a column fits the role of effort: 0 is not at all."""
    h = c.heading
    if not c.is_number or c.column.unit in SIZE_UNITS:
        return 0
    if h.says("planned", "remaining", "ratio", "outcome", "experience", "adjustment"):
        return 0
    neutral = ("effort", "actual", "total", "project", "cost", "late")
    others = h.others(*neutral)
    if c.is_work:
        # "Dev hours" and "QA effort" are each a part at best, so they tie, and the user is asked.
        others = 2 if set(h.rest(*neutral)) - _WHOLE_WORK else 0
        base = 12 if h.says("duration") else 20 + 0.5 * (h.says("effort") and not others) - 9 * h.says("cost")
    elif h.says("cost"):
        base = 6
    elif others == 0 and (h.says("actual") or c.column.unit == "days"):
        base = 8
    else:
        return 0
    unfilled = 0 if len(c.known) else 4
    return max(base + 2 * h.says("actual") + 3 * h.says("total") - min(others, 3) - unfilled, 1)


def own_estimate_score(c: Candidate, effort: Column | None) -> float:
    h, unit = c.heading, c.column.unit
    if not c.is_number or not h.says("planned") or h.says("late", "outcome", "duration", "ratio", "actual"):
        return 0
    in_money = effort is not None and (effort.unit in CURRENCIES or read_heading(effort.name).says("cost"))
    others = h.others("planned", "effort", "first", "total", "people", "project", "cost")
    others -= "time" in h.words.split() and effort is not None and unit == read_heading(effort.name).unit
    if unit in SIZE_UNITS or h.says("size") or (h.says("cost") or unit in CURRENCIES) != in_money:
        return 0
    if unit in DURATION_UNITS and not h.says("effort") and h.words.startswith("plan"):
        return 0
    # "Expert estimate" is one, but "Estimated users" and "Required reliability" are not.
    is_noun = others <= 1 and not h.says("count", "quantity") and _ESTIMATE.search(h.words)
    bare = is_noun or (others == 0 and not h.says("people") and not re.search("budget|deadline|due", h.words))
    return (
        10 + 2 * h.says("first") + ("estim" in h.words) - min(others, 3)
        if c.is_work or bare or in_money
        else 0
    )


def size_score(c: Candidate, effort: np.ndarray | None) -> float:
    h, unit = c.heading, c.column.unit
    if not c.is_number or c.is_work or not len(c.known) or h.says("ratio", "outcome", "adjustment", "cost"):
        return 0
    fit = _log_correlation(c.values, effort)
    if unit in SIZE_UNITS:
        base = 10 if unit in KLOC_IN else 20  # Lines are counted at the end, and points at the start.
    elif h.says("size") and not h.says("people"):
        base = 18 - 3 * min(h.others("size", "project", "planned", "total", "actual", "late", "first"), 2)
    else:
        return 1 + fit if h.says("count") and fit > 0.5 else 0
    when = 3 * h.says("planned", "first") - 5 * h.says("actual", "late")
    return base + when + 2 * h.says("total") + (-1 if h.says("raw") else h.says("adjusted")) + fit


def _log_correlation(x: np.ndarray, y: np.ndarray | None) -> float:
    if y is None or (both := (x > 0) & (y > 0)).sum() < 3:
        return 0.0
    logs = np.log([x[both], y[both]])
    return float(np.corrcoef(logs)[0, 1]) if np.ptp(logs, axis=1).all() else 0.0


def duration_score(c: Candidate) -> float:
    h = c.heading
    if not c.is_number or h.says("planned", "experience", "ratio", "outcome", "effort", "people"):
        return 0
    others = h.others("duration", "actual", "total", "project") - ("time" in h.words.split())
    if h.says("duration") and (others <= 0 or not any(word in h.words for word in ("schedule", "length"))):
        return 10 + h.says("actual") - min(others, 3) - 5 * ("sprints" in h.words)
    return 6 if c.column.unit in DURATION_UNITS and others <= 0 else 0


def date_score(c: Candidate) -> float:
    h = c.heading
    if c.column.kind is not Kind.DATE or not len(c.known):
        return 0
    return (9 if h.says("start") else 7 if h.says("created") else 3 if h.says("end") else 5) - h.says(
        "planned"
    )


def status_score(c: Candidate) -> float:
    """A wrong status column would hide projects, so "Source: open, closed" and "State: New York" are none."""
    h, kind = c.heading, c.column.kind
    if not len(c.known):
        return 0
    if h.says("progress") and h.others("progress", "project", "ratio", "question") == 0:
        in_percent = "percent" in h.words or "progress" in h.words
        if kind is Kind.YES_NO or (c.is_number and (in_percent or set(c.known) <= {0, 1})):
            return 5
    is_plain = re.fullmatch("(proje[ck]t ?)?status", h.words) is not None
    if c.is_number and h.says("remaining") and (c.is_work or not h.others("remaining")):
        return 2 if np.mean(c.known == 0) >= 0.5 else 0
    if c.is_number:
        return 4 if is_plain and np.median(c.known) == c.known.max() in (1, 100) else 0
    if kind not in (Kind.CATEGORY, Kind.TEXT, Kind.RATING):
        return 4 if is_plain and kind is Kind.YES_NO else 0
    statuses = [status for status in pd.unique(c.known)[:20] if len(status) > 2 or is_plain]
    meanings = [means_finished(status) for status in statuses]
    recognised = 1 - meanings.count(None) / len(meanings) if meanings else 0
    if h.says("status") and _BILLING.search(h.words):
        return 0
    if is_plain and meanings and not recognised:  # Green and Red give way to a column that tells the stage.
        return 2.5
    if h.says("status"):
        return 10 + recognised if (is_plain and meanings) or (True in meanings and recognised > 0.4) else 0
    clear = h.words in _STAGE_HEADINGS or any(map(_CLEARLY_FINISHED.match, statuses))
    return 3 if clear and True in meanings and False in meanings and recognised > 0.7 else 0


def open_end_score(c: Candidate, start: Candidate | None) -> float:
    """An end date is the status where it is the latest projects that lack one. Elsewhere it is a gap."""
    if start is None or c.column.kind is not Kind.DATE or not c.heading.says("end"):
        return 0
    blank = pd.isna(c.values)
    if c.heading.says("planned") or not 0 < blank.mean() < 0.7:
        return 0
    return float(pd.Series(start.values).rank(pct=True)[blank].median() > 0.7)


def total_of_parts(candidates: Sequence[Candidate]) -> Candidate | None:
    """A column headed only Total, beside the hours of each phase or trade, in their unit."""
    parts = [c for c in candidates if c.is_work and effort_score(c)]
    if len(parts) < 2 or any(not c.heading.others("effort", "actual", "total", "project") for c in parts):
        return None
    summed, units = np.nansum([c.values for c in parts], axis=0), {c.column.unit for c in parts}
    for c in candidates:
        is_total = c.is_number and c.heading.says("total") and not c.heading.others("total")
        if (
            is_total
            and len(units) == 1
            and np.sum(np.abs(c.values - summed) <= 0.3 * summed) > len(summed) / 2
        ):
            return replace(c, column=replace(c.column, unit=c.column.unit or units.pop()))
    return None


def name_score(c: Candidate) -> float:
    h = c.heading
    if c.column.kind not in (Kind.TEXT, Kind.CATEGORY, Kind.NUMBER) or not len(c.known):
        return 0
    others = h.others("project", "name", "id", "code")
    if c.is_number:
        labelled = (h.says("project", "id") and others == 0) or is_id(c)
        return 2 + h.says("project") if labelled and c.variety == 1 and not c.column.unit else 0
    if h.says("project", "name") and others == 0 and c.variety > 0.5:
        return 10 + 2 * h.says("project") + h.says("name") - 4 * h.says("id", "code")
    if c.variety < 0.9 or (h.says("note") and "descri" not in h.words):
        return 0
    if h.says("name", "id"):
        return 6 - h.says("people") + h.says("name")
    if c.column.kind is Kind.TEXT:
        return 4 - 3 * h.says("note")
    return 0


def could_be_names(c: Candidate) -> bool:
    is_label = c.column.kind is Kind.CATEGORY and not c.heading.names_a_category and not c.column.levels
    return is_label and len(c.known) >= 3 and c.variety == 1 and min(map(len, c.known)) > 2


def is_id(c: Candidate) -> bool:
    if not c.is_number:
        return c.heading.says("id") and c.variety > 0.5 and len(c.known) >= 8
    if c.heading.says("id") and not c.heading.says("quantity") and not c.column.unit:
        return not (c.known % 1).any() and (c.variety > 0.5 or "id" in c.heading.words.split())
    return c.is_serial and c.heading.words in ("", "no", "n", "index", "row", "column 1", "column a", "pos")
