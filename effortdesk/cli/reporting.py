"""The options of `effortdesk estimate` that shape its report."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from effortdesk.errors import EffortDeskError
from effortdesk.workspace.report_options import PAPERS, SECTIONS, ReportOptions

_TEXTS = {
    "company": "your company's name",
    "author": "who prepared it",
    "recipient": "whom it is for",
    "purpose": "what the estimate is for",
    "scope": "what the project covers",
}
_LISTS = {"assumption": "something that you take for granted", "exclusion": "something that is left out"}
REPORT_OPTIONS = ("client", "paper", "logo", "sections", *_TEXTS, *_LISTS)


def add_report_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("the report").add_argument
    add("--report", metavar="OUT", type=Path, help="save a report as .pdf, .html or .xlsx")
    add("--client", action="store_true", help="a report for the client: scope, assumptions, price and dates")
    add("--paper", choices=PAPERS, help="the paper size")
    add("--logo", metavar="PICTURE", type=Path, help="your company's logo")
    add("--sections", metavar="A,B", help=f"only these of {', '.join(SECTIONS)}")
    for name, meaning in _TEXTS.items():
        add(f"--{name}", metavar="TEXT", help=meaning)
    for name, meaning in _LISTS.items():
        add(f"--{name}", metavar="TEXT", action="append", help=f"{meaning}; may be repeated")


def report_options_from(arguments: Namespace, before: ReportOptions) -> ReportOptions:
    given = {name: value for name in REPORT_OPTIONS if (value := getattr(arguments, name))}
    if given and not arguments.report:
        raise EffortDeskError(f"--{next(iter(given))} shapes a report. Add one, such as --report bid.pdf.")
    changes = {name: given[name] for name in ("paper", *_TEXTS) if name in given}
    changes |= {f"{name}s": "\n".join(given[name]) for name in _LISTS if name in given}
    if arguments.sections:
        changes["sections"] = arguments.sections.replace(",", " ").split()
    options = replace(before, for_client=before.for_client or arguments.client, **changes)
    return options.with_logo(arguments.logo) if arguments.logo else options
