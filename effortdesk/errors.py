"""What EffortDesk tells its user: errors that stop a job, and messages that do not."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from enum import StrEnum

_MOST_CHOICES = 40


class EffortDeskError(Exception):
    """Base of every error meant for the user. Its text names the cause and the remedy."""


class Cancelled(EffortDeskError):
    """The user stopped a job."""


class Severity(StrEnum):
    INFO = "info"
    WARNING = "warning"
    ERROR = "error"


@dataclass(frozen=True)
class Message:
    """A remark, with the place that it is about.

    `cell` is an address in the source file, such as "D7". `column` is a heading and `row` a project's id
    in the history, so that the window can lead there.
    """

    severity: Severity
    text: str
    cell: str | None = None
    column: str | None = None
    row: int | None = None

    def __str__(self) -> str:
        return f"{self.cell}: {self.text}" if self.cell else self.text


def without_options(text: str) -> str:
    """For the window. A message names its command-line option in brackets, as in "Choose it (--effort)"."""
    return re.sub(r" \(--[^()]*\)", "", text)


def unknown_name(what: str, name: object, known: Iterable[str]) -> EffortDeskError:
    """The error for a name that is not among `known`, with the nearest one suggested."""
    names = {option.casefold(): option for option in known}
    near = get_close_matches(str(name).casefold(), names, n=1)
    hint = f' Did you mean "{names[near[0]]}"?' if near else ""
    some = ", ".join(list(names.values())[:_MOST_CHOICES]) + (" and more" * (len(names) > _MOST_CHOICES))
    choices = f"Choose from: {some}." if names else "There is none to choose from."
    return EffortDeskError(f'There is no {what} "{name}".{hint} {choices}')
