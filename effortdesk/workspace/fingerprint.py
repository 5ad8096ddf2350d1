"""A short code that tells whether two estimates rest on the same history."""

import hashlib

import pandas as pd

from effortdesk.history.columns import FEATURE_ROLES, Kind, Role
from effortdesk.history.table import History

_COUNTED = FEATURE_ROLES | {Role.EFFORT, Role.DATE, Role.DURATION}


def fingerprint(history: History) -> str:
    """Covers all that is learnt from: the finished projects' inputs, effort, date and duration."""
    digest = hashlib.sha256()
    for column in history.columns:
        if column.role in _COUNTED:
            values = history.frame[column.name][history.learnable]
            values = values.dt.as_unit("s") if column.kind is Kind.DATE else values
            described = column.name, column.kind.value, column.role.value, column.unit, *column.levels
            digest.update(ascii(described).encode())
            digest.update(pd.util.hash_pandas_object(values, index=False).to_numpy("<u8").tobytes())
    return "-".join(digest.hexdigest()[start : start + 4] for start in range(0, 16, 4))
