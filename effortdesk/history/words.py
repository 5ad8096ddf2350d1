"""The words that people put in cells: marks for "unknown", yes and no, rating scales and statuses."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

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


# Each scale runs from lowest to highest. A step's first spelling is used where the history has none, and a
# step in brackets belongs to the scale only where the history uses it.
_SCALE_TEXTS = (
    "(xl/el), vl, l, n, h, vh, xh/eh",
    "(xl/el), vl, l, m/n, h, vh, (xh/eh)",
    "(xxs), xs, s, m, l, xl, (xxl/2xl), (xxxl/3xl)",
    "(extra low), very low/v low, low, nominal, high, very high/v high, extra high",
    "(none), (lowest/trivial/extra low), very low/v low, low/lo,"
    " medium/med/mid/moderate/average/avg/normal/nominal, high/hi, very high/v high,"
    " (highest/extra high/extreme), (critical)",
    "(tiny), very small/extra small, small, medium/mid, large/big, very large/extra large/x large, (huge)",
    "(trivial), (very simple/very easy), simple/easy, medium/average/moderate/normal, complex/hard/difficult,"
    " (very complex/very hard/very difficult)",
    "(trainee), junior, mid/mid level/intermediate/medior/medium/mixed, senior, (expert/lead), (principal)",
    "(none), novice/beginner, intermediate, advanced/experienced, expert",
    "(very poor), poor/bad, (fair), average/ok, good, (very good), excellent",
    "(trivial), minor, (normal/moderate), major, critical, (blocker)",
    "sehr niedrig/sehr gering, niedrig/gering, mittel/normal, hoch, sehr hoch",
    "(sehr klein), klein, mittel/middel, gross/groot, (sehr gross)",
    "einfach, mittel, komplex/schwierig, (sehr komplex)",
    "très faible/très bas/très basse, faible/bas/basse, moyen/moyenne, élevé/élevée/haut/haute/fort/forte,"
    " très élevé/très élevée/très haut/très haute/très fort/très forte",
    "petit/petite, moyen/moyenne, grand/grande, (très grand/très grande)",
    "simple, moyen/moyenne, complexe, (très complexe)",
    "muy bajo/muy baja, bajo/baja, medio/media, alto/alta, muy alto/muy alta",
    "molto basso/molto bassa, basso/bassa, medio/media, alto/alta, molto alto/molto alta",
    "muito baixo/muito baixa, baixo/baixa, médio/média, alto/alta, muito alto/muito alta",
    "pequeño/pequeña/piccolo/piccola, mediano/mediana/medio/media, grande",
    "zeer laag, laag, gemiddeld/midden/middel, hoog, zeer hoog",
    "bardzo niski/bardzo niska, niski/niska, średni/średnia, wysoki/wysoka, bardzo wysoki/bardzo wysoka",
    "mycket låg, låg/lav, medel/middel, hög/høj/høy, mycket hög",
)
_NUMBERED_LEVEL = re.compile(r"(\d)\s*[-–.:=)(]\s*[^\W\d]")


def _level_key(label: str) -> str:
    return tidy(re.sub(r"[-_.]", " ", plain(label)))


def _scale(text: str) -> tuple[dict[str, int], list[str | None]]:
    steps = text.split(", ")
    places = {_level_key(word): n for n, step in enumerate(steps) for word in step.strip("()").split("/")}
    return places, [None if step.startswith("(") else step.split("/")[0] for step in steps]


_SCALES = [_scale(text) for text in _SCALE_TEXTS]


@lru_cache(maxsize=1024)
def rating_scale(labels: tuple[str, ...]) -> tuple[str, ...]:
    """The whole scale that the labels come from, spelt their way, or () if they are not ratings."""
    if len(labels) > 1 and all(map(_NUMBERED_LEVEL.match, labels)):
        return tuple(sorted(labels)) if len({label[0] for label in labels}) == len(labels) else ()
    keys = [_level_key(label) for label in labels]
    if len(keys) == 1 and not re.fullmatch(r"[vx]?[lh]|n|nominal|medium|(very |extra )?(low|high)", keys[0]):
        return ()  # One word, such as Small or None, does not show that there is a scale.
    for places, defaults in _SCALES:
        if keys and all(key in places for key in keys):
            style = str.upper if labels[0].isupper() else str.capitalize if labels[0][0].isupper() else str
            spelt = {places[key]: label for key, label in zip(keys[::-1], labels[::-1], strict=True)}
            steps = (spelt.get(n, word and style(word)) for n, word in enumerate(defaults))
            return tuple(filter(None, steps))
    return ()


@lru_cache(maxsize=1024)
def level_for(label: str, levels: tuple[str, ...]) -> str | None:
    """The level that the label means: its own spelling, or another word for the same step."""
    key, keys = _level_key(label), [_level_key(level) for level in levels]
    if key in keys:
        return levels[keys.index(key)]
    # COCOMO's ratings are written both as letters and in words.
    letters, words = _SCALES[0][0], _SCALES[3][0]
    for places in (*(places for places, _ in _SCALES), letters | words):
        if key in places and all(other in places for other in keys):
            steps = [places[other] for other in keys]
            if places[key] in steps:
                return levels[steps.index(places[key])]
    return next((level for level in levels if _NUMBERED_LEVEL.match(level) and level[0] == key), None)


def nearest_level(label: str, levels: tuple[str, ...]) -> str | None:
    """As `level_for`, but a step beyond the levels, such as XXL, takes the nearest of them."""
    if level := level_for(label, levels):
        return level
    key, keys = _level_key(label), [_level_key(level) for level in levels]
    if all(map(_NUMBERED_LEVEL.match, (label, *levels))):
        return min(levels, key=lambda level: abs(int(level[0]) - int(label[0])), default=None)
    for places, _ in _SCALES:
        steps = {level: places[k] for level, k in zip(levels, keys, strict=True) if k in places}
        if key in places and len(steps) > len(levels) / 2:
            return min(steps, key=lambda level: abs(steps[level] - places[key]))
    return None


_CANCELLED = re.compile(
    r"\b(cancel|abandon|abort|stopped|terminated|killed|dropped|reject|withdrawn|lost|failed|removed|won'?t"
    r"|duplicate|declined|scrapped|discontinued|abgebrochen|storniert|gestoppt|eingestellt|annul|arret|anulad"
    r"|interrott|geannuleerd|gestopt|afgebroken|anulowan|przerwan|avbrut|afbrudt|peru)"
)
_RUNNING = re.compile(
    r"\b(not|un(finished|resolved|done)|incomplete|running|progress|ongoing|on going|underway|open|active|wip"
    r"|current|started|doing|to ?do|new|backlog|plan|propos|draft|bid|pipeline|estimated|template"
    r"|authori[sz]e|hold|paused|suspend|blocked|pending|waiting|deferred|postponed|review|test|uat|qa"
    r"|develop|design|build|execut|implementation|initiat|discovery|committed|reopened|selected|ready"
    r"|almost|nearly|forecast|budget|soll$|estimate$|angebot|offer|quot"
    r"|on track|at risk|partial|nicht|lauf|offen|aktiv|arbeit|bearbeitung|geplant|pausiert|neu|non|en cours"
    r"|ouvert|actif|a faire|attente|pause|prevu|no|curso|marcha|proceso|progreso|abiert|activ|pendiente"
    r"|pausa|corso|apert|attiv|sospes|pianificat|nao|andamento|abert|ativo|niet|lopend|loopt|bezig|actief"
    r"|uitvoering|gepland|w toku|w trakcie|otwart|wstrzyman|paga|i gang|igang|kesken"
    r"|kaynnissa)(?<!\bno(?=\w))(?<!\bnot(?=\w))"
)
_FINISHED = re.compile(
    r"(done|finish|complete|closed|deliver|released|resolved|shipped|live|in production|archiv|accepted|fixed"
    r"|ended|invoiced|signed off|deployed|success|abgeschlossen|fertig|erledigt|beendet|geschlossen|geliefert"
    r"|termin(?!ated)|clos|clotur|livre|fini|acheve|finaliz|cerrad|entreg|complet|conclu|chius|consegnat"
    r"|encerrad|afgerond|gereed|klaar|voltooid|gesloten|opgeleverd|zakonczon|zamkniet|klar|avslut|afslut"
    r"|ferdig|valmis|chronicl|actuals?$|ist$|handed over|launched|paid|billed|implemented|in use"
    r"|produktiv)"
)


def is_cancelled(status: str) -> bool:
    return _CANCELLED.search(_level_key(status)) is not None


@lru_cache(maxsize=1024)
def means_finished(status: str) -> bool | None:
    """Whether a status says that the work was done to its end, or None if the word is not known."""
    key = re.sub(r"^[\W\d]+(?=[^\W\d])", "", _level_key(status))  # As in "4 - Closed".
    if is_cancelled(status):
        return False
    if _FINISHED.match(key):
        return True
    if _RUNNING.search(key):
        return False
    return YES_NO.get(key)


def finished_statuses(statuses: Iterable[str], chosen: Collection[str] = ()) -> list[str]:
    """Those that count as finished: the `chosen` ones, or else those that say so.

    A partial effort does more harm than a project left out, so an unknown word counts only where no word
    in the column is known to mean finished.
    """
    if chosen:
        keys = set(map(folded, chosen))
        return [status for status in statuses if folded(status) in keys]
    meanings = {status: means_finished(status) for status in statuses}
    wanted = True if True in meanings.values() else None
    return [status for status, meaning in meanings.items() if meaning is wanted]


def quoted(texts: Iterable[object]) -> Sequence[str]:
    """Each text in quotation marks, cut short where it would swamp a message."""
    return [f'"{text[:57]}…"' if len(text) > 60 else f'"{text}"' for text in map(str, texts)]
