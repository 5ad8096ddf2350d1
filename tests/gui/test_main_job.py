"""The whole job, as a manager does it in the window."""

import numpy as np
import openpyxl
import pandas as pd
from pypdf import PdfReader
from PySide6.QtGui import QColor

import effortdesk
from effortdesk.charts.palette import LIGHT
from effortdesk.estimate.display import Shown
from tests.gui.user import import_file, pick, save_report, settle, type_into
from tests.public import FOLDER, needs_public_data


def accent_pixels(widget):
    image = widget.grab().toImage()
    pixels = np.frombuffer(image.constBits(), np.uint32)
    return int(np.sum(pixels == QColor(LIGHT.accent).rgba()))


@needs_public_data
def test_from_a_workbook_through_gwo_abe_to_a_report(window, qtbot, answers, tmp_path):
    workbook = tmp_path / "Desharnais.xlsx"
    pd.read_csv(FOLDER / "Desharnais.csv").to_excel(workbook, index=False)
    import_file(qtbot, window, answers, workbook)
    bench = window.workbench

    typed = {"PointsAjust": "300", "PointsNonAdjust": "320", "Transactions": "200", "Entities": "120"}
    type_into(bench.form.name, "Claims app")
    for heading, text in typed.items():
        type_into(bench.form.fields[heading].line, text)
    pick(bench.form.fields["Language"].select, "2")
    pick(bench.method.choice, "GWO-ABE")

    curve, lengths = bench.convergence.curve, set()

    def curve_is_whole():
        if curve.isVisible() and curve.chart:
            lengths.add(len(curve.chart.marks[-1].x))
        assert 200 in lengths

    qtbot.waitUntil(curve_is_whole, timeout=30_000)
    assert len(lengths) > 2
    assert accent_pixels(curve) > 100
    assert bench.convergence.weights.chart.y.categories
    settle(qtbot, window)

    history = effortdesk.read_history(workbook)
    expected = effortdesk.fit(history, "gwo-abe").estimate(typed | {"Language": 2})
    results = bench.tabs.page
    assert results.headline.effort.text() == Shown.of(history).amount(expected.effort)
    assert [row[1] for row in results.similar.table.rows] == list(expected.analogues["name"])

    save_report(qtbot, window, answers, tmp_path / "Claims.pdf")
    text = " ".join(page.extract_text() for page in PdfReader(tmp_path / "Claims.pdf").pages)
    for words in ("Claims app", "GWO-ABE", Shown.of(history).number(expected.effort)):
        assert words in " ".join(text.split())
    save_report(qtbot, window, answers, tmp_path / "Claims.xlsx")
    cells = {
        cell
        for sheet in openpyxl.load_workbook(tmp_path / "Claims.xlsx")
        for row in sheet.values
        for cell in row
    }
    assert expected.analogues["effort"].iloc[0] in cells
