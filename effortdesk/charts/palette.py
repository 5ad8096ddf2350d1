"""The colours of the window and its charts, light and dark."""

from dataclasses import dataclass
from enum import Enum, auto


class Tone(Enum):
    ACCENT = auto()
    HIGHLIGHT = auto()
    MUTED = auto()
    INK = auto()


Colour = Tone | int
"""A tone, or a place in the colour-blind-safe series."""


@dataclass(frozen=True)
class Palette:
    """`series` follows Okabe and Ito's colour-blind-safe set."""

    window: str
    surface: str
    stripe: str
    border: str
    ink: str
    quiet: str
    muted: str
    accent: str
    on_accent: str
    selection: str
    highlight: str
    warning: str
    warning_ground: str
    error: str
    error_ground: str
    series: tuple[str, ...]


LIGHT = Palette(
    window="#f3f5f8",
    surface="#ffffff",
    stripe="#f8f9fb",
    border="#d8dde5",
    ink="#1b2330",
    quiet="#5a6575",
    muted="#a9b3c1",
    accent="#0b66b2",
    on_accent="#ffffff",
    selection="#dcebf9",
    highlight="#d55e00",
    warning="#8a5300",
    warning_ground="#fff4dc",
    error="#b3261e",
    error_ground="#fdeceb",
    series=(
        "#0072b2",
        "#d55e00",
        "#009e73",
        "#cc79a7",
        "#e69f00",
        "#56b4e9",
        "#332288",
        "#8c7a00",
        "#555555",
    ),
)
DARK = Palette(
    window="#171b21",
    surface="#20252d",
    stripe="#252b34",
    border="#39414d",
    ink="#e6eaf0",
    quiet="#a3adbb",
    muted="#667182",
    accent="#62aef0",
    on_accent="#0d1620",
    selection="#27435e",
    highlight="#f2994a",
    warning="#f0c068",
    warning_ground="#3a3020",
    error="#ff9a92",
    error_ground="#422626",
    series=(
        "#56b4e9",
        "#f2994a",
        "#2cc39a",
        "#e091bd",
        "#f0e442",
        "#3d86c6",
        "#a79bf0",
        "#b5a642",
        "#bbbbbb",
    ),
)


def colour_of(colour: Colour, palette: Palette) -> str:
    if isinstance(colour, int):
        return palette.series[colour % len(palette.series)]
    tones = {Tone.ACCENT: palette.accent, Tone.HIGHLIGHT: palette.highlight, Tone.MUTED: palette.muted}
    return tones.get(colour, palette.ink)
