"""Saves a report in the format that its file's ending names."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from effortdesk.errors import EffortDeskError
from effortdesk.estimate.plan import Plan
from effortdesk.estimate.result import Estimate
from effortdesk.files import write_file
from effortdesk.progress import UNWATCHED, Monitor
from effortdesk.report.blocks import Figure, Report
from effortdesk.workspace.report_options import ReportOptions

if TYPE_CHECKING:
    from effortdesk.charts.picture import Picture

FORMATS = {"PDF": ".pdf", "Web page": ".html", "Excel workbook": ".xlsx"}
_NO_PLAN, _USUAL = Plan(), ReportOptions()


def ending_of(path: str | Path) -> str:
    """One of FORMATS' endings. Call it before slow work, to refuse a bad name at once."""
    ending = Path(path).suffix.lower()
    ending = ".html" if ending == ".htm" else ending
    if ending not in FORMATS.values():
        raise EffortDeskError(f"A report cannot be saved as {path}. End its name with .pdf, .html or .xlsx.")
    if not Path(path).absolute().parent.is_dir():
        raise EffortDeskError(f"{path} could not be saved: its folder does not exist. Choose another folder.")
    return ending


def needs_pictures(path: str | Path) -> bool:
    """A workbook's charts are Excel's own."""
    return ending_of(path) != ".xlsx"


def save_report(
    estimate: Estimate,
    path: str | Path,
    plan: Plan = _NO_PLAN,
    options: ReportOptions = _USUAL,
    monitor: Monitor = UNWATCHED,
) -> str:
    """Save as a PDF, a self-contained web page or an Excel workbook. Returns a warning about it, or ""."""
    from effortdesk.report.content import compose

    pictures = {}
    if needs_pictures(path) or options.logo:
        from effortdesk.charts.picture import picture_of, start_qt  # Qt is slow to import

        start_qt()
    report = compose(estimate, plan, options, monitor)
    for figure in report.figures if needs_pictures(path) else ():
        monitor.check()
        pictures[figure] = picture_of(figure.chart, figure.height)
    write_report(report, pictures, path, monitor)
    return report.warning


def write_report(
    report: Report, pictures: Mapping[Figure, "Picture"], path: str | Path, monitor: Monitor
) -> None:
    """The last step of `save_report`, which may run on any thread."""
    ending = ending_of(path)
    if ending == ".pdf":
        from effortdesk.report.pdf import pdf_bytes

        content = pdf_bytes(report, pictures, monitor)
    elif ending == ".html":
        from effortdesk.report.web_page import web_page

        content = web_page(report, pictures).encode("utf-8", "replace")
    else:
        from effortdesk.report.workbook import workbook_of

        content = workbook_of(report, monitor)
    monitor.check()
    write_file(path, content)
