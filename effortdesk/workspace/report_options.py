"""What the user chose and wrote for the report."""

import base64
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from effortdesk.errors import EffortDeskError, unknown_name

PAPERS = ("A4", "Letter")
SECTIONS = {
    "scope": "Purpose and scope",
    "assumptions": "Assumptions and exclusions",
    "inputs": "Inputs",
    "analogues": "Similar projects",
    "drivers": "Drivers",
    "sensitivity": "Sensitivity",
    "budget": "Budget and price",
    "schedule": "Schedule and team",
    "scenarios": "Scenarios",
    "cross-checks": "Cross-checks",
    "track-record": "Track record",
    "limits": "Limits",
    "method": "Method and settings",
    "sign-off": "Sign-off",
}
CLIENT_SECTIONS = ("scope", "assumptions", "budget", "schedule", "sign-off")
_LARGEST_LOGO = 20_000_000


@dataclass(frozen=True)
class ReportOptions:
    """`sections` are keys of SECTIONS, which follow the summary. `logo` is a picture file's bytes in base 64.

    `assumptions` and `exclusions` hold one a line. A report `for_client` has only CLIENT_SECTIONS, cut
    down to scope, assumptions, price and dates.
    """

    company: str = ""
    author: str = ""
    recipient: str = ""
    logo: str = ""
    paper: str = "A4"
    for_client: bool = False
    sections: tuple[str, ...] = tuple(SECTIONS)
    purpose: str = ""
    scope: str = ""
    assumptions: str = ""
    exclusions: str = ""

    def __post_init__(self) -> None:
        paper = next((paper for paper in PAPERS if paper.casefold() == str(self.paper).casefold()), None)
        if paper is None:
            raise unknown_name("paper size", self.paper, PAPERS)
        sections = (self.sections,) if isinstance(self.sections, str) else tuple(self.sections)
        if unknown := [section for section in sections if section not in SECTIONS]:
            raise unknown_name("section", unknown[0], SECTIONS)
        object.__setattr__(self, "paper", paper)
        object.__setattr__(self, "sections", sections)

    @classmethod
    def client(cls, **options: Any) -> "ReportOptions":
        """The Client preset."""
        return cls(for_client=True, **options)

    @property
    def chosen(self) -> list[str]:
        """The sections to print, in order."""
        return [key for key in (CLIENT_SECTIONS if self.for_client else SECTIONS) if key in self.sections]

    def for_next_project(self) -> "ReportOptions":
        return replace(self, recipient="", purpose="", scope="", assumptions="", exclusions="")

    def with_logo(self, path: str | Path) -> "ReportOptions":
        """With a copy of this picture, so that the file may move or go."""
        try:
            with Path(path).open("rb") as stream:
                content = stream.read(_LARGEST_LOGO + 1)
        except OSError as error:
            raise EffortDeskError(
                f"{path} could not be read: {error.strerror}. Choose another logo."
            ) from error
        if not 0 < len(content) <= _LARGEST_LOGO:
            raise EffortDeskError(f"{path} is empty or over 20 MB. Choose another logo.")
        return replace(self, logo=base64.b64encode(content).decode("ascii"))
