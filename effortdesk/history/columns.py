"""What a column holds (its kind), and what it is for (its role)."""

from dataclasses import dataclass
from enum import StrEnum

from effortdesk.history.units import DURATION_UNITS, EFFORT_UNITS, SIZE_UNITS


class Kind(StrEnum):
    NUMBER = "number"
    CATEGORY = "category"
    RATING = "rating"
    YES_NO = "yes/no"
    DATE = "date"
    TEXT = "text"


class Role(StrEnum):
    NAME = "name"
    EFFORT = "effort"
    SIZE = "size"
    INPUT = "input"
    OWN_ESTIMATE = "own estimate"
    DATE = "date"
    DURATION = "duration"
    STATUS = "status"
    AFTERWARDS = "known only afterwards"
    IGNORED = "ignored"


FEATURE_ROLES = frozenset({Role.SIZE, Role.INPUT, Role.OWN_ESTIMATE})
SINGLE_ROLES = frozenset(Role) - {Role.INPUT, Role.AFTERWARDS, Role.IGNORED}

KINDS_OF_ROLE: dict[Role, frozenset[Kind]] = dict.fromkeys(Role, frozenset(Kind)) | {
    Role.EFFORT: frozenset({Kind.NUMBER}),
    Role.SIZE: frozenset({Kind.NUMBER}),
    Role.OWN_ESTIMATE: frozenset({Kind.NUMBER}),
    Role.DURATION: frozenset({Kind.NUMBER}),
    Role.DATE: frozenset({Kind.DATE}),
    Role.INPUT: frozenset(Kind) - {Kind.TEXT},
}
UNITS_OF_ROLE = {
    Role.EFFORT: EFFORT_UNITS,
    Role.OWN_ESTIMATE: EFFORT_UNITS,
    Role.SIZE: SIZE_UNITS,
    Role.DURATION: DURATION_UNITS,
}


@dataclass(frozen=True)
class Column:
    """One column of a history, apart from its values.

    `levels` is a rating's whole scale from lowest to highest. `missing_codes` are numbers that stand for
    "unknown", such as -1 among counts. `reason` says why the column was given its role, and `help` explains
    it to someone filling in the form. `finished` lists the statuses that mean a project is finished, where
    the user has chosen them; without it they are recognised by their words.
    """

    name: str
    kind: Kind
    role: Role = Role.INPUT
    unit: str | None = None
    levels: tuple[str, ...] = ()
    missing_codes: tuple[float, ...] = ()
    reason: str = ""
    help: str = ""
    finished: tuple[str, ...] = ()
