"""Import speed beside pandas, on made-up data: python -m tests.benchmarks.importing"""

import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

from effortdesk.progress import Monitor
from effortdesk.sheets.reading import read_history
from tests.made_up import made_up_history


def wide_history(rows=10_000, columns=30):
    rng = np.random.default_rng(0)
    frame = made_up_history(rows, gaps=0.02).frame
    frame["Start date"] = pd.Timestamp(2015, 1, 1) + pd.to_timedelta(rng.integers(0, 4000, rows), unit="D")
    for n in range(columns - frame.shape[1]):
        codes = rng.choice(list("PQRW"), rows)
        kinds = (rng.lognormal(3, 1, rows).round(2), rng.integers(0, 50, rows), codes)
        frame[f"Factor {n + 1}"] = kinds[n % 3]
    return frame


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


def seconds(job, repeats):
    def once():
        start = time.process_time()
        job()
        return time.process_time() - start

    return min(once() for _ in range(repeats))


def longest_silence(path):
    moments = [time.process_time()]
    read_history(path, monitor=Monitor(cancelled=lambda: moments.append(time.process_time())))
    return np.diff([*moments, time.process_time()]).max()


def main():
    with tempfile.TemporaryDirectory() as folder:
        book, log = Path(folder, "wide.xlsx"), Path(folder, "log.csv")
        wide_history().to_excel(book, index=False)
        peer = seconds(lambda: pd.read_excel(book, engine="openpyxl"), 2)
        ours = seconds(lambda: read_history(book), 3)
        print(f"10,000 x 30 workbook: {ours:.2f} s, {peer / ours:.1f} times as fast as pandas with openpyxl")
        timesheet().to_csv(log, index=False)
        print(f"500,000-row timesheet, rolled up: {seconds(lambda: read_history(log), 1):.1f} s")
        print(f"Longest wait for Stop: {longest_silence(book):.2f} s and {longest_silence(log):.2f} s")


if __name__ == "__main__":
    main()
