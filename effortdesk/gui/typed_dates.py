"""Dates in a field, in the user's own order. Files come from elsewhere, so their order is still asked."""

from datetime import date

from effortdesk import wording
from effortdesk.estimate.planning import entry
from effortdesk.history.dates import read_date

_TELLING = date(2000, 11, 22)


def from_user(text: str) -> str:
    """01/03/2027 as ISO text, if the user's system writes the year last. Other text stays as it is."""
    written, example = read_date(text.strip()), wording.day(_TELLING)
    if written and written.ambiguous and example.startswith(("22", "11")):
        return str(written.day_first if example.startswith("22") else written.month_first)
    return text


def read_day(text: str, what: str) -> str | None:
    return entry.read_day(from_user(text), what)


def for_user(iso: str) -> str:
    """An ISO date, or nothing, as the user writes it, provided that it reads back as the same day."""
    if not iso:
        return ""
    day = date.fromisoformat(iso[:10])
    written = read_date(from_user(local := wording.day(day)))
    return local if written and not written.ambiguous and (written[0] or written[1]) == day else iso
