"""A made-up company's nine projects."""

import csv
import io
from datetime import date, timedelta

import pandas as pd

from tests.sheets.files import text_file

HEAD = ["Project", "Type", "FP", "Hours"]
NAMES = ["Atlas", "Birch", "Cobalt", "Delta", "Ember", "Falcon", "Granite", "Harbor", "Iris"]
TYPES = ["Web"] * 4 + ["Mobile"] * 3 + ["Batch"] * 2
POINTS = [120, 340, 95, 610, 230, 480, 150, 720, 305]
HOURS = [1130, 2210, 940, 6480, 1520, 5170, 1710, 4360, 3090]
ROWS = [list(row) for row in zip(NAMES, TYPES, POINTS, HOURS, strict=True)]
GROUPS = [ROWS[:4], ROWS[4:7], ROWS[7:]]
STARTS = [date(2022, 1, 17) + timedelta(70 * n) for n in range(9)]
WEEKS = [12, 20, 9, 41, 16, 30, 14, 25, 22]
ENDS = [start + timedelta(weeks=weeks) for start, weeks in zip(STARTS, WEEKS, strict=True)]


def learnt(history):
    return history.frame.loc[history.learnable, history.effort].tolist()


def frame(**columns):
    return pd.DataFrame(ROWS, columns=HEAD).assign(**columns)


def csv_file(folder, rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text_file(folder, text.getvalue())
