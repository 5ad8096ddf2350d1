"""Dates as people write them. The time of day is dropped: projects are dated by the day."""

import re
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from effortdesk.history.words import plain

_MONTH_NAMES = (
    "january januar janner janvier enero gennaio janeiro januari styczen stycznia",
    "february februar fevrier febrero febbraio fevereiro februari luty lutego",
    "march marz mrz maerz mars marzo marco maart mrt marts marzec marca",
    "april avril abril aprile kwiecien kwietnia",
    "may mai mayo maggio maio mei maj maja",
    "june juni juin junio giugno junho czerwiec czerwca",
    "july juli juillet julio luglio julho lipiec lipca",
    "august aout agosto augustus augusti sierpien sierpnia",
    "september septembre septiembre settembre setembro wrzesien wrzesnia",
    "october oktober octobre octubre ottobre outubro pazdziernik pazdziernika",
    "november novembre noviembre novembro listopad listopada",
    "december dezember decembre diciembre dicembre dezembro grudzien grudnia",
)
_MONTHS = {
    name[:length]: number
    for number, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in (3, 4, len(name))
    if name[:length] != "jui"
}
_TIME = re.compile(r"(?:,? |T| at )\d{1,2}:\d\d.*")
_FILLER = re.compile(
    r"(?<=\d)(st|nd|rd|th|er)\b|\b(de|del|of)\b|^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\b,?"
    r"|^(mo|di|mi|do|fr|sa|so|dienstag|mittwoch|donnerstag|freitag|(lun|mar|mercre|jeu|vendre)di)\b[.,]*"
)
_QUARTER = re.compile(r"q([1-4])[-/ ]?(\d{4})|(\d{4})[-/ ]?q([1-4])")
_SHAPE = re.compile(r"[a-z0-9 ,./'-]{5,40}")
EARLIEST_YEAR, LATEST_YEAR = 1930, 2199


class WrittenDate(NamedTuple):
    """A written date, read day first and month first. None where it cannot be."""

    day_first: date | None
    month_first: date | None

    @property
    def ambiguous(self) -> bool:
        return None not in self and self.day_first != self.month_first


class _DottedDate(WrittenDate):
    """Those who write dates with dots put the day first, unless something shows otherwise."""

    @property
    def ambiguous(self) -> bool:
        return False


def read_date(text: str) -> WrittenDate | None:
    return _read_day(_TIME.sub("", text) if ":" in text else text)


def numbered_date(number: float) -> date | None:
    """The date that a number stands for: a year, Excel's count of days, 20240131, or Unix time."""
    if EARLIEST_YEAR <= number <= LATEST_YEAR and number % 1 == 0:
        return date(int(number), 1, 1)
    if 20_000 < number < 80_000:
        return date(1899, 12, 30) + timedelta(days=int(number))
    if 1e7 < number < 1e8:
        return _day(int(number) // 10_000, int(number) // 100 % 100, int(number) % 100)
    for per_day in (86_400, 86_400_000):  # Seconds or milliseconds, from 2001 to 2051.
        if 11_500 < number / per_day < 30_000:
            return date(1970, 1, 1) + timedelta(days=number // per_day)
    return None


def _day(year: int, month: int, day: int) -> date | None:
    if year < 100:
        year += 2000 if year < 60 else 1900
    try:
        return date(year, month, day) if EARLIEST_YEAR <= year <= LATEST_YEAR else None
    except (ValueError, OverflowError):
        return None


def _certain(day: date | None) -> WrittenDate | None:
    return WrittenDate(day, day) if day else None


@lru_cache(maxsize=32_768)
def _read_day(text: str) -> WrittenDate | None:
    text = plain(text)
    if not _SHAPE.fullmatch(text):
        return None
    if quarter := _QUARTER.fullmatch(text):
        return _certain(_day(int(quarter[2] or quarter[3]), 3 * int(quarter[1] or quarter[4]) - 2, 1))
    text = _FILLER.sub(" ", text)
    words, digits = re.findall(r"[a-z]+", text), re.findall(r"\d+", text)
    numbers, lengths = list(map(int, digits)), list(map(len, digits))
    if words:
        if len(words) > 1 or words[0] not in _MONTHS or len(numbers) not in (1, 2):
            return None
        if len(numbers) == 1 and lengths[0] < 4 and text[0].isdigit():  # 17-Jan may lack a year or a day.
            return None
        year, day = (numbers[0], numbers[-1]) if lengths[0] == 4 else (numbers[-1], numbers[0])
        return _certain(_day(year, _MONTHS[words[0]], day if len(numbers) == 2 else 1))
    if len(numbers) == 2 and 4 in lengths and min(lengths) <= 2 and re.search(r"[-/]|^\d\d\.\d{4}$", text):
        return _certain(_day(max(numbers), min(numbers), 1))
    if len(numbers) != 3 or "," in text or lengths[1] > 2:
        return None
    if lengths[0] == 4:
        return _certain(_day(*numbers))
    if lengths[2] not in (2, 4):
        return None
    first, second, year = numbers
    day_first, month_first = _day(year, second, first), _day(year, first, second)
    written = _DottedDate if "." in text else WrittenDate
    return written(day_first, month_first) if day_first or month_first else None
