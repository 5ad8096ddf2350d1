"""What goes on a page, as plain data. Lengths are in pixels of 1/96 inch."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from PySide6.QtGui import QFont

from effortdesk.charts.palette import LIGHT
from effortdesk.charts.picture import Picture, print_font
from effortdesk.report.blocks import Logo

NAVY, PALE = "#12304f", "#eef4fa"
# Fonts come in whole pixels, so text is set this many times too large and scaled down.
MAGNIFIED = 10


@dataclass(frozen=True)
class Style:
    size: float
    leading: float
    colour: str = LIGHT.ink
    bold: bool = False

    def font(self) -> QFont:
        font = print_font()
        font.setPixelSize(round(self.size * MAGNIFIED))
        font.setWeight(QFont.Weight.DemiBold if self.bold else QFont.Weight.Normal)
        return font


BODY, SMALL = Style(12.6, 19), Style(10.8, 15.5, LIGHT.quiet)
CELL, COLUMN = Style(11.4, 15.5), Style(10.6, 14, NAVY, bold=True)
HEADING, FIGURE = Style(13, 19, NAVY, bold=True), Style(24, 32, NAVY, bold=True)


@dataclass(frozen=True)
class Words:
    """One line of text. `y` is the top of the line."""

    x: float
    y: float
    text: str
    style: Style


@dataclass(frozen=True)
class Fill:
    x: float
    y: float
    width: float
    height: float
    colour: str


@dataclass(frozen=True)
class Image:
    x: float
    y: float
    width: float
    height: float
    content: Picture | Logo


Ink = Words | Fill | Image


@dataclass(frozen=True)
class Strip:
    """`before` is space above, dropped at the top of a page, where `repeat` comes first instead.

    A strip that `holds` stays on the page of the next.
    """

    height: float
    ink: Sequence[Ink] = ()
    before: float = 0
    holds: bool = False
    repeat: "Strip | None" = None


def spaced(strips: Sequence[Strip], before: float) -> list[Strip]:
    return [replace(strips[0], before=before), *strips[1:]]


def held(strips: Sequence[Strip]) -> list[Strip]:
    """On one page with each other, and with what follows."""
    return [replace(strip, holds=True) for strip in strips]


def together(strips: Sequence[Strip]) -> list[Strip]:
    return [*held(strips[:-1]), replace(strips[-1], holds=False)]
