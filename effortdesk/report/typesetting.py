"""Blocks to strips of ink that a page break may fall between. Lengths are in pixels of 1/96 inch."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from PySide6.QtGui import QFont, QFontMetricsF, QTextLayout, QTextOption

from effortdesk.charts.palette import LIGHT
from effortdesk.charts.picture import WIDTH, Picture
from effortdesk.report.blocks import (
    Block,
    Bullets,
    Callout,
    Figure,
    Heading,
    Note,
    Paragraph,
    Signatures,
    Table,
    Tile,
    Tiles,
)
from effortdesk.report.direction import directed, runs_leftward
from effortdesk.report.ink import (
    BODY,
    CELL,
    COLUMN,
    FIGURE,
    HEADING,
    MAGNIFIED,
    NAVY,
    PALE,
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

_GAP, _PAD, _GUTTER = 14, 7, 12
_LONGEST_WHOLE, _WIDEST_HEADING = 12, 120


class Typesetter:
    """Holds fonts, so it stays on the thread that made it."""

    def __init__(self, pictures: Mapping[Figure, Picture]) -> None:
        self._pictures = pictures
        self._fonts: dict[Style, QFont] = {}

    def _font(self, style: Style) -> QFont:
        return self._fonts.get(style) or self._fonts.setdefault(style, style.font())

    def width(self, text: str, style: Style) -> float:
        return QFontMetricsF(self._font(style)).horizontalAdvance(text) / MAGNIFIED

    def wrap(self, text: str, style: Style, width: float, most: int | None = None) -> list[str]:
        """The lines of `text`. Beyond `most` of them, it ends in an ellipsis."""
        text = " ".join(
            filter(None, "".join(" " if c < " " or c in "\x7f\u2028\u2029" else c for c in text).split(" "))
        )
        layout, option = QTextLayout(text, self._font(style)), QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        units, lines = text.encode("utf-16-le", "replace"), []  # Qt counts in these.
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth((width + 0.5) * MAGNIFIED)
            start = 2 * line.textStart()
            lines.append(units[start : start + 2 * line.textLength()].decode("utf-16-le", "replace").rstrip())
        layout.endLayout()
        lines = [directed(line, text) for line in lines]
        return [*lines[: most - 1], f"{lines[most - 1][:-1]}…"] if most and len(lines) > most else lines

    def lines(
        self, text: str, style: Style, x: float = 0, width: float = WIDTH, most: int | None = None
    ) -> list[Strip]:
        """A strip for each line, held so that none stands alone on a page."""
        lines = self.wrap(text, style, width, most)
        leftward = len(lines) > 1 and runs_leftward(text)
        return [
            Strip(
                style.leading,
                [self.flush_right(line, style, x + width, 0) if leftward else Words(x, 0, line, style)],
                holds=n in (0, len(lines) - 2) and len(lines) > 1,
            )
            for n, line in enumerate(lines)
        ]

    def flush_right(self, text: str, style: Style, edge: float, y: float) -> Words:
        return Words(edge - self.width(text, style), y, text, style)

    def strips(self, block: Block) -> list[Strip]:
        match block:
            case Heading():
                return spaced(held(self.lines(block.text, HEADING)), 18)
            case Paragraph():
                return spaced(self.lines(block.text, BODY), 7)
            case Note():
                return spaced(self.lines(block.text, SMALL), 8)
            case Bullets():
                return [strip for item in block.items for strip in spaced(self._bullet(item), 5)]
            case Callout():
                return spaced(self._callout(block.text), _GAP)
            case Tiles():
                return spaced([self._tiles(block.tiles)], 22)
            case Table():
                return spaced(self._table(block), 10)
            case Figure():
                return [Strip(block.height, [Image(0, 0, WIDTH, block.height, self._pictures[block])], _GAP)]
            case Signatures():
                return spaced(self._signatures(block), 8)

    def _bullet(self, text: str) -> list[Strip]:
        first, *rest = self.lines(text, BODY, 16, WIDTH - 16)
        return [replace(first, ink=[Fill(2, 8, 4, 4, LIGHT.accent), *first.ink]), *rest]

    def _callout(self, text: str) -> list[Strip]:
        strips = [
            Strip(8),
            *self.lines(text, replace(BODY, size=11.8, leading=17.5), 16, WIDTH - 30),
            Strip(8),
        ]
        return together(
            [
                replace(
                    s,
                    ink=[
                        Fill(0, 0, WIDTH, s.height + 0.4, LIGHT.warning_ground),
                        Fill(0, 0, 3, s.height + 0.4, LIGHT.highlight),
                        *s.ink,
                    ],
                )
                for s in strips
            ]
        )

    def _tiles(self, tiles: Sequence[Tile]) -> Strip:
        wanted = [max(self.width(tile.text, FIGURE), self.width(tile.heading, COLUMN), 104) for tile in tiles]
        room = WIDTH - 28 * len(tiles)
        figure = replace(FIGURE, size=FIGURE.size * min(1, room / sum(wanted)))
        ink: list[Ink] = []
        x, bottom, edges = 0.0, 0.0, []
        for tile, share in zip(tiles, wanted, strict=True):
            width = room * share / sum(wanted)
            ink += [
                Words(
                    x + 14,
                    15,
                    self.wrap(tile.heading, COLUMN, width + 12, 1)[0],
                    replace(COLUMN, colour=LIGHT.accent),
                ),
                Words(x + 14, 32, tile.text, figure),
            ]
            notes = self.wrap(tile.note, SMALL, width + 4) if tile.note else []
            ink += [Words(x + 14, 67 + n * 15, line, SMALL) for n, line in enumerate(notes)]
            bottom, x = max(bottom, 78 + len(notes) * 15.5), x + width + 28
            edges.append(x)
        ground = [
            Fill(0, 0, WIDTH, bottom, PALE),
            *(Fill(edge - 1, 0, 2, bottom, LIGHT.surface) for edge in edges[:-1]),
        ]
        return Strip(bottom + 6, [*ground, *ink])

    def _column_widths(self, table: Table) -> list[float]:
        """Narrow columns get all that they want, and the wide ones share the rest and wrap."""
        strong = replace(CELL, bold=bool(table.strong))
        wanted = [
            max(self.width(str(cell)[:200], strong) for cell in cells) + 2 * _PAD
            for cells in zip(*table.rows, strict=True)
        ]
        room = WIDTH - _gutters(table.right)[-1]
        if not table.headings:
            return [first := min(max(wanted[0], 190), WIDTH / 2), WIDTH - first]
        roomy = [
            max(width, self.width(heading, COLUMN) + 2 * _PAD)
            for width, heading in zip(wanted, table.headings, strict=True)
        ]
        if (spare := room - sum(roomy)) >= 0:
            return [width + spare / len(roomy) for width in roomy]
        for j, heading in enumerate(table.headings):
            # A heading may take two lines, or more if it is a long name.
            whole = self.width(heading, COLUMN)
            words = (self.width(word, COLUMN) for word in heading.split())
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
        self, cells: Sequence[object], widths: Sequence[float], right: Sequence[bool], styles: Sequence[Style]
    ) -> Iterator[list[Words]]:
        """The row's words, a line at a time."""
        wrapped = [
            self.wrap(str(cell), style, width - 2 * _PAD)
            for cell, width, style in zip(cells, widths, styles, strict=True)
        ]
        starts = [sum(widths[:j]) + gutters for j, gutters in enumerate(_gutters(right))]
        for n in range(max(map(len, wrapped))):
            yield [
                self.flush_right(lines[n], styles[j], starts[j] + widths[j] - _PAD, 0)
                if right[j]
                else Words(starts[j] + _PAD, 0, lines[n], styles[j])
                for j, lines in enumerate(wrapped)
                if n < len(lines)
            ]

    def _headings(self, headings: Sequence[str], widths: Sequence[float], right: Sequence[bool]) -> Strip:
        lines = list(self._row(headings, widths, right, [COLUMN] * len(widths)))
        height = len(lines) * COLUMN.leading + 10
        words = [replace(word, y=4 + n * COLUMN.leading) for n, line in enumerate(lines) for word in line]
        return Strip(height, [*words, Fill(0, height - 1, WIDTH, 1, NAVY)], holds=True)

    def _table(self, table: Table) -> list[Strip]:
        widths, right = self._column_widths(table), table.right
        top = (
            self._headings(table.headings, widths, right)
            if table.headings
            else Strip(0.6, [_rule(0)], holds=True)
        )
        strips = [top]
        for place, cells in enumerate(table.rows):
            styles = [replace(CELL, bold=place in table.strong)] * len(widths)
            styles[0] = styles[0] if table.headings else replace(CELL, colour=LIGHT.quiet)
            row = [
                Strip(4),
                *(Strip(CELL.leading, line) for line in self._row(cells, widths, right, styles)),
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

    def _signatures(self, block: Signatures) -> list[Strip]:
        widths, right = [0.24 * WIDTH, 0.28 * WIDTH, 0.32 * WIDTH, 0.16 * WIDTH], [False] * 4
        strips = [self._headings(block.headings, widths, right)]
        for role in block.roles:
            lines = self._row([*role, "", ""], widths, right, [CELL] * 4)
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
