"""Measures text and breaks it into lines. Lengths are in pixels of 1/96 inch."""

from PySide6.QtGui import QFont, QFontMetricsF, QTextLayout, QTextOption

from effortdesk.charts.picture import WIDTH
from effortdesk.report.direction import directed, runs_leftward
from effortdesk.report.ink import (
    MAGNIFIED,
    Strip,
    Style,
    Words,
)


class Lettering:
    """Holds fonts, so it stays on the thread that made it."""

    def __init__(self) -> None:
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
