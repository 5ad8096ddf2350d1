"""Grey relational analysis and the size models on Kemerer's 15 projects. Nothing here is random."""

from dataclasses import replace

from effortdesk.history.columns import Column, Kind, Role
from effortdesk.methods.training import Training
from effortdesk.scoring.scores import mmre
from effortdesk.scoring.splits import leave_one_out
from effortdesk.sheets.examples import open_example
from tests.benchmarks.reproduction.experiment import repeat, table

RUNS = 1
PAPERS_COLUMNS = ("Duration", "KSLOC", "AdjFP", "RAWFP", "Actual effort")
BASIC_ORGANIC = {"level": "basic", "mode": "organic", "calibration": "published"}
_ROWS = (
    ("Grey analysis, comparing on effort and duration too", 54.78, "gra", PAPERS_COLUMNS, {}),
    ("Grey analysis, without effort", None, "gra", PAPERS_COLUMNS[:-1], {}),
    ("Grey analysis, without effort or duration", None, "gra", PAPERS_COLUMNS[1:-1], {}),
    ("Basic COCOMO, organic", 244.27, "cocomo81", ("KSLOC",), BASIC_ORGANIC),
    ("Halstead", 7679.95, "halstead", ("KSLOC",), {}),
    ("Bailey-Basili", 101.59, "bailey-basili", ("KSLOC",), {}),
    ("Doty", 647.12, "doty", ("KSLOC",), {}),
    ("Walston-Felix", 268.09, "walston-felix", ("KSLOC",), {}),
    ("Fitted power law in KSLOC (the paper's PSO column)", 56.74, "power-law", ("KSLOC",), {}),
)


def kemerer(inputs):
    """Only these inputs, the first as the size. Effort can get in as a copy under another heading."""
    history = open_example("kemerer")
    frame = history.frame.assign(**{"Actual effort": history.frame[history.effort]})
    units = {column.name: column.unit for column in history.columns}
    columns = [Column(name, Kind.NUMBER, Role.INPUT, units.get(name)) for name in inputs]
    columns = (replace(columns[0], role=Role.SIZE), *columns[1:], history.column(history.effort))
    return Training.of(replace(history, frame=frame[[column.name for column in columns]], columns=columns))


def reproduce(runs):
    def row(label, published, name, inputs, given):
        outcome = repeat(kemerer(inputs), name, leave_one_out, RUNS, **given)
        ours = f"{100 * outcome.mean(mmre):.2f}%"
        return label, ours, f"{published:.2f}%" if published else "", f"{outcome.seconds:.4f}"

    headings = ("Model", "MMRE", "Published", "CPU s a fit")
    table("Kemerer, each project from the other 14", headings, (row(*each) for each in _ROWS))
