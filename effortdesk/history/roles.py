"""Gives each column its role, from its heading and its values."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from effortdesk.history.amounts import CURRENCIES
from effortdesk.history.columns import Column, Kind, Role
from effortdesk.history.dates import read_date
from effortdesk.history.giveaways import find_giveaways
from effortdesk.history.headings import Heading, read_heading
from effortdesk.history.units import DURATION_UNITS, EFFORT_UNITS, KLOC_IN, SIZE_UNITS
from effortdesk.history.words import means_finished
from effortdesk.progress import UNWATCHED, Monitor

_WORK_UNITS = (*EFFORT_UNITS, "minutes", "seconds")
_CLEARLY_FINISHED = re.compile("done|finished|completed|delivered|abgeschlossen|termin|conclu", re.IGNORECASE)
_STAGE_HEADINGS = ("phase", "stage", "version", "scenario", "plan per actual", "soll per ist")
_PERIOD = re.compile(r"(week|wk|kw|month|sprint) \d+|q [1-4]( \d{4})")
_ESTIMATE = re.compile(r"(estimate|estimation|est|schatzung|schatting|stima|estimacion|guess|quote)\b")
_BY_HEADING = {
    Role.EFFORT: "Its heading names the work that a project took.",
    Role.SIZE: "Its heading names a measure of size.",
    Role.OWN_ESTIMATE: "Its heading names an estimate made beforehand.",
    Role.DURATION: "How long a project took is known only afterwards, so it is no input.",
    Role.DATE: "It puts the projects in order of time.",
    Role.STATUS: "It says which projects are finished.",
    Role.NAME: "It tells the projects apart.",
}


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
    others = h.others("effort", "actual", "total", "project", "cost", "late")
    if c.is_work:
        base = 12 if h.says("duration") else 20 + 0.5 * h.says("effort") - 9 * h.says("cost")
    elif h.says("cost"):
        base = 6
    elif others == 0 and (h.says("actual") or c.column.unit == "days"):
        base = 8
    else:
        return 0
    unfilled = 0 if len(c.known) else 4
    return max(base + 2 * h.says("actual") + 3 * h.says("total") - min(others, 3) - unfilled, 1)


def _own_estimate_score(c: Candidate, effort: Column | None) -> float:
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


def _size_score(c: Candidate, effort: np.ndarray | None) -> float:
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


def _duration_score(c: Candidate) -> float:
    h = c.heading
    if not c.is_number or h.says("planned", "experience", "ratio", "outcome", "effort", "people"):
        return 0
    others = h.others("duration", "actual", "total", "project") - ("time" in h.words.split())
    if h.says("duration") and (others <= 0 or not any(word in h.words for word in ("schedule", "length"))):
        return 10 + h.says("actual") - min(others, 3) - 5 * ("sprints" in h.words)
    return 6 if c.column.unit in DURATION_UNITS and others <= 0 else 0


def _date_score(c: Candidate) -> float:
    h = c.heading
    if c.column.kind is not Kind.DATE or not len(c.known):
        return 0
    return (9 if h.says("start") else 7 if h.says("created") else 3 if h.says("end") else 5) - h.says(
        "planned"
    )


def _status_score(c: Candidate) -> float:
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
    if h.says("status"):
        return 10 + recognised if (is_plain and meanings) or (True in meanings and recognised > 0.4) else 0
    clear = h.words in _STAGE_HEADINGS or any(map(_CLEARLY_FINISHED.match, statuses))
    return 3 if clear and True in meanings and False in meanings and recognised > 0.7 else 0


def _open_end_score(c: Candidate, start: Candidate | None) -> float:
    """An end date is the status where it is the latest projects that lack one. Elsewhere it is a gap."""
    if start is None or c.column.kind is not Kind.DATE or not c.heading.says("end"):
        return 0
    blank = pd.isna(c.values)
    if c.heading.says("planned") or not 0 < blank.mean() < 0.5:
        return 0
    return float(pd.Series(start.values).rank(pct=True)[blank].median() > 0.7)


def _total_of_parts(candidates: Sequence[Candidate]) -> Candidate | None:
    """A column headed only Total, beside the hours of each phase or trade, in their unit."""
    parts = [c for c in candidates if c.is_work and effort_score(c)]
    if len(parts) < 2 or any(not c.heading.others("effort", "actual", "total", "project") for c in parts):
        return None
    summed, units = np.nansum([c.values for c in parts], axis=0), {c.column.unit for c in parts}
    for c in candidates:
        is_total = c.is_number and c.heading.says("total") and not c.heading.others("total")
        if is_total and len(units) == 1 and np.mean(np.abs(c.values - summed) <= 0.3 * summed) > 0.5:
            return replace(c, column=replace(c.column, unit=c.column.unit or units.pop()))
    return None


def _name_score(c: Candidate) -> float:
    h = c.heading
    if c.column.kind not in (Kind.TEXT, Kind.CATEGORY, Kind.NUMBER) or not len(c.known):
        return 0
    others = h.others("project", "name", "id", "code")
    if c.is_number:
        labelled = (h.says("project", "id") and others == 0) or _is_id(c)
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


def _could_be_names(c: Candidate) -> bool:
    is_label = c.column.kind is Kind.CATEGORY and not c.heading.names_a_category and not c.column.levels
    return is_label and len(c.known) >= 3 and c.variety == 1 and min(map(len, c.known)) > 2


def _is_id(c: Candidate) -> bool:
    if not c.is_number:
        return c.heading.says("id") and c.variety > 0.5 and len(c.known) >= 8
    if c.heading.says("id") and not c.heading.says("quantity") and not c.column.unit:
        return not (c.known % 1).any() and (c.variety > 0.5 or "id" in c.heading.words.split())
    return c.is_serial and c.heading.words in ("", "no", "n", "index", "row", "column 1", "column a", "pos")


def _known_afterwards(c: Candidate) -> str | None:
    h = c.heading
    if h.says("outcome") and ("budget" in h.words or not h.says("planned", "first")):
        return "its heading names an outcome"
    if h.says("planned") and (
        h.says("late", "actual") or re.search("error|accura|varia|devia|overr", h.words)
    ):
        return "it was worked out after the project began"
    if h.says("planned", "experience", "first", "adjustment"):
        return None
    if h.says("actual", "late") and (c.is_number or h.words.startswith(("actual ", "final "))):
        return "its heading says that it was measured at the end"
    if h.says("effort") or (c.is_work and not h.says("people")) or _duration_score(c):
        return "it is part of the work or time that the project took"
    if c.is_number and (read_date(c.column.name) or _PERIOD.fullmatch(h.words)):
        return "it was recorded while the project ran"
    if c.is_number and h.says("cost") and not h.says("ratio"):
        return "cost follows from effort"
    if c.is_number and h.says("ratio") and (h.unit in SIZE_UNITS) and (h.says("cost") or "h" in h.words):
        return "it is effort or cost for each unit of size"
    if h.says("end") and (c.column.kind is Kind.DATE or h.says("year", "date")):
        return "it says when the project ended"
    return None


def _plain_role(c: Candidate) -> tuple[Role, str]:
    if not len(c.known):
        return Role.IGNORED, "It is empty."
    if _is_id(c):
        return Role.IGNORED, "It only numbers the rows."
    if reason := _known_afterwards(c):
        return Role.AFTERWARDS, f"It is known only afterwards: {reason}."
    if c.column.kind is Kind.TEXT:
        return Role.IGNORED, "It is free text."
    if c.column.kind is Kind.DATE:
        return Role.IGNORED, "Another column dates the projects."
    return Role.INPUT, "Nothing suggests that it is known only afterwards."


def assign_roles(
    candidates: Sequence[Candidate],
    settled: Mapping[str, tuple[Role, str]],
    features: Collection[str] | None = None,
    without: Collection[Role] = (),
    monitor: Monitor = UNWATCHED,
) -> tuple[list[Column], list[str]]:
    """The columns with their roles and reasons, and the columns that tie for effort if none stands out.

    `settled` has the role and reason of columns that are not to be detected. Where `features` are given,
    they are the only inputs.
    """
    roles, by_name = dict(settled), {c.column.name: c for c in candidates}

    def holder(role: Role) -> Candidate | None:
        return next((by_name[name] for name, (given, _) in roles.items() if given is role), None)

    def award(role: Role, score: Callable[[Candidate], float], is_feature: bool = False) -> list[str]:
        if role in without or holder(role):
            return []
        free = (name for name in by_name if name not in roles)
        scores = {n: score(by_name[n]) for n in free if features is None or (n in features) == is_feature}
        best = [name for name, points in scores.items() if 0 < points == max(scores.values())]
        roles.update(dict.fromkeys(best[:1], (role, _BY_HEADING[role])))
        return best

    if not holder(Role.EFFORT) and (total := _total_of_parts(candidates)):
        by_name[total.column.name] = total
        award(Role.EFFORT, lambda c: c is total)
    ties = award(Role.EFFORT, effort_score)
    effort = holder(Role.EFFORT)
    award(Role.OWN_ESTIMATE, lambda c: _own_estimate_score(c, effort.column if effort else None), True)
    award(Role.SIZE, lambda c: _size_score(c, effort.values if effort else None), True)
    award(Role.DURATION, _duration_score)
    award(Role.STATUS, _status_score)
    award(Role.DATE, _date_score)
    if features is None:
        award(Role.STATUS, lambda c: _open_end_score(c, holder(Role.DATE)))
    award(Role.NAME, _name_score)
    award(Role.NAME, lambda c: c is candidates[0] and _could_be_names(c))

    rest = {name: _plain_role(c) for name, c in by_name.items() if name not in roles}
    if features is not None:
        for name, (role, _) in rest.items():
            if name in features:
                rest[name] = Role.INPUT, "You chose it as an input."
            elif role is Role.INPUT:
                rest[name] = Role.IGNORED, "It is not among the inputs that you chose."
    elif effort:
        size = holder(Role.SIZE)
        numbers = {name: c.values for name, c in by_name.items() if c.is_number and c is not effort}
        suspects = {name for name, (role, _) in rest.items() if role is Role.INPUT and name in numbers}
        suspects -= {name for name in suspects if _is_beyond_suspicion(by_name[name])}
        outcomes = {n for n, (role, _) in (roles | rest).items() if role in (Role.AFTERWARDS, Role.DURATION)}
        found = find_giveaways(
            effort.values, numbers, suspects, outcomes, size.column.name if size else None, monitor
        )
        rest |= {name: (Role.AFTERWARDS, f"It gives the answer away: {why}.") for name, why in found.items()}
    roles |= rest
    columns = [replace(c.column, role=roles[name][0], reason=roles[name][1]) for name, c in by_name.items()]
    return columns, ties if len(ties) > 1 else []


def _is_beyond_suspicion(c: Candidate) -> bool:
    return c.column.unit in SIZE_UNITS and not c.heading.says("ratio")
