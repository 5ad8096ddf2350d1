"""`effortdesk compare`: backtest methods on a history, or race optimizers."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from effortdesk.cli.source import add_history_arguments
from effortdesk.errors import EffortDeskError
from effortdesk.evaluation import workers
from effortdesk.evaluation.protocols import OPTIONS
from effortdesk.files import refuse_to_replace


def add_arguments(parser: ArgumentParser) -> None:
    add_history_arguments(parser)
    parser.add_argument(
        "--methods", metavar="A,B", help='the methods to test, or "all" (default: the quick ones that apply)'
    )
    for option in OPTIONS:
        explained = f"{option.help} Takes {option.accepts}.".replace("%", "%%")
        parser.add_argument(f"--{option.name.replace('_', '-')}", help=explained)
    parser.add_argument("--all-scores", action="store_true", help="print every score, not just the main ones")
    parser.add_argument("--export", metavar="OUT.xlsx", type=Path, help="save the comparison as a workbook")
    parser.add_argument(
        "--race", metavar="METHOD", help="race optimizers on this method's search, such as gwo-abe, instead"
    )
    parser.add_argument("--optimizers", metavar="A,B", help="the optimizers to race (default: all)")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(arguments: Namespace) -> None:
    # The workers do their imports while this process does its own.
    workers.warm_up(workers.cores() - 1)
    from effortdesk.cli.compare_output import comparison_json, comparison_text, print_race
    from effortdesk.cli.opening import workspace_from
    from effortdesk.evaluation.compare import compare
    from effortdesk.evaluation.race import race

    given = {name: value for name, value in vars(arguments).items() if value is not None}
    options = {option.name: given[option.name] for option in OPTIONS if option.name in given}
    if arguments.race:
        if extra := sorted({*options, *given.keys() & {"methods", "export"}} - {"runs", "seed"}):
            raise EffortDeskError(f"--{extra[0].replace('_', '-')} is not for a race. Leave it out.")
        optimizers = arguments.optimizers.split(",") if arguments.optimizers else None
        print_race(
            race(workspace_from(arguments).history, arguments.race, optimizers, **options), arguments.json
        )
        return
    if arguments.optimizers:
        raise EffortDeskError("--optimizers is for a race. Add --race and a method, such as --race gwo-abe.")
    if arguments.export:
        if arguments.export.suffix.lower() != ".xlsx":
            raise EffortDeskError(f"A comparison is saved as a workbook. End {arguments.export} with .xlsx.")
        refuse_to_replace(arguments.export, arguments.file, arguments.join)

    comparison = compare(workspace_from(arguments).history, arguments.methods, **options)
    print(
        comparison_json(comparison) if arguments.json else comparison_text(comparison, arguments.all_scores)
    )
    if arguments.export:
        from effortdesk.report.comparison import save_comparison  # openpyxl is slow to import

        save_comparison(comparison, arguments.export)
