"""Blocks to strips of ink that a page break may fall between. Lengths are in pixels of 1/96 inch."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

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
from effortdesk.report.ink import (
    BODY,
    COLUMN,
    FIGURE,
    HEADING,
    PALE,
    SMALL,
    Fill,
    Image,
    Ink,
    Strip,
    Words,
    held,
    spaced,
    together,
)
from effortdesk.report.lettering import Lettering
from effortdesk.report.table_setting import signature_strips, table_strips

_GAP = 14


class Typesetter(Lettering):
    def __init__(self, pictures: Mapping[Figure, Picture]) -> None:
        super().__init__()
        self._pictures = pictures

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
                return spaced(table_strips(self, block), 10)
            case Figure():
                return [Strip(block.height, [Image(0, 0, WIDTH, block.height, self._pictures[block])], _GAP)]
            case Signatures():
                return spaced(signature_strips(self, block), 8)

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
