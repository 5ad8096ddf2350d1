"""A plan's values as people type them, in the window or on the command line. Empty text is None."""

from effortdesk import wording
from effortdesk.errors import EffortDeskError
from effortdesk.history.amounts import CURRENCIES, read_amounts
from effortdesk.history.columns import Column, Kind
from effortdesk.history.parsing import parse_value
from effortdesk.history.units import MONTHS_IN, WorkTime


def read_number(
    text: str, what: str, unit: str | None = None, work_time: WorkTime | None = None
) -> float | None:
    """A number in `unit`. One written in another unit, such as "40 days" for hours, is converted."""
    value = parse_value(text, Column(what, Kind.NUMBER, unit=unit), work_time or WorkTime())
    return value if isinstance(value, float) else None


def read_money(text: str, what: str, currency: str) -> float | None:
    """Such as "80", "$250k" or "1.2m". A sum in another currency than the plan's is refused."""
    if not text.strip():
        return None
    parts = read_amounts(text.strip())
    own = next((part.unit for part in read_amounts(f"1 {currency.strip()}".strip())), "")
    if len(parts) != 1 or parts[0].unit not in ("", "m", own, *CURRENCIES):
        raise EffortDeskError(f'{what}: "{text}" is not a sum of money. Enter a number such as 80 or 250k.')
    if own and parts[0].unit in CURRENCIES and parts[0].unit != own:
        raise EffortDeskError(f'{what}: "{text}" is not in {currency}. Convert it, or change the currency.')
    return parts[0].value(wording.MARKS.decimal) * (1e6 if parts[0].unit == "m" else 1)


def read_share(text: str, what: str) -> float | None:
    """Each of "30%", "30" and "0.3" is 0.3."""
    number = read_number(text.strip().removesuffix("%"), what)
    return number if number is None or (abs(number) < 1 and "%" not in text) else number / 100


def read_day(text: str, what: str) -> str | None:
    """A date, as ISO text."""
    day = parse_value(text, Column(what, Kind.DATE))
    return None if day is None else str(day)[:10]


def read_deadline(text: str, what: str) -> float | str | None:
    """A date, or months from a length such as "7" or "30 weeks"."""
    parts = read_amounts(text.strip())
    if parts and all(part.unit in ("", "m", *MONTHS_IN) for part in parts):
        return read_number(text, what, "months")
    return read_day(text, what)
