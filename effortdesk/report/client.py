"""The Client preset. It is built up from the few facts that a client may see, never cut down from the full
report, so that nothing added there can leak here.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from effortdesk.estimate.planning.decision import Decision
from effortdesk.history.units import SIZE_UNITS
from effortdesk.report import cells, statements
from effortdesk.report.blocks import Block, Cell, Number, Section, Signatures, Table, Tile, Tiles
from effortdesk.workspace.report_options import SECTIONS, ReportOptions

NO_PRICE = "There is no price yet. In the plan, give a price, or a cost rate with a margin or a selling rate."


@dataclass(frozen=True)
class Offer:
    """All that a client learns from the estimate and the plan. A phase is its name, length and end."""

    size: tuple[str, Cell] | None
    price: Number | None
    start: date | None
    end: date | None
    months: float | None
    phases: tuple[tuple[str, float, date | None], ...]

    @classmethod
    def of(cls, decision: Decision) -> "Offer":
        plan = decision.plan
        planned = decision.schedule.planned if decision.schedule else None
        return cls(
            _size(decision),
            _quoted_price(decision),
            date.fromisoformat(plan.start) if plan.start else None,
            planned.end if planned else None,
            planned.months if planned else None,
            tuple((p.name, p.months, p.end) for p in planned.phases) if planned else (),
        )


def _size(decision: Decision) -> tuple[str, Cell] | None:
    """Only in points or lines: any other size may be planned effort or cost, and give away the rate."""
    history, values = decision.estimate.model.history, decision.estimate.project.likely
    if history.size not in values or history.column(history.size).unit not in SIZE_UNITS:
        return None
    return history.size, cells.field(values[history.size])


def _quoted_price(decision: Decision) -> Number | None:
    """None where there is only a break-even price, which is the cost."""
    price = decision.price
    amount = price.amount if price and price.basis != "break-even" else decision.plan.price
    return None if amount is None else cells.money(decision, amount, exact=True)


def summary(offer: Offer, options: ReportOptions) -> list[Block]:
    tiles = [Tile("Price", [offer.price or "To be agreed"])] * ("budget" in options.chosen)
    if "schedule" in options.chosen:
        tiles += [Tile("Duration", [cells.duration(offer.months)])] if offer.months else []
        days = {"Start": offer.start, "Planned finish": offer.end}
        tiles += [Tile(label, [cells.day(when)]) for label, when in days.items() if when]
    return [Tiles(tiles)] if tiles else []


def sections(offer: Offer, options: ReportOptions) -> list[Section]:
    roles = [
        (f"For {options.company.strip() or 'the supplier'}", options.author),
        (f"For {options.recipient.strip() or 'the client'}", ""),
    ]
    size = [Table((), [offer.size])] if offer.size else []
    every = {
        "scope": Section("Scope", [*statements.paragraphs(options.scope), *size]),
        "assumptions": Section(SECTIONS["assumptions"], list(statements.assumptions(options))),
        "schedule": Section("Timetable", list(_timetable(offer))),
        "sign-off": Section("Acceptance", [Signatures(roles)]),
    }
    return [every[key] for key in options.chosen if key in every]


def _timetable(offer: Offer) -> Iterator[Block]:
    if offer.phases:
        longest = max(months for _, months, _ in offer.phases)
        rows: list[list[Cell]] = [
            [name, cells.duration(months, longest), *([cells.day(end)] if end else [])]
            for name, months, end in offer.phases
        ]
        yield Table(["Phase", "Takes", "Planned to end"][: len(rows[0])], rows)
