"""The words that people put in cells: marks for "unknown", yes and no, rating scales and statuses."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

_INVISIBLE = dict.fromkeys(map(ord, "\0\u200b\u200e\u200f\u202a\u202c\u2060\ufeff\u00ad"))
_UNACCENTED = str.maketrans({"ł": "l", "ø": "o", "æ": "ae", "œ": "oe", "đ": "d", "’": "'"})


def tidy(text: str) -> str:
    """The text with single spaces, none at its ends, and no invisible characters."""
    if not text.isascii() or "\0" in text:
        text = unicodedata.normalize("NFC", text).translate(_INVISIBLE)
    return " ".join(text.split())


def folded(text: str) -> str:
    """What is left to compare once case and spacing are ignored."""
    return tidy(text).casefold()


def plain(text: str) -> str:
    """Folded and without accents, as the vocabularies are written."""
    text = folded(text)
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFKD", text.translate(_UNACCENTED))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _among(words: str) -> frozenset[str]:
    return frozenset(words.split("|"))


UNKNOWN_MARKS = _among(
    "|?|??|???|-|--|---|–|—|.|…|...|n/a|n.a.|n.a|n/d|n.d.|n/v|n.v.|n.v.t.|nvt|k.a.|k. a.|n.c.|s/o|tbd|tbc|tba"
    "|t.b.d.|nan|<na>|nat|null|\\n|(blank)|(empty)|unknown|not known|not available|missing|unbekannt|inconnu"
    "|desconocido|sconosciuto|desconhecido|onbekend|nieznany|okänd"
)
# These are unknown among numbers and dates, but in a category NA is North America and None is an answer.
NOT_A_VALUE = UNKNOWN_MARKS | _among("na|nd|nc|none|nil|pending|not applicable|no data")
_ERROR_CELL = re.compile(r"#(n/?[avbd]|[^\W\d][\w/¡¿ ]*[!?])|#¡[\w/]+!|#¿\w+\?|#{3,}|err:\d+", re.IGNORECASE)


def is_error(text: str) -> bool:
    """Whether the text is a spreadsheet's error value, such as #DIV/0!."""
    return text[:1] in "#E" and _ERROR_CELL.fullmatch(text) is not None


YES_NO = dict.fromkeys(
    _among("yes|y|true|t|x|1|✓|✔|ja|j|wahr|oui|vrai|si|verdadero|vero|sim|verdadeiro|waar|tak|kylla|ano"),
    True,
) | dict.fromkeys(
    _among("no|n|false|f|0|✗|nein|falsch|non|faux|falso|nao|nee|onwaar|nie|nej|nei|ei|ne"), False
)

TICKS = _among("x|✓|✔")


def are_yes_or_no(labels: set[str]) -> bool:
    """Of `plain` labels. A lone F or J may as well be a category of which the others have not come up."""
    return labels <= YES_NO.keys() and not (len(labels) == 1 and labels <= _among("t|f|j|si|ne|ei"))


def word_key(label: str) -> str:
    return tidy(re.sub(r"[-_.]", " ", plain(label)))


def quoted(texts: Iterable[object]) -> Sequence[str]:
    """Each text in quotation marks, cut short where it would swamp a message."""
    return [f'"{text[:57]}…"' if len(text) > 60 else f'"{text}"' for text in map(str, texts)]
