"""Text that runs from right to left, such as Arabic and Hebrew, in a report that runs from left to right."""

from unicodedata import bidirectional

_RIGHT = ("R", "AL")


def runs_leftward(text: str) -> bool:
    """Whether its first letter is of a right-to-left script."""
    return next((kind for kind in map(bidirectional, text) if kind in ("L", *_RIGHT)), "L") in _RIGHT


def isolated(name: str) -> str:
    """A name that does not reorder the sentence around it."""
    return f"\u2068{name}\u2069" if any(bidirectional(letter) in _RIGHT for letter in name) else name


def directed(line: str, paragraph: str) -> str:
    """One line of a paragraph, marked to run the paragraph's way whatever it begins with."""
    leftward = runs_leftward(paragraph)
    return line if runs_leftward(line) == leftward else ("\u200f" if leftward else "\u200e") + line
