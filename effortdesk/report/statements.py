"""The sections in the user's own words."""

import re
from collections.abc import Iterator

from effortdesk.report.blocks import Block, Bullets, Heading, Paragraph
from effortdesk.report.direction import isolated
from effortdesk.workspace.report_options import ReportOptions

_TYPED_BULLET = re.compile(r"^[-*•–]\s+")


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def paragraphs(text: str) -> list[Block]:
    """A paragraph for each line. Lines typed as a list become one."""
    blocks: list[Block] = []
    for line in _lines(text):
        item = _TYPED_BULLET.sub("", line)
        if item == line:
            blocks.append(Paragraph(line))
        elif blocks and isinstance(last := blocks[-1], Bullets):
            blocks[-1] = Bullets([*last.items, item])
        else:
            blocks.append(Bullets([item]))
    return blocks


def scope(options: ReportOptions, title: str, measure: str) -> Iterator[Block]:
    yield from paragraphs(
        options.purpose or f"This report gives the likely {measure} of {isolated(title)}, and its basis."
    )
    if stated := paragraphs(options.scope):
        yield Heading("Scope")
        yield from stated


def assumptions(options: ReportOptions) -> Iterator[Block]:
    for title, text in (("Assumed", options.assumptions), ("Not included", options.exclusions)):
        if items := [_TYPED_BULLET.sub("", line) for line in _lines(text)]:
            yield Heading(title)
            yield Bullets(items)
