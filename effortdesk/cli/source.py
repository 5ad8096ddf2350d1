"""The FILE argument and the import options that every command shares."""

import re
from argparse import ArgumentParser, Namespace
from dataclasses import fields
from typing import TYPE_CHECKING

from effortdesk.errors import EffortDeskError, unknown_name
from effortdesk.history.columns import Kind
from effortdesk.sheets.recipe import LIST_OPTIONS, ROLE_OPTIONS, Recipe, recipe_from

if TYPE_CHECKING:
    from effortdesk.history.table import History

_ROLE_HELP = {
    "effort": "the work that each project took",
    "size": "the size known at the start",
    "duration": "how long each project took",
    "own_estimate": "the team's own up-front estimate",
    "name": "the project's name",
    "date": "the start date",
    "status": "whether a project is finished",
}
_LIST_HELP = {
    "features": "the only inputs",
    "categories": "numbers that are codes",
    "inputs": "inputs, whatever they look like",
    "afterwards": "known only afterwards",
    "ignore": "columns not to use",
}
_MARKS = {"point": ".", "comma": ",", ".": ".", ",": ","}


def add_history_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the history: a workbook, a CSV or ARFF file, or a log")
    add = parser.add_argument_group(
        "columns", 'What is not given is detected. "" says there is none. In A,B write a name\'s comma as \\,'
    ).add_argument
    for option, meaning in _ROLE_HELP.items():
        add(f"--{option.replace('_', '-')}", metavar="COLUMN", help=meaning)
    for option, meaning in _LIST_HELP.items():
        add(f"--{option}", metavar="A,B", action="append", help=meaning)
    add("--kind", metavar="COLUMN=KIND", action="append", help=f"one of: {', '.join(Kind)}")
    add("--finished", metavar="A,B", action="append", help="the statuses that mean finished")
    add("--effort-unit", metavar="UNIT", help="hours, person-days, person-months, a currency, ...")
    add("--size-unit", metavar="UNIT", help="function points, story points, KLOC, ...")
    add("--duration-unit", metavar="UNIT", help="days, weeks, months or years")
    add("--hours-per-day", metavar="N", type=float, help="the length of a working day (8)")
    add("--hours-per-month", metavar="N", type=float, help="the length of a working month (152)")

    add = parser.add_argument_group("reading the file").add_argument
    add("--sheet", metavar="NAME", help="the sheet that holds the projects")
    add("--header-row", metavar="N", type=int, help="the row of headings, from 1; 0 if there is none")
    add("--projects-in", choices=("rows", "columns"), help="which way the table runs")
    add("--skip-hidden", action="store_true", help="leave out hidden rows")
    add(
        "--decimal",
        choices=_MARKS,
        metavar="{point,comma}",
        help="the decimal mark in numbers written as text",
    )
    add("--dates", choices=("day-first", "month-first"), help="how to read 01/02/2024")
    add("--encoding", metavar="NAME", help="of a text file not in UTF-8, UTF-16 or Windows-1252")
    add("--delimiter", metavar="CHARACTER", help="of a text file: one character, or tab")

    add = parser.add_argument_group("tracker and timesheet exports").add_argument
    add("--roll-up", metavar="COLUMN", nargs="?", const=True, help="sum the rows to projects, by this column")
    add("--no-roll-up", dest="roll_up", action="store_const", const=False, help="take each row as a project")
    add("--cut-off", metavar="DATE", help="projects with work after this date are still running")
    add(
        "--start-days",
        metavar="N",
        type=int,
        help="items created in the first N days are known at the start (14)",
    )
    add("--join", metavar="FILE", help="a sheet of attributes, with a row for each project")
    add("--join-sheet", metavar="NAME", help="the sheet of attributes, in that file or else in FILE")
    add("--join-on", metavar="COLUMN", help="its column of project names")


def _split(text: str) -> list[str]:
    names = (name.strip().replace("\\,", ",") for name in re.split(r"(?<!\\),", text))
    return list(filter(None, names))


def recipe_of(arguments: Namespace) -> Recipe:
    given = vars(arguments)
    options = {
        key: given.get(key) for key in (*ROLE_OPTIONS, *LIST_OPTIONS, *(f.name for f in fields(Recipe)))
    }
    for key in (*_LIST_HELP, "finished"):
        if options[key] is not None:
            options[key] = [name for text in given[key] for name in _split(text)]
    options["decimal"] = _MARKS.get(arguments.decimal)
    options["day_first"] = arguments.dates and arguments.dates == "day-first"
    options["transposed"] = arguments.projects_in and arguments.projects_in == "columns"
    recipe = recipe_from(options)
    for setting in arguments.kind or ():
        column, sign, kind = setting.rpartition("=")
        if not sign:
            raise EffortDeskError(f'--kind "{setting}" names no kind. Write it like --kind "Team=category".')
        if kind not in list(Kind):
            raise unknown_name("kind", kind, Kind)
        recipe = recipe.with_columns([column], kind=Kind(kind))
    return recipe


def history_from(arguments: Namespace) -> "History":
    from effortdesk.sheets.reading import read_history  # Here, so that --help does not wait for pandas.

    return read_history(arguments.file, recipe=recipe_of(arguments))
