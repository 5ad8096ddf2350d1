"""Rating scales, such as Low to High, in the main European languages."""

import re
from functools import lru_cache

from effortdesk.history.words import word_key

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


def _scale(text: str) -> tuple[dict[str, int], list[str | None]]:
    steps = text.split(", ")
    places = {word_key(word): n for n, step in enumerate(steps) for word in step.strip("()").split("/")}
    return places, [None if step.startswith("(") else step.split("/")[0] for step in steps]


_SCALES = [_scale(text) for text in _SCALE_TEXTS]


@lru_cache(maxsize=1024)
def rating_scale(labels: tuple[str, ...]) -> tuple[str, ...]:
    """The whole scale that the labels come from, spelt their way, or () if they are not ratings."""
    if len(labels) > 1 and all(map(_NUMBERED_LEVEL.match, labels)):
        return tuple(sorted(labels)) if len({label[0] for label in labels}) == len(labels) else ()
    keys = [word_key(label) for label in labels]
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
    key, keys = word_key(label), [word_key(level) for level in levels]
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
    key, keys = word_key(label), [word_key(level) for level in levels]
    if all(map(_NUMBERED_LEVEL.match, (label, *levels))):
        return min(levels, key=lambda level: abs(int(level[0]) - int(label[0])), default=None)
    for places, _ in _SCALES:
        steps = {level: places[k] for level, k in zip(levels, keys, strict=True) if k in places}
        if key in places and len(steps) > len(levels) / 2:
            return min(steps, key=lambda level: abs(steps[level] - places[key]))
    return None
