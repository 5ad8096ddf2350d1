"""Tables for the terminal."""

from collections.abc import Collection, Iterable, Sequence


def aligned(rows: Iterable[Sequence[str]], numbers: Collection[int] = ()) -> str:
    """Rows in columns, each cell on one line. `numbers` are the columns to align right."""
    cells = [[" ".join(cell.split()) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    pads = [str.rjust if place in numbers else str.ljust for place in range(len(widths))]
    lines = (
        "  ".join(pad(cell, width) for pad, cell, width in zip(pads, row, widths, strict=True))
        for row in cells
    )
    return "\n".join(line.rstrip() for line in lines)
