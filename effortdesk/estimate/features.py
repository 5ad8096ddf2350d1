"""A size from a list of features, each marked small, medium or large."""

import re
from collections import Counter
from collections.abc import Mapping

from effortdesk import wording
from effortdesk.errors import EffortDeskError

# A common story-point scale. A history measured otherwise needs its own weights.
WEIGHTS = {"XS": 1.0, "S": 3.0, "M": 8.0, "L": 13.0, "XL": 20.0}

_MARKS = {"SMALL": "S", "MEDIUM": "M", "LARGE": "L"} | {mark: mark for mark in WEIGHTS}
_HEADINGS = {"SIZE", "SIZES", "T-SHIRT", "ESTIMATE"}


def count_features(text: str) -> Counter[str]:
    """How many lines bear each mark. The mark is a cell of its own, or else a line's last or first word."""
    counts: Counter[str] = Counter()
    for number, line in enumerate(text.splitlines(), 1):
        words = re.findall(r"[\w'’-]*\w", line.upper())
        cells = [cell.strip() for cell in line.upper().split("\t")]
        mark = next((_MARKS[word] for word in (*cells, *words[-1:], *words[:1]) if word in _MARKS), None)
        if mark:
            counts[mark] += 1
        elif words and (counts or _HEADINGS.isdisjoint(words)):
            raise EffortDeskError(
                f'Line {number}, "{line.strip()[:60]}", has no size. End it with S, M or L.'
            )
    return counts


def size_from_features(text: str, weights: Mapping[str, float] = WEIGHTS) -> float:
    """The sum of the features' weights. `weights` replaces those of XS, S, M, L and XL that it names."""
    counts = count_features(text)
    if not counts:
        raise EffortDeskError("List the features, one a line, each with S, M or L.")
    return sum((WEIGHTS | dict(weights))[mark] * count for mark, count in counts.items())


def tally(text: str) -> str:
    counts = count_features(text)
    return wording.listed([f"{counts[mark]} {mark}" for mark in WEIGHTS if counts[mark]])
