"""Estimate the effort of a software project from the projects you have finished.

Names are imported on first use, so that the window and `--help` do not wait for pandas.
"""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

_HOMES = {
    "EffortDeskError": "errors",
    "History": "history.table",
    "read_history": "sheets.reading",
    "method_names": "methods.registry",
    "fit": "estimate.model",
    "Model": "estimate.model",
    "Estimate": "estimate.result",
    "read_projects": "sheets.reading",
    "export_history": "sheets.export",
    "compare": "evaluation.compare",
    "race": "evaluation.race",
    "open_example": "sheets.examples",
    "blank_history": "methods.cocomo.blank",
    "second_opinions": "estimate.opinions",
    "size_from_features": "estimate.features",
    "Recipe": "sheets.recipe",
    **dict.fromkeys(
        ("Plan", "Adjustment", "Risk", "StaffRole", "FixedCost", "Phase", "Scenario"), "estimate.plan"
    ),
    "ReportOptions": "workspace.report_options",
    "save_report": "report.saving",
    "load_workspace": "workspace.storage",
    "Monitor": "progress",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
