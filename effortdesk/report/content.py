"""An estimate, a plan and the user's options, to a Report."""

from collections.abc import Callable, Iterable
from datetime import date

from effortdesk.estimate import opinions
from effortdesk.estimate.plan import Plan
from effortdesk.estimate.planning import phrases
from effortdesk.estimate.planning.decision import Decision, decide
from effortdesk.estimate.result import Estimate
from effortdesk.progress import UNWATCHED, Monitor, Step
from effortdesk.report import basis, cells, client, planning, statements, trust
from effortdesk.report.blocks import Block, Logo, Report, Section, Signatures
from effortdesk.report.summary import summary
from effortdesk.workspace.report_options import SECTIONS, ReportOptions


def compose(
    estimate: Estimate, plan: Plan, options: ReportOptions, monitor: Monitor = UNWATCHED, *, wait: bool = True
) -> Report:
    """A section with nothing to say is left out. Without `wait`, so are second opinions that have not run."""
    logo = _logo(options)
    if estimate.model.can_backtest:
        estimate.model.backtest(monitor)
    decision, title = decide(estimate, plan), " ".join(estimate.project.name.split())
    if options.for_client:
        offer = client.Offer.of(decision)
        kind, first, sections = "Proposal", client.summary(offer, options), client.sections(offer, options)
        warning = client.NO_PRICE if "budget" in options.chosen and offer.price is None else ""
    else:
        kind, first = f"{phrases.measure(decision.shown)} estimate", summary(decision)
        sections = _sections(decision, options, title or "the project", monitor, wait)
        warning = _left_out(decision, options)
    return Report(
        kind,
        title or "New project",
        _byline(options),
        options.company.strip(),
        logo,
        options.paper,
        first,
        [section for section in sections if section.blocks],
        brief=options.for_client,
        warning=warning,
    )


def _left_out(decision: Decision, options: ReportOptions) -> str:
    """What the report lacks and how to supply it, for its author."""
    plan = decision.plan
    if plan.budget and decision.budget.chance is None:
        return f"The budget is left out. {decision.no_cost}"
    if decision.schedule is None and ("schedule" in options.chosen or plan.deadline):
        return f"The schedule is left out. {decision.no_schedule}"
    return ""


def _sections(
    decision: Decision, options: ReportOptions, title: str, monitor: Monitor, wait: bool
) -> list[Section]:
    estimate = decision.estimate

    def cross_checks() -> Iterable[Block]:
        if wait:
            return trust.cross_checks(decision, opinions.second_opinions(estimate, monitor))
        return trust.cross_checks(
            decision, opinions.opinions_of(estimate, opinions.models_ready(estimate.model))
        )

    makers: dict[str, Callable[[], Iterable[Block]]] = {
        "scope": lambda: statements.scope(options, title, phrases.measure(decision.shown).lower()),
        "assumptions": lambda: statements.assumptions(options),
        "inputs": lambda: basis.inputs(decision),
        "analogues": lambda: basis.analogues(decision),
        "drivers": lambda: basis.drivers(decision),
        "sensitivity": lambda: planning.sensitivity(decision),
        "budget": lambda: planning.budget(decision, monitor),
        "schedule": lambda: planning.schedule(decision),
        "scenarios": lambda: planning.scenarios(decision),
        "cross-checks": cross_checks,
        "track-record": lambda: trust.track_record(decision),
        "limits": lambda: trust.limits(decision),
        "method": lambda: trust.method(decision),
        "sign-off": lambda: [
            Signatures([("Prepared by", options.author), ("Reviewed by", ""), ("Approved by", "")])
        ],
    }
    sections = []
    for done, key in enumerate(options.chosen):
        monitor.step(Step("Writing the report", done, len(options.chosen)))
        sections.append(Section(SECTIONS[key], list(makers[key]())))
    return sections


def _byline(options: ReportOptions) -> str:
    people = (("for", options.recipient.strip()), ("by", options.author.strip()))
    named = " ".join(f"{word} {name}" for word, name in people if name)
    today = cells.day_text(date.today())
    return f"Prepared {named}  ·  {today}" if named else today


def _logo(options: ReportOptions) -> Logo | None:
    if not options.logo:
        return None
    from effortdesk.report.logo import read_logo  # A workbook with no logo needs no Qt.

    return read_logo(options.logo)
