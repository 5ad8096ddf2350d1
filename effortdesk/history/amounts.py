"""Numbers as people write them: "1.234,5", "$12k", "43%", "610 hrs", "2w 3d 4h", "12:30"."""

import math
import re
from typing import NamedTuple

from effortdesk.history.units import KLOC_IN, MONTHS_IN, WorkTime
from effortdesk.history.words import plain

_SUFFIXES = {
    "hours": "h hr hrs hour hours ph std stunde stunden heure heures hora horas ore uur uren godz tim timmar"
    " personhours manhours",
    "minutes": "min mins minute minutes minuten",
    "seconds": "s sec secs second seconds",
    "days": "d day days pd md pt t tag tage j jh jour jours dia dias gg giorni dag dagen dni persondays"
    " mandays personday manday personentage",
    "weeks": "w wk wks week weeks pw woche wochen sem semaine semaines semana semanas settimane weken"
    " personweeks manweeks",
    "months": "mo mos mth mths month months pm mm monat monate mois mes meses mesi maand maanden personmonths"
    " manmonths personmonth manmonth",
    "years": "y yr yrs year years jahr jahre an ans ano anos anni jaar personyears manyears",
    "function points": "fp fps afp ufp cfp functionpoints",
    "story points": "sp storypoints",
    "use case points": "ucp usecasepoints",
    "KLOC": "kloc ksloc kdsi",
    "LOC": "loc sloc lines",
    "$": "$ us$ usd dollars",
    "€": "€ eur euro euros",
    "£": "£ gbp",
    "": "pts points point people persons fte x",
}
COUNT_WORD = re.compile(rf"[\d ]({_SUFFIXES[''].replace(' ', '|')})\W*$", re.IGNORECASE)
_OTHER_CURRENCIES = "¥ ₹ CHF SEK NOK DKK PLN CZK HUF CAD AUD JPY INR BRL R$ kr zł"
CURRENCIES = frozenset({"$", "€", "£", *_OTHER_CURRENCIES.split()})
_UNIT_OF = {word: unit for unit, words in _SUFFIXES.items() for word in words.split()}
_UNIT_OF |= {plain(sign): sign for sign in _OTHER_CURRENCIES.split()} | {"%": "%", "m": "m", "k": "k"}
TIME_UNITS = ("seconds", "minutes", "hours", "days", "weeks", "months", "years")

_WHOLE = re.compile(r"-?[0-9]{1,18}")
_DIGITS = r"(?:\d+(?:[.,'’ ]\d+)*[.,]?|[.,]\d+)(?:e[-+]?\d+)?"
_PART = re.compile(rf"({_DIGITS})( ?)([^\d,]*)(?:, )?", re.ASCII)
_LEAD = re.compile(
    r"(?:~|≈|approx\.?|about|ca\.?|c\.|')? ?([-+]?) ?([^\d.,+-]{0,3}?)\.?? ?([-+]?)(?=[.,]?\d)"
)
_ISO_SPAN = re.compile(r"pt(?=\d)(?:\d+h)?(?:\d+m)?(?:\d+s)?")
_CLOCK = re.compile(r"(-?)(\d+|\d{1,3}(?:,\d{3})+)(?::|h ?)([0-5]\d)(?::([0-5]\d))?(?: ?h)?")
_WRITTEN = {
    ".": re.compile(r"(\d*|[1-9]\d{0,2}(,\d{3})+|[1-9]\d?(,\d\d)+,\d{3}|\d{1,3}(['’ ]\d{3})+)(\.\d*)?(e.*)?"),
    ",": re.compile(r"(\d*|[1-9]\d{0,2}(\.\d{3})+|\d{1,3}(['’ ]\d{3})+)(,\d*)?(e.*)?"),
}
_TO_PYTHON = {".": str.maketrans("", "", ",'’ "), ",": str.maketrans(",", ".", ".'’ ")}
_POINTED = re.compile(r"-?(0\.[0-9]+|[0-9]{1,18}\.([0-9]{1,2}|[0-9]{4,}))")


