"""Seeded, made-up histories whose true effort formula is known."""

import numpy as np
import pandas as pd

from effortdesk.history.columns import Column, Kind, Role
from effortdesk.history.table import History

SCALE = ("Low", "Medium", "High")


def made_up_history(count=40, seed=0, gaps=0.0, noise=0.25, size_unit="function points"):
    """Effort is 9 x size^0.95, by type, complexity and experience. Office has no effect."""
    rng = np.random.default_rng(seed)
    size = np.exp(rng.normal(5.3, 0.8, count)).round() + 1
    kind, complexity = rng.integers(0, 3, (2, count))
    experience = rng.integers(0, 10, count).astype(float)
    effort = 9 * size**0.95 * np.array([1.0, 1.4, 0.7])[kind] * 1.3 ** (complexity - 1) * 0.96**experience
    frame = pd.DataFrame(
        {
            "Project": pd.array([f"Made-up {n + 1}" for n in range(count)], dtype="str"),
            "Size": size,
            "Type": pd.array(np.array(["Web", "Mobile", "Batch"])[kind], dtype="str"),
            "Complexity": pd.array(np.array(SCALE)[complexity], dtype="str"),
            "Experience": experience,
            "Office": pd.array(rng.random(count) < 0.5, dtype="boolean"),
            "Effort": (effort * np.exp(rng.normal(0, noise, count))).round(1),
        }
    )
    for name in ("Size", "Type", "Complexity", "Experience", "Office"):
        frame[name] = frame[name].mask(rng.random(count) < gaps)
    columns = (
        Column("Project", Kind.TEXT, Role.NAME),
        Column("Size", Kind.NUMBER, Role.SIZE, size_unit),
        Column("Type", Kind.CATEGORY),
        Column("Complexity", Kind.RATING, levels=SCALE),
        Column("Experience", Kind.NUMBER),
        Column("Office", Kind.YES_NO),
        Column("Effort", Kind.NUMBER, Role.EFFORT, "hours"),
    )
    return History(frame, columns)
