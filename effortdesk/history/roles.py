"""Gives each column its role, from its heading and its values."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np

from effortdesk.history.candidates import (
    Candidate,
    could_be_names,
    date_score,
    duration_score,
    effort_score,
    is_id,
    name_score,
    open_end_score,
    own_estimate_score,
    size_score,
    status_score,
    total_of_parts,
)
from effortdesk.history.columns import Column, Kind, Role
from effortdesk.history.dates import read_date
from effortdesk.history.giveaways import find_giveaways
from effortdesk.history.units import SIZE_UNITS
from effortdesk.progress import UNWATCHED, Monitor

_STATE = re.compile(
    r"((project|overall|delivery|schedule|invoice|payment|billing|rag) )?status|rag|(project )?health"
    r"|result|cancell?ed( flag)?|percent (complete|done)"
)
_PERIOD = re.compile(r"(week|wk|kw|month|sprint) \d+|q [1-4]( \d{4})")
_BY_HEADING = {
    Role.EFFORT: "Its heading names the work that a project took.",
    Role.SIZE: "Its heading names a measure of size.",
    Role.OWN_ESTIMATE: "Its heading names an estimate made beforehand.",
    Role.DURATION: "How long a project took is known only afterwards, so it is no input.",
    Role.DATE: "It puts the projects in order of time.",
    Role.STATUS: "It says which projects are finished.",
    Role.NAME: "It tells the projects apart.",
}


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
    if _STATE.fullmatch(h.words):
        return "it says how the project went"
    if h.says("effort") or (c.is_work and not h.says("people")) or duration_score(c):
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
    if is_id(c):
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

    if not holder(Role.EFFORT) and (total := total_of_parts(candidates)):
        by_name[total.column.name] = total
        award(Role.EFFORT, lambda c: c is total)
    ties = award(Role.EFFORT, effort_score)
    effort = holder(Role.EFFORT)
    award(Role.OWN_ESTIMATE, lambda c: own_estimate_score(c, effort.column if effort else None), True)
    award(Role.SIZE, lambda c: size_score(c, effort.values if effort else None), True)
    award(Role.DURATION, duration_score)
    award(Role.STATUS, status_score)
    award(Role.DATE, date_score)
    if features is None:
        award(Role.STATUS, lambda c: open_end_score(c, holder(Role.DATE)))
    award(Role.NAME, name_score)
    award(Role.NAME, lambda c: c is candidates[0] and could_be_names(c))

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
    return columns, [] if _are_one_measure([by_name[name] for name in ties]) else ties


def _are_one_measure(efforts: Sequence[Candidate]) -> bool:
    """Whether they are the same effort in several units, so that it does not matter which is taken."""
    if len(efforts) < 2:
        return True
    values = np.array([c.values for c in efforts])
    known = values[:, (values > 0).any(axis=0)]
    if known.shape[1] < 3 or not (known > 0).all() or len({c.column.unit for c in efforts}) < len(efforts):
        return False
    return bool((np.ptp(np.log(known / known[0]), axis=1) < 0.05).all())


def _is_beyond_suspicion(c: Candidate) -> bool:
    return c.column.unit in SIZE_UNITS and not c.heading.says("ratio")
