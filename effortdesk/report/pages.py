"""A Report to pages of ink: the title, page breaks, contents, and what runs along the foot."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from effortdesk.charts.palette import LIGHT
from effortdesk.charts.picture import WIDTH, Picture
from effortdesk.progress import Monitor
from effortdesk.report.blocks import Block, Figure, Note, Paragraph, Report, Section, Signatures, Table
from effortdesk.report.ink import (
    CELL,
    COLUMN,
    NAVY,
    SMALL,
    Fill,
    Image,
    Ink,
    Strip,
    Style,
    Words,
    held,
    spaced,
    together,
)
from effortdesk.report.typesetting import Typesetter

PAPER_SIZES = {"A4": (793.7, 1122.5), "Letter": (816.0, 1056.0)}
_TOP, _FOOT = 62, 78
_TITLE, _SECTION = Style(30, 37, NAVY, bold=True), Style(17.5, 24, NAVY, bold=True)
_KIND, _COMPANY = Style(13, 20, LIGHT.accent, bold=True), Style(14, 19, NAVY, bold=True)
_FOOTER = replace(SMALL, size=9.6)
_LONGEST_LEAD = 4

Page = list[Ink]


def lay_out(report: Report, pictures: Mapping[Figure, Picture], monitor: Monitor) -> list[Page]:
    """Ink is placed from the left edge of the text, and from the top of the paper."""
    setter, height = Typesetter(pictures), PAPER_SIZES[report.paper][1]
    flow = _Flow(height - _FOOT)
    flow.add([*_masthead(report, setter), *_body(report.summary, setter, monitor)])
    front, room = flow.pages[-1], flow.bottom - flow.y
    if report.sections and not report.brief:
        flow.turn()
    starts = []
    parts = [_section(number, section, setter, monitor) for number, section in enumerate(report.sections, 1)]
    for number, (section, strips) in enumerate(zip(report.sections, parts, strict=True), 1):
        if number == len(parts) - 1 and isinstance(report.sections[-1].blocks[0], Signatures):
            flow.make_room([*strips, *parts[-1]])  # Nobody should sign a page with nothing else on it.
        starts.append(flow.add(strips))
        for page in flow.pages[starts[-1] :]:
            page.append(Words(0, _TOP - 24, f"{section.title}, continued", SMALL))
    contents = _contents(report, starts, setter)
    if report.sections and not report.brief and contents.height + 16 <= room:
        front += _moved(contents, flow.bottom - contents.height)
    for number, page in enumerate(flow.pages, 1):
        running = "  ·  ".join(filter(None, [report.company, report.name]))
        page += [
            Fill(0, height - 58, WIDTH, 0.6, LIGHT.border),
            Words(0, height - 52, setter.wrap(running, _FOOTER, WIDTH - 100, 1)[0], _FOOTER),
            setter.flush_right(f"Page {number} of {len(flow.pages)}", _FOOTER, WIDTH, height - 52),
        ]
    return flow.pages


def _section(number: int, section: Section, setter: Typesetter, monitor: Monitor) -> list[Strip]:
    numbered = Words(0, 0, str(number), replace(_SECTION, colour=LIGHT.accent))
    title = Strip(_SECTION.leading, [numbered, Words(30, 0, section.title, _SECTION)], 30, holds=True)
    first, *rest = _body(section.blocks, setter, monitor)
    return [title, replace(first, before=min(first.before, 8)), *rest]


def _masthead(report: Report, setter: Typesetter) -> list[Strip]:
    strips = []
    if report.logo or report.company:
        names = setter.wrap(report.company, _COMPANY, WIDTH - 220, 2)
        ink: list[Ink] = [
            Words(0, 20 - 9.5 * len(names) + 19 * n, name, _COMPANY) for n, name in enumerate(names)
        ]
        if report.logo:
            width, height = report.logo.fitted(190, 42)
            ink.append(Image(WIDTH - width, 20 - height / 2, width, height, report.logo))
        strips.append(Strip(50, ink))
    title = (
        _TITLE if len(setter.wrap(report.title, _TITLE, WIDTH)) == 1 else replace(_TITLE, size=22, leading=28)
    )
    return [
        *strips,
        Strip(2.5, [Fill(0, 0, WIDTH, 2.5, NAVY)]),
        *spaced(setter.lines(report.kind, _KIND), 22),
        *setter.lines(report.title, title, most=4),
        *spaced(setter.lines(report.byline, replace(SMALL, size=12, leading=17), most=2), 4),
    ]


def _body(blocks: Sequence[Block], setter: Typesetter, monitor: Monitor) -> Iterator[Strip]:
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        monitor.check()
        strips = setter.strips(block)
        if (
            isinstance(block, Paragraph)
            and isinstance(following, Table | Figure)
            and len(strips) <= _LONGEST_LEAD
        ):
            strips = held(strips)
        elif isinstance(following, Note):
            strips[-1:] = held(strips[-1:])
        yield from strips


def _contents(report: Report, starts: Sequence[int], setter: Typesetter) -> Strip:
    """In three columns."""
    rows, width = -(-len(starts) // 3), (WIDTH + 36) / 3
    ink: list[Ink] = [Words(0, 0, "Basis of the estimate", COLUMN), Fill(0, 19, WIDTH, 0.6, LIGHT.border)]
    style = replace(CELL, size=10.8)
    for place, (section, page) in enumerate(zip(report.sections, starts, strict=True)):
        x, y = place // rows * width, 25 + place % rows * 17
        ink += [
            Words(x, y, str(place + 1), replace(style, colour=LIGHT.accent)),
            Words(x + 19, y, section.title, style),
            setter.flush_right(f"p. {page}", SMALL, x + width - 36, y),
        ]
    return Strip(25 + 17 * rows, ink)


def _moved(strip: Strip, top: float) -> list[Ink]:
    return [replace(ink, y=ink.y + top) for ink in strip.ink]


class _Flow:
    def __init__(self, bottom: float) -> None:
        self.bottom, self.y = bottom, float(_TOP)
        self.pages: list[Page] = [[]]

    def turn(self) -> None:
        self.pages.append([])
        self.y = _TOP

    def make_room(self, strips: Sequence[Strip]) -> None:
        """Turn the page if they do not fit here, unless that would leave most of this one empty."""
        height = sum(strip.before + strip.height for strip in strips)
        if self.y > self.bottom / 2 and self.y + height > self.bottom > _TOP + height:
            self.turn()

    def add(self, strips: Sequence[Strip]) -> int:
        """Returns the number of the page on which they begin."""
        pages, run = [], []
        for strip in [*strips[:-1], *together(strips[-1:])]:
            run.append(strip)
            if not strip.holds:
                # A run taller than half a page breaks where it must, so that it leaves no great gap.
                height = sum(part.before + part.height for part in run)
                needed = height if height < self.bottom / 2 else 100
                if self.y + needed > self.bottom:
                    self.turn()
                pages += [self._place(part) for part in run]
                run = []
        return pages[0]

    def _place(self, strip: Strip) -> int:
        if self.y > _TOP and self.y + strip.before + strip.height > self.bottom:
            self.turn()
        if self.y > _TOP:
            self.y += strip.before
        elif strip.repeat:
            self._place(strip.repeat)
        self.pages[-1] += _moved(strip, self.y)
        self.y += strip.height
        return len(self.pages)
