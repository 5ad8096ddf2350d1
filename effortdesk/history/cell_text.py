"""A history's values as text that the parser reads back as the same values."""

from typing import Any

import numpy as np
import pandas as pd

from effortdesk import wording
from effortdesk.history.parsing import label


def text_of(value: Any) -> str:
    """In full, for editing and copying. Unknown is empty."""
    if isinstance(value, str):
        return value
    if pd.isna(value):
        return ""
    if isinstance(value, bool | np.bool_):
        return "Yes" if value else "No"
    if isinstance(value, pd.Timestamp):
        return value.date().isoformat()
    return label(value).replace(".", wording.MARKS.decimal)


def shown_text(value: Any) -> str:
    """As a cell shows it: on one line, a date as the user writes it, and a number without a long tail."""
    if isinstance(value, pd.Timestamp):
        return wording.day(value.date())
    if isinstance(value, float) and value % 1 > 0:
        return wording.typed(round(value, 3) if abs(value) >= 1 else float(f"{value:.4g}"))
    return text_of(value).replace("\n", " ")


def texts_of(values: pd.Series) -> np.ndarray:
    codes, distinct = pd.factorize(values)
    return np.array([*map(text_of, distinct.tolist()), ""], dtype=object)[codes]
