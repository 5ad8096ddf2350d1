"""IFPUG function points."""

from collections.abc import Mapping, Sequence

from effortdesk.methods.cocomo.tables import FUNCTION_POINT_WEIGHTS

# The 14 general system characteristics, each rated from 0 (no influence) to 5 (strong throughout).
CHARACTERISTICS = (
    "Data communications",
    "Distributed processing",
    "Performance",
    "Heavily used hardware",
    "Transaction rate",
    "Online data entry",
    "End-user efficiency",
    "Online update",
    "Complex processing",
    "Reusability",
    "Ease of installation",
    "Ease of operation",
    "Multiple sites",
    "Ease of change",
)


def unadjusted_points(counts: Mapping[tuple[str, str], int]) -> int:
    """`counts` is by kind and complexity, as in ("EI", "low")."""
    return sum(
        FUNCTION_POINT_WEIGHTS[kind][complexity] * count for (kind, complexity), count in counts.items()
    )


def value_adjustment(influences: Sequence[int]) -> float:
    """The factor, from 0.65 to 1.35, that turns unadjusted points into adjusted ones."""
    return 0.65 + 0.01 * sum(influences)
