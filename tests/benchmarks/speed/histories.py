"""Made-up histories for timing, wider and gappier than those of the tests."""

import numpy as np
import pandas as pd

from effortdesk import read_history
from tests.made_up import made_up_history

SIZES = (50, 500, 10_000)
NEW_PROJECT = {"Function points": 300, "Type": "Web", "Complexity": "High", "Experience": 4}


def sheet(rows, columns=14):
    rng = np.random.default_rng(rows)
    frame = made_up_history(rows, seed=rows, gaps=0.03, noise=0.35).frame
    frame = frame.rename(columns={"Size": "Function points", "Effort": "Effort (hours)"})
    frame["Start date"] = pd.Timestamp(2015, 1, 1) + pd.to_timedelta(rng.integers(0, 4000, rows), unit="D")
    frame["Duration (months)"] = (0.5 * frame["Effort (hours)"] ** 0.35 * rng.lognormal(0, 0.2, rows)).round(
        1
    )
    for n in range(columns - frame.shape[1]):
        kinds = (
            rng.lognormal(3, 1, rows).round(2),
            rng.integers(0, 50, rows),
            rng.choice(list("PQRW"), rows),
        )
        frame[f"Factor {n + 1}"] = kinds[n % 3]
    return frame


def history(rows):
    return read_history(sheet(rows))


def timesheet(rows=500_000):
    rng = np.random.default_rng(0)
    project = rng.integers(0, 400, rows)
    days = pd.Timestamp(2018, 1, 1) + pd.to_timedelta(project * 6 + rng.integers(0, 200, rows), unit="D")
    return pd.DataFrame(
        {
            "Date": days.strftime("%d/%m/%Y"),
            "Client": [f"Client {n % 40}" for n in project],
            "Project": [f"Made-up {n}" for n in project],
            "Task": rng.choice(["Design", "Build", "Test"], rows),
            "Notes": [f"Entry number {n}" for n in range(rows)],
            "Hours": rng.integers(1, 33, rows) / 4,
            "First name": rng.choice([f"Person {n}" for n in range(80)], rows),
        }
    )
