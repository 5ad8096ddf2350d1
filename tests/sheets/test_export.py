from dataclasses import replace

import openpyxl
import pandas as pd
import pytest

from effortdesk import EffortDeskError, bundled, read_history
from effortdesk.history.columns import Role
from effortdesk.history.units import WorkTime
from effortdesk.sheets import writing
from effortdesk.sheets.export import export_history
from tests.made_up import made_up_history
from tests.sheets.files import FIXTURES


def unusual_history():
    history = made_up_history(8, gaps=0.2)
    frame = history.frame.assign(
        Project=["=1+1", "Total", "007", "@home", "TBD", "#N/A", "A", None], Type="-1"
    )
    frame = frame.astype(history.frame.dtypes).rename(columns={"Experience": "2024"})
    changes = {"Experience": {"name": "2024", "role": Role.AFTERWARDS, "help": "=x", "unit": "years"}}
    columns = tuple(replace(column, **changes.get(column.name, {})) for column in history.columns)
    return replace(
        history, frame=frame, columns=columns, left_out=frozenset({2}), work_time=WorkTime(7.5, 140)
    )


@pytest.mark.parametrize(
    "make",
    [unusual_history, lambda: read_history(bundled.SAMPLE), lambda: read_history(FIXTURES / "timesheet.csv")],
)
def test_an_export_imports_back_whole(tmp_path, make):
    history = make()
    export_history(history, tmp_path / "out.xlsx")
    back = read_history(tmp_path / "out.xlsx")
    pd.testing.assert_frame_equal(back.frame, history.frame)
    assert (back.columns, back.left_out, back.work_time) == (
        history.columns,
        history.left_out,
        history.work_time,
    )


def test_a_choice_overrules_an_exported_role(tmp_path):
    export_history(made_up_history(), tmp_path / "out.xlsx")
    assert read_history(tmp_path / "out.xlsx", size="Experience").size == "Experience"


def test_text_is_never_a_formula_and_cannot_break_the_file(tmp_path):
    book = writing.new_workbook()
    sheet = writing.add_sheet(book, "a/b" * 20)
    writing.put_table(sheet, ["=A1"], [["=SUM(1)"], ["#N/A"], ["a\x07\ufffeb"]])
    writing.save_workbook(book, tmp_path / "out.xlsx")
    cells = openpyxl.load_workbook(tmp_path / "out.xlsx").active["A"]
    assert [(cell.value, cell.data_type) for cell in cells] == [
        (t, "s") for t in ("=A1", "=SUM(1)", "#N/A", "a  b")
    ]


def test_a_missing_folder_is_explained(tmp_path):
    with pytest.raises(EffortDeskError, match="folder"):
        export_history(made_up_history(), tmp_path / "nowhere" / "out.xlsx")
