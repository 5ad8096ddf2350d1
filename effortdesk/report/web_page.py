"""A Report as one HTML file that needs no other file, no script and no network."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape

from effortdesk.bundled import RESOURCES
from effortdesk.charts.picture import Picture
from effortdesk.report.blocks import (
    Block,
    Bullets,
    Callout,
    Figure,
    Heading,
    Note,
    Paragraph,
    Report,
    Signatures,
    Table,
    Tile,
    Tiles,
)
from effortdesk.report.direction import runs_leftward

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


def web_page(report: Report, pictures: Mapping[Figure, Picture]) -> str:
    def body(blocks: Sequence[Block]) -> str:
        return "\n".join(_block(block, pictures) for block in blocks)

    style = (RESOURCES / "report" / "report.css").read_text(encoding="utf-8")
    logo = f'<img alt="Logo" src="data:image/png;base64,{report.logo.text}">' if report.logo else ""
    numbered = list(enumerate(report.sections, 1))
    links = "".join(f'<li><a href="#section-{n}">{escape(section.title)}</a></li>' for n, section in numbered)
    contents = (
        f"<nav><h3>Basis of the estimate</h3><ol>{links}</ol></nav>" if links and not report.brief else ""
    )
    sections = "\n".join(
        f'<section id="section-{n}"><h2><span>{n}</span>{escape(section.title)}</h2>\n'
        f"{body(section.blocks)}</section>"
        for n, section in numbered
    )
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
{_text("title", report.name)}
<style>{style}@page {{ size: {report.paper}; }}</style>
</head>
<body>
<main>
<header>{_text("strong", report.company)}{logo}</header>
{_text("p", report.kind, "kind")}{_text("h1", report.title)}{_text("p", report.byline, "byline")}
{body(report.summary)}
{contents}
{sections}
</main>
</body>
</html>
"""


def _text(tag: str, text: object, look: str = "") -> str:
    """The one place where a user's words enter the page."""
    attribute = f' class="{look}"' if look else ""
    attribute += ' dir="rtl"' * runs_leftward(str(text))
    return f"<{tag}{attribute}>{escape(str(text))}</{tag}>"


def _block(block: Block, pictures: Mapping[Figure, Picture]) -> str:
    match block:
        case Heading():
            return _text("h3", block.text)
        case Paragraph():
            return _text("p", block.text)
        case Note():
            return _text("p", block.text, "note")
        case Callout():
            return _text("p", block.text, "callout")
        case Bullets():
            return f"<ul>{''.join(_text('li', item) for item in block.items)}</ul>"
        case Tiles():
            return f'<div class="tiles">{"".join(map(_tile, block.tiles))}</div>'
        case Table():
            return _table(block, "" if block.headings else "facts")
        case Signatures():
            return _table(Table(block.headings, [[*role, "", ""] for role in block.roles]), "signatures")
        case Figure():
            return (
                f'<figure role="img" aria-label="{escape(block.chart.title)}">{pictures[block].svg}</figure>'
            )


def _tile(tile: Tile) -> str:
    return f"<div>{_text('b', tile.heading)}{_text('strong', tile.text)}{_text('span', tile.note)}</div>"


def _table(table: Table, look: str) -> str:
    looks = ["number" if right else "" for right in table.right]

    def row(tag: str, cells: Iterable[object], strong: bool = False) -> str:
        opening = '<tr class="strong">' if strong else "<tr>"
        inside = "".join(_text(tag, cell, kind) for cell, kind in zip(cells, looks, strict=True))
        return f"{opening}{inside}</tr>\n"

    head = f"<thead>{row('th', table.headings)}</thead>" if table.headings else ""
    rows = "".join(row("td", cells, place in table.strong) for place, cells in enumerate(table.rows))
    return f'<div class="table"><table class="{look}">{head}<tbody>{rows}</tbody></table></div>'
