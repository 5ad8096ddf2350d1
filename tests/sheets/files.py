"""Small files for the importer's tests."""

import json
from pathlib import Path

import openpyxl

FIXTURES = Path(__file__).parent / "fixtures"
EXPECTED = json.loads((FIXTURES / "expected.json").read_text(encoding="utf-8"))
HEADINGS, PROJECTS = EXPECTED["columns"], EXPECTED["projects"]


def workbook(folder, rows, change=None, **sheets):
    book = openpyxl.Workbook()
    for sheet, cells in [(book.active, rows), *((book.create_sheet(name), c) for name, c in sheets.items())]:
        for row in cells:
            sheet.append(row)
    if change:
        change(book.active)
    book.save(folder / "made.xlsx")
    return folder / "made.xlsx"


def text_file(folder, text, name="made.csv", encoding="utf-8"):
    (folder / name).write_bytes(text.encode(encoding))
    return folder / name


def finished_rows(history):
    return history.frame.loc[history.learnable, HEADINGS].to_numpy().tolist()


def said(history):
    return "\n".join(map(str, history.messages))
