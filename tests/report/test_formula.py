import random
import shutil
import subprocess
from dataclasses import replace
from functools import partial, reduce

import numpy as np
import openpyxl
import pandas as pd
import pytest

from effortdesk.errors import EffortDeskError
from effortdesk.history.columns import Column, Kind, Role
from effortdesk.history.table import History
from effortdesk.methods.gp import METHODS
from effortdesk.methods.gp.expression import apply
from effortdesk.methods.gp.factors import FactorForm
from effortdesk.methods.gp.forms import PlainForm, inputs_of
from effortdesk.methods.gp.formula import Formula
from effortdesk.methods.gp.operators import OPERATORS
from effortdesk.methods.gp.variation import Breeder
from effortdesk.methods.training import Training
from effortdesk.report.formula import ESTIMATE_CELL, excel_line, formula_workbook, save_formula
from tests.made_up import made_up_history

(GP,) = METHODS
ODD_NAME, ODD_LEVEL = "=1+1 <b>", '=HYPERLINK("x") {0}*'
needs_spreadsheet = pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")


@pytest.fixture(scope="module")
def training():
    history = made_up_history(60, gaps=0.05)
    frame = history.frame.rename(columns={"Type": ODD_NAME})
    frame[ODD_NAME] = frame[ODD_NAME].replace("Batch", ODD_LEVEL)
    frame["Start"] = pd.date_range("2019-01-01", periods=60, freq="23D")
    frame["Balance"] = np.linspace(-8, 8, 60).round()
    frame["Bid"] = (frame["Effort"] * np.random.default_rng(0).lognormal(0, 0.6, 60)).round()
    columns = [replace(each, name=ODD_NAME) if each.name == "Type" else each for each in history.columns]
    columns.append(Column("Bid", Kind.NUMBER, Role.OWN_ESTIMATE))
    return Training.of(History(frame, (*columns, Column("Start", Kind.DATE), Column("Balance", Kind.NUMBER))))


PROJECTS = [
    {"Size": 310.0, ODD_NAME: ODD_LEVEL, "Complexity": "High", "Experience": 3.0, "Office": True,
     "Start": pd.Timestamp("2020-05-17"), "Balance": -8.0, "Bid": 2500.0},
    {"Size": 0.0, ODD_NAME: "Never seen", "Complexity": "Low", "Experience": 0.0, "Office": False,
     "Balance": 0.0},
    {"Size": 9e4, ODD_NAME: "Web", "Experience": 70.0, "Start": pd.Timestamp("2040-01-01"), "Balance": -0.5},
    {},
]  # fmt: skip


def estimate(formula, training, project):
    return formula.estimate(training.encode({name: [value] for name, value in project.items()}, 1).values)[0]


def recalculated(paths, folder):
    """The workbooks, with the values that LibreOffice computes."""
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", folder / "out", *paths]
    subprocess.run(command, check=True, capture_output=True, timeout=120)
    return [
        openpyxl.load_workbook(folder / "out" / path.name, data_only=True).worksheets[0] for path in paths
    ]


def random_formulas(training, count):
    inputs = inputs_of(training)
    for form in (PlainForm(training, inputs, "mmre"), FactorForm(training, inputs, 4, 1)):
        breeder = Breeder(form.leaves, list(OPERATORS), random.Random(0).random)
        for n in range(count):
            trees = [breeder.tree(2 + n % 3, n % 2 == 0) for _ in range(form.most_trees)]
            yield Formula(form.expression([tree.key for tree in trees]), "hours", -1e200, 1234.5, 1e200)


@needs_spreadsheet
def test_a_spreadsheet_computes_the_same_estimates_from_the_pasted_line_and_the_workbook(training, tmp_path):
    evolved = [
        GP.fit(training, GP.settings(given | {"generations": 30})).formula for given in ({}, GP.published)
    ]
    formulas = [*evolved, *random_formulas(training, 40)]
    paths, wanted = [], []
    for n, project in enumerate(PROJECTS):
        workbook = openpyxl.Workbook()
        summary = workbook.active
        for k, formula in enumerate(formulas):
            sheet, (line, cells) = workbook.create_sheet(f"F{k}x"), excel_line(formula)
            sheet["C1"] = line
            for name, cell in cells.items():
                value = project.get(name)
                sheet[cell] = ("No", "Yes")[value] if isinstance(value, bool) else value
                if isinstance(value, str):
                    sheet[cell].data_type = "s"
            summary.append([f"=F{k}x!C1"])
        paths.append(tmp_path / f"lines{n}.xlsx")
        workbook.save(paths[-1])
        wanted.append([estimate(formula, training, project) for formula in formulas])
    books = list(zip([*evolved, *evolved, *formulas[4:40:9], *formulas[-4:]], PROJECTS * 3, strict=True))
    for n, (formula, project) in enumerate(books):
        paths.append(tmp_path / f"book{n}.xlsx")
        save_formula(formula, paths[-1], project)

    sheets = recalculated(paths, tmp_path)

    for sheet, efforts in zip(sheets, wanted, strict=False):
        assert [row[0] for row in sheet.values] == pytest.approx(efforts, rel=1e-9, abs=1e-9)
    for sheet, (formula, project) in zip(sheets[len(PROJECTS) :], books, strict=True):
        assert sheet[ESTIMATE_CELL].value == pytest.approx(estimate(formula, training, project), rel=1e-9)


def test_users_words_stay_text_and_out_of_the_workbooks_formulas(training):
    formula = Formula(reduce(partial(apply, "+"), inputs_of(training)), ODD_NAME, 1, 2, 3)
    cells = [cell for sheet in formula_workbook(formula, PROJECTS[0]) for row in sheet.rows for cell in row]
    theirs = [cell for cell in cells if ODD_NAME in str(cell.value) or "HYPERLINK" in str(cell.value)]
    assert {ODD_NAME, ODD_LEVEL} <= {cell.value for cell in theirs}
    assert {cell.data_type for cell in theirs} == {"s"}


def test_a_formula_too_long_for_one_cell_still_fits_a_workbook(training):
    tower = size = inputs_of(training)[0]
    for _ in range(12):
        tower = apply("^", size, tower)
    formula = Formula(tower, None, 1, 2, 3)
    with pytest.raises(EffortDeskError, match="Save it as a workbook"):
        excel_line(formula)
    assert max(len(str(value)) for row in formula_workbook(formula)["Working"].values for value in row) < 300
