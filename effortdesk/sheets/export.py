"""A history as a formatted workbook that imports back whole, with its kinds, roles and units."""

from pathlib import Path

import numpy as np
import pandas as pd

from effortdesk.errors import EffortDeskError
from effortdesk.history.columns import Column, Kind
from effortdesk.history.headings import read_heading
from effortdesk.history.table import History
from effortdesk.progress import UNWATCHED, Monitor
from effortdesk.sheets import descriptions
from effortdesk.sheets.writing import DECIMAL, WHOLE, add_sheet, new_workbook, put_table, save_workbook


def export_history(history: History, path: str | Path, monitor: Monitor = UNWATCHED) -> None:
    if Path(path).suffix.lower() != ".xlsx":
        raise EffortDeskError(f"{path} is not the name of an Excel workbook. End it with .xlsx.")
    headings = [column.name for column in history.columns]
    cells = [_cells(history.frame[column.name], column) for column in history.columns]
    formats = [_number_format(history.frame[column.name], column) for column in history.columns]
    if history.left_out:
        headings.append(descriptions.LEFT_OUT)
        cells.append(["Yes" if row in history.left_out else None for row in history.frame.index])
    workbook = new_workbook()
    put_table(
        add_sheet(workbook, "Projects"), headings, zip(*cells, strict=True), formats=formats, monitor=monitor
    )
    about = add_sheet(workbook, descriptions.SHEET)
    put_table(about, descriptions.HEADINGS, descriptions.description_rows(history))
    save_workbook(workbook, path)


def _cells(values: pd.Series, column: Column) -> list[object]:
    cells: list[object] = values.astype(object).where(values.notna(), None).tolist()
    if column.kind is Kind.YES_NO:
        return [None if cell is None else "Yes" if cell else "No" for cell in cells]
    return cells


def _number_format(values: pd.Series, column: Column) -> str | None:
    if column.kind is not Kind.NUMBER or read_heading(column.name).says("year"):
        return None
    known = values.dropna().to_numpy()
    if not (known % 1).any():
        return WHOLE
    return DECIMAL if np.abs(known).max() >= 100 else None