class Amount(NamedTuple):
    """A written number, read with a decimal point and with a decimal comma. NaN where it cannot be."""

    by_point: float
    by_comma: float
    unit: str = ""

    @property
    def ambiguous(self) -> bool:
        return abs(self.by_point - self.by_comma) > 0

    def value(self, decimal: str) -> float:
        first, second = (self.by_point, self.by_comma) if decimal == "." else (self.by_comma, self.by_point)
        return second if math.isnan(first) else first


def read_amounts(text: str) -> tuple[Amount, ...]:
    """The text's parts, which add up, or () if it is no number. Only times have more than one part."""
    if _WHOLE.fullmatch(text):
        return (Amount(float(text), float(text)),)
    if _POINTED.fullmatch(text):
        return (Amount(float(text), math.nan),)
    if len(text) > 60:
        return ()
    text = plain(text).replace("−", "-").replace("–", "-").replace(",-", "").replace(".-", "")
    text = text.rstrip("*†")  # A footnote's mark.
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1]
    if clock := _CLOCK.fullmatch(text):
        hours = int(clock[2].replace(",", "")) + int(clock[3]) / 60 + int(clock[4] or 0) / 3600
        hours *= -1 if clock[1] else 1
        return (Amount(hours, hours, "hours"),)
    if _ISO_SPAN.fullmatch(text):
        text = text[2:].replace("m", "min")
    lead = _LEAD.match(text)
    currency = _UNIT_OF.get(lead[2].strip()) if lead else None
    if not lead or (lead[2].strip() and currency not in CURRENCIES):
        return ()
    sign, place, parts = -1 if "-" in lead[1] + lead[3] else 1, lead.end(), []
    while place < len(text):
        match = _PART.match(text, place)
        if not match or not (part := _part(match[1], match[2], match[3], sign, currency)):
            return ()
        parts.append(part)
        place = match.end()
    if len(parts) > 1 and not all(part.unit in (*TIME_UNITS, "m") for part in parts):
        return ()
    return tuple(parts)


def _part(digits: str, space: str, suffix: str, factor: float, currency: str | None) -> Amount | None:
    word = re.sub(r"[-. ]", "", suffix)
    unit = _UNIT_OF.get(word, "" if not suffix else None)
    if unit is None and word[:1] == "k" and _UNIT_OF.get(word[1:]) in (*CURRENCIES, "hours"):
        factor, unit = factor * 1000, _UNIT_OF[word[1:]]
    elif unit == "k" or (unit == "m" and currency):
        factor, unit = factor * (1e3 if unit == "k" else 1e6), ""
    elif unit is None and space and suffix.isalpha():
        unit = suffix
    if unit is None or suffix.strip().endswith("-"):
        return None
    point, comma = (
        factor * float(digits.translate(_TO_PYTHON[mark])) if _WRITTEN[mark].fullmatch(digits) else math.nan
        for mark in ".,"
    )
    return Amount(point, comma, currency or unit) if math.isfinite(point) or math.isfinite(comma) else None


def conversion(written: str, wanted: str | None, work_time: WorkTime) -> float | None:
    """How many of a column's unit make one of a written unit, or None if they measure different things."""
    if not written or written == wanted:
        return 1.0
    if written == "%":
        return None if wanted else 0.01
    if written == "m":
        written = "months" if wanted in (*MONTHS_IN, "person-months") else "minutes"
    if wanted in MONTHS_IN and written in MONTHS_IN:
        return MONTHS_IN[written] / MONTHS_IN[wanted]
    if wanted in KLOC_IN and written in KLOC_IN:
        return KLOC_IN[written] / KLOC_IN[wanted]
    if wanted in MONTHS_IN and written == "hours":
        return MONTHS_IN["days"] / 24 / MONTHS_IN[wanted]
    hours, wanted_hours = _hours(written, work_time), _hours(wanted, work_time)
    return hours / wanted_hours if hours and wanted_hours else None


def _hours(unit: str | None, work_time: WorkTime) -> float | None:
    short = {"seconds": 1 / 3600, "minutes": 1 / 60}
    return short.get(unit or "") or work_time.hours_in(unit) or work_time.hours_in(f"person-{unit}")
