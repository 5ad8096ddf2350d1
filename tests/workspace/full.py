"""A made-up workspace with every part filled in."""

from dataclasses import replace

import pandas as pd

from effortdesk.errors import Message, Severity
from effortdesk.estimate.plan import Plan
from effortdesk.estimate.project import NewProject
from effortdesk.history.columns import Column, Kind, Role
from effortdesk.history.parsing import typed_array
from effortdesk.history.units import WorkTime
from effortdesk.sheets.recipe import Recipe
from effortdesk.workspace import closing, versions
from effortdesk.workspace.candidates import Candidates
from effortdesk.workspace.document import Workspace
from effortdesk.workspace.report_options import ReportOptions
from effortdesk.workspace.source import Source
from tests.made_up import made_up_history

PROJECT = NewProject(
    "Café «R&D»\n2",
    {"Size": (200.0, 300.0, 450.0), "Type": "1", "Office": True, "Experience": 1.0},
    "definition",
)
PLAN = Plan(
    confidence=0.9,
    effort_unit="person-days",
    currency="€",
    rate=80,
    roles=[("Developer", 0.7, 75, 120), ("Tester", 0.3)],
    fixed_costs=[("Licences", 5000)],
    margin=0.2,
    budget=400_000,
    start="2027-02-01",
    deadline="2027-11-30",
    adjustments=[("Data migration", 300)],
    risks=[("Late API", 0.3, 400)],
    committed=4000,
    scenarios=[("Smaller", {"Size": 150.0, "Type": None})],
)
CANDIDATES = Candidates(
    "next year.xlsx",
    {
        "Project": ("Portal", "007"),
        "Size": (120.0, None),
        "Office": (True, None),
        "Start": (None, "2028-01-03"),
    },
    ("Sponsor",),
)


def full_workspace(folder):
    history = made_up_history(8, gaps=0.15)
    days = typed_array([None, *pd.date_range("2024-01-31", periods=7, freq="40D")], Kind.DATE)
    imported = replace(
        history,
        frame=history.frame.assign(Start=days),
        columns=(*history.columns, Column("Start", Kind.DATE, Role.DATE, reason="Its heading says so.")),
        messages=(Message(Severity.WARNING, "Skipped a total.", "A12", "Effort", 3),),
        work_time=WorkTime(7.5, 150.0),
    )
    workspace = Workspace(
        replace(imported, frame=imported.frame.drop(index=2), left_out=frozenset({5})),
        Source(
            f"{folder}/history.xlsx",
            Recipe(sheet="Done", decimal=",").with_columns(["Size"], role=Role.SIZE),
            imported,
        ),
        "analogy",
        {"k": 2, "weighting": "user", "weights": {"Size": 2.5}},
        7,
        PROJECT,
        {1: "Outsourced"},
        PLAN,
        ReportOptions(
            company="Made-up Ltd", paper="Letter", sections=("scope", "budget"), assumptions="One\nTwo"
        ),
    )
    record = versions.freeze(workspace.fit().estimate(PROJECT), PLAN, author="Ann", notes="First bid")
    saved = versions.sign((record,), record, "Bo")
    saved, history = closing.close(
        saved, saved[0], closing.Ending(True, {"Size": 320.0, "Effort": 3900.0}), workspace.history
    )
    return replace(workspace, history=history, saved=saved, candidates=CANDIDATES)
