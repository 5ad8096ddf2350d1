"""`effortdesk estimate`: one new project, or a sheet of them."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from effortdesk.cli import estimate_output, planning_json, planning_output
from effortdesk.cli.opening import workspace_from
from effortdesk.cli.planning import add_plan_arguments, plan_from
from effortdesk.cli.reporting import REPORT_OPTIONS, add_report_arguments, report_options_from
from effortdesk.cli.source import add_history_arguments
from effortdesk.errors import EffortDeskError, Severity
from effortdesk.estimate.model import Model, ids_of
from effortdesk.estimate.planning.decision import decide
from effortdesk.estimate.project import NewProject, fields_of
from effortdesk.estimate.stages import STAGES
from effortdesk.evaluation import workers
from effortdesk.files import refuse_to_replace
from effortdesk.history.table import History
from effortdesk.methods.registry import DEFAULT_METHOD
from effortdesk.report.saving import ending_of, save_report
from effortdesk.sheets.reading import read_projects
from effortdesk.workspace.document import Workspace

_SLOW_BACKTEST_FROM = 100


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("the new project").add_argument
    add(
        "--set",
        metavar="COLUMN=VALUE",
        action="append",
        help='a field, such as "Size=300" or "Size=200..300..450"',
    )
    add("--title", metavar="TEXT", help="the project's name")
    add("--stage", choices=STAGES, help="how far its scope has come, if it is not settled")
    add("--projects", metavar="NEW.xlsx", type=Path, help="estimate each row of this sheet instead")

    add = parser.add_argument_group("the method").add_argument
    add("--method", metavar="NAME", help=f'see "effortdesk methods" ({DEFAULT_METHOD})')
    add("--param", metavar="NAME=VALUE", action="append", help="one of its parameters, such as k=5")
    add("--seed", metavar="N", type=int, help="the same seed gives the same result (0)")
    add("--rule-out", metavar="PROJECT=REASON", action="append", help="a past project not to learn from")

    add = parser.add_argument_group("output").add_argument
    add("--json", action="store_true", help="print JSON")
    add("--what-if", action="store_true", help="also show how far each input can move the estimate")
    add("--second-opinions", action="store_true", help="also ask methods of other kinds")
    add_report_arguments(parser)
    add_plan_arguments(parser)
    add_history_arguments(parser)


def run(arguments: Namespace) -> None:
    if arguments.report:
        refuse_to_replace(arguments.report, arguments.file, arguments.join, arguments.projects)
        ending_of(arguments.report)
    workspace = _with_options(workspace_from(arguments), arguments)
    if len(workspace.history) >= _SLOW_BACKTEST_FROM:
        workers.warm_up(workers.cores() - 1)
    model = workspace.fit()
    doubts = [message for message in model.history.messages if message.severity is not Severity.INFO]
    if not arguments.json:
        estimate_output.warn([*doubts, *model.messages, *_passed_over(arguments.set, model.history)])
    (_estimate_many if arguments.projects else _estimate_one)(model, workspace, arguments)


def _passed_over(fields: list[str] | None, history: History) -> list[str]:
    """A sentence for each --set of a column that is in the history but describes no new project."""
    named = {name.casefold() for name in _pairs(fields, "--set", "", history.features)}
    inputs = fields_of(history)
    return [
        f"{column.name} is not an input, so its value changes nothing."
        for column in history.columns
        if column.name.casefold() in named and column not in inputs
    ]


def _pairs(
    texts: list[str] | None, option: str, example: str, known: list[str] | None = None
) -> dict[str, str]:
    """NAME=VALUE options. A name in `known` may itself hold an equals sign."""
    pairs = {}
    for text in texts or ():
        name = max((name for name in known or () if text.startswith(f"{name}=")), key=len, default=None)
        name, sign, value = (name, "=", text[len(name) + 1 :]) if name else text.partition("=")
        if not sign or not name.strip():
            raise EffortDeskError(f'{option} "{text}" has no value. Write it like {option} "{example}".')
        pairs[name.strip()] = value.strip()
    return pairs


def _with_options(workspace: Workspace, arguments: Namespace) -> Workspace:
    """What a workspace holds is the starting point, and the options change it."""
    history, before = workspace.history, workspace.project.fitting(workspace.history)
    fields = _pairs(arguments.set, "--set", f"{history.size or 'Size'}=300", history.features)
    project = NewProject.typed(
        before.values | fields, history, arguments.title or before.name, arguments.stage or before.stage
    )
    method = arguments.method or workspace.method
    settings = workspace.settings if method == workspace.method else {}
    ruled_out = ids_of(history, _pairs(arguments.rule_out, "--rule-out", "Billing portal=Outsourced"))
    return replace(
        workspace,
        project=project,
        method=method,
        settings=settings | _pairs(arguments.param, "--param", "k=5"),
        seed=workspace.seed if arguments.seed is None else arguments.seed,
        ruled_out=workspace.ruled_out | ruled_out,
        plan=plan_from(arguments, workspace.plan, history),
        report=report_options_from(arguments, workspace.report),
    )


def _estimate_one(model: Model, workspace: Workspace, arguments: Namespace) -> None:
    decision = decide(model.estimate(workspace.project), workspace.plan)
    if decision.scenario_problems:
        raise EffortDeskError(decision.scenario_problems[0])
    if arguments.json:
        output = json.dumps(estimate_output.as_json(decision, arguments.second_opinions), indent=2)
    else:
        output = estimate_output.as_text(decision, arguments.what_if, arguments.second_opinions)
    if arguments.report:
        warning = save_report(decision.estimate, arguments.report, workspace.plan, workspace.report)
        estimate_output.warn([warning] if warning else [])
    print(output)


def _estimate_many(model: Model, workspace: Workspace, arguments: Namespace) -> None:
    for option in ("set", "stage", "title", "what_if", "second_opinions", *REPORT_OPTIONS):
        if getattr(arguments, option):
            raise EffortDeskError(
                f"--{option.replace('_', '-')} is for one project. Leave it out with --projects."
            )
    portfolio = model.portfolio(read_projects(arguments.projects, model.history))
    if arguments.report:
        from effortdesk.report.portfolio import save_portfolio

        save_portfolio(portfolio, arguments.report, workspace.plan)
    if arguments.json:
        print(json.dumps(planning_json.portfolio_json(portfolio, workspace.plan), indent=2))
    else:
        print("\n".join(planning_output.portfolio_lines(portfolio, workspace.plan)))
