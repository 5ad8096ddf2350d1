"""Tables to strips of ink, with their headings repeated after a page break."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from effortdesk.charts.palette import LIGHT
from effortdesk.charts.picture import WIDTH
from effortdesk.report.blocks import (
    Signatures,
    Table,
)
from effortdesk.report.ink import (
    CELL,
    COLUMN,
    NAVY,
    PALE,
    Fill,
    Strip,
    Style,
    Words,
    held,
    together,
)
from effortdesk.report.lettering import Lettering

_PAD, _GUTTER = 7, 12
_LONGEST_WHOLE, _WIDEST_HEADING = 12, 120


def _column_widths(setter: Lettering, table: Table) -> list[float]:
    """Narrow columns get all that they want, and the wide ones share the rest and wrap."""
    strong = replace(CELL, bold=bool(table.strong))
    wanted = [
        max(setter.width(str(cell)[:200], strong) for cell in cells) + 2 * _PAD
        for cells in zip(*table.rows, strict=True)
    ]
    room = WIDTH - _gutters(table.right)[-1]
    if not table.headings:
        return [first := min(max(wanted[0], 190), WIDTH / 2), WIDTH - first]
    roomy = [
        max(width, setter.width(heading, COLUMN) + 2 * _PAD)
        for width, heading in zip(wanted, table.headings, strict=True)
    ]
    if (spare := room - sum(roomy)) >= 0:
        return [width + spare / len(roomy) for width in roomy]
    for j, heading in enumerate(table.headings):
        # A heading may take two lines, or more if it is a long name.
        whole = setter.width(heading, COLUMN)
        words = (setter.width(word, COLUMN) for word in heading.split())
        wanted[j] = max(wanted[j], min(max([0.6 * whole, *words]), _WIDEST_HEADING) + 2 * _PAD)
    if (spare := room - sum(wanted)) >= 0:
        share = spare / (sum(roomy) - sum(wanted))
        return [width + share * (most - width) for width, most in zip(wanted, roomy, strict=True)]
    left = float(room)
    for done, j in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
        wanted[j] = min(wanted[j], left / (len(wanted) - done))
        left -= wanted[j]
    return [width + left / len(wanted) for width in wanted]


def _row(
    setter: Lettering,
    cells: Sequence[object],
    widths: Sequence[float],
    right: Sequence[bool],
    styles: Sequence[Style],
) -> Iterator[list[Words]]:
    """The row's words, a line at a time."""
    wrapped = [
        setter.wrap(str(cell), style, width - 2 * _PAD)
        for cell, width, style in zip(cells, widths, styles, strict=True)
    ]
    starts = [sum(widths[:j]) + gutters for j, gutters in enumerate(_gutters(right))]
    for n in range(max(map(len, wrapped))):
        yield [
            setter.flush_right(lines[n], styles[j], starts[j] + widths[j] - _PAD, 0)
            if right[j]
            else Words(starts[j] + _PAD, 0, lines[n], styles[j])
            for j, lines in enumerate(wrapped)
            if n < len(lines)
        ]


def _headings(
    setter: Lettering, headings: Sequence[str], widths: Sequence[float], right: Sequence[bool]
) -> Strip:
    lines = list(_row(setter, headings, widths, right, [COLUMN] * len(widths)))
    height = len(lines) * COLUMN.leading + 10
    words = [replace(word, y=4 + n * COLUMN.leading) for n, line in enumerate(lines) for word in line]
    return Strip(height, [*words, Fill(0, height - 1, WIDTH, 1, NAVY)], holds=True)


def table_strips(setter: Lettering, table: Table) -> list[Strip]:
    widths, right = _column_widths(setter, table), table.right
    top = (
        _headings(setter, table.headings, widths, right)
        if table.headings
        else Strip(0.6, [_rule(0)], holds=True)
    )
    strips = [top]
    for place, cells in enumerate(table.rows):
        styles = [replace(CELL, bold=place in table.strong)] * len(widths)
        styles[0] = styles[0] if table.headings else replace(CELL, colour=LIGHT.quiet)
        row = [
            Strip(4),
            *(Strip(CELL.leading, line) for line in _row(setter, cells, widths, right, styles)),
            Strip(4.6, [_rule(4)]),
        ]
        if place in table.strong:
            row = [
                replace(s, ink=[Fill(0, 0, WIDTH, s.height + 0.4 * (s is not row[-1]), PALE), *s.ink])
                for s in row
            ]
        # A short table stays whole, and a long one leaves no row alone.
        holds = place < len(table.rows) - 1 and (
            len(table.rows) <= _LONGEST_WHOLE or place in (0, len(table.rows) - 2)
        )
        strips += [replace(strip, repeat=top) for strip in (held(row) if holds else together(row))]
    return strips


def signature_strips(setter: Lettering, block: Signatures) -> list[Strip]:
    widths, right = [0.24 * WIDTH, 0.28 * WIDTH, 0.32 * WIDTH, 0.16 * WIDTH], [False] * 4
    strips = [_headings(setter, block.headings, widths, right)]
    for role in block.roles:
        lines = _row(setter, [*role, "", ""], widths, right, [CELL] * 4)
        strips += [
            Strip(22),
            *(Strip(CELL.leading, line) for line in lines),
            Strip(6, [_rule(5, LIGHT.muted)]),
        ]
    return together(strips)


def _gutters(right: Sequence[bool]) -> list[int]:
    """The extra space to the left of each column, in all. Text needs some after a column of numbers."""
    return list(accumulate((_GUTTER * (a and not b) for a, b in pairwise(right)), initial=0))


def _rule(y: float, colour: str = LIGHT.border) -> Fill:
    return Fill(0, y, WIDTH, 0.6, colour)
