"""The sections on what follows from the estimate: sensitivity, budget, price, schedule and scenarios."""

from collections.abc import Iterator

from effortdesk import wording
from effortdesk.charts.planning import scenario_ranges, staffing_curve, tornado_bars
from effortdesk.estimate.plan import RATE_UNITS
from effortdesk.estimate.planning import phrases, schedule_text, sentences, tables
from effortdesk.estimate.planning.decision import Decision
from effortdesk.progress import Monitor
from effortdesk.report import cells
from effortdesk.report.blocks import Block, Callout, Cell, Figure, Heading, Note, Paragraph, Table
from effortdesk.report.summary import budget_chances

_LEVELS = (0.5, 0.7, 0.8, 0.9, 0.95)


def sensitivity(decision: Decision) -> Iterator[Block]:
    chart, shown = tornado_bars(decision), decision.shown
    if chart is None:
        return
    swings = decision.tornado.swings[: len(chart.y.categories)]
    yield Paragraph(
        "How far the estimate moves when one input goes from a low to a high value: its stated range if "
        "it has one, and otherwise the usual range of the history. Inputs that measure the same thing move "
        "together."
    )
    yield Figure.of_rows(chart)
    rows: list[list[Cell]] = [
        [s.column, s.low, s.high, cells.effort(shown, s.low_effort), cells.effort(shown, s.high_effort)]
        for s in swings
    ]
    measure = phrases.measure(shown)
    yield Table(["Input", "From", "To", shown.heading(f"{measure} from"), f"{measure} to"], rows)
    if along := [
        f"{s.column} moves {wording.listed(s.moved_along, 3)} with it." for s in swings if s.moved_along
    ]:
        yield Note(" ".join(along))


def budget(decision: Decision, monitor: Monitor) -> Iterator[Block]:
    plan, shown, effort, costing = decision.plan, decision.shown, decision.judgement, decision.costing
    said = [sentences.budget_sentence(decision), sentences.reserve_sentence(decision)]
    said += [
        sentences.included_sentence(decision) or "",
        *budget_chances(decision),
        sentences.scope_sentence(decision, decision.find_scope(monitor)) or "",
    ]
    yield Paragraph(" ".join(filter(None, said)))
    levels = sorted({*_LEVELS, plan.confidence})
    worked, timed = not decision.in_money, decision.schedule
    rows = []
    for level in levels:
        amount = effort.quantile(level)
        row: list[Cell] = [phrases.level(level).capitalize(), *[cells.effort(shown, amount)] * worked]
        row += [cells.money(decision, costing.cost(amount))] if costing else []
        row += [cells.duration(timed.quantile(level), timed.planned.months)] if timed else []
        rows.append(
            [*row, *[cells.difference(shown, amount, effort.median) if level != 0.5 else ""] * worked]
        )
    headings = [
        "Holds with",
        *[shown.heading("Effort")] * worked,
        *["Cost"] * bool(costing),
        *["Duration"] * bool(timed),
        *["Effort over even odds"] * worked,
    ]
    yield Table(headings, rows, strong=[levels.index(plan.confidence)])
    yield from _judgement(decision)
    yield from _price(decision)


def _judgement(decision: Decision) -> Iterator[Block]:
    plan, shown = decision.plan, decision.shown
    rows: list[list[Cell]] = [
        [item.name, "Adjustment", "", cells.recorded_effort(shown, item.effort)] for item in plan.adjustments
    ]
    rows += [
        [risk.name, "Risk", cells.percent(risk.probability), cells.recorded_effort(shown, risk.impact)]
        for risk in plan.risks
    ]
    said = sentences.judgement_sentences(decision)
    if rows or said:
        yield Heading("Judgement")
    if said:
        yield Paragraph(" ".join(said))
    if rows:
        yield Table(
            ["Added to the model's figure", "Kind", "Chance", shown.heading(phrases.measure(shown))], rows
        ).without_empty_columns()


def _price(decision: Decision) -> Iterator[Block]:
    plan, costing, price = decision.plan, decision.costing, decision.price
    if costing is None or price is None:
        return

    def sum_of(value: float | None) -> Cell:
        return "" if value is None else cells.money(decision, value, exact=True)

    yield Heading("Price")
    basis = f"{sum_of(price.amount)} {sentences.price_basis(decision)}."
    yield Paragraph(" ".join([basis, *sentences.price_sentences(decision)]))
    per, total = RATE_UNITS[plan.rate_unit], sum(role.share for role in plan.roles)
    if costing.rate:
        rows: list[list[Cell]] = [
            [
                role.name,
                cells.percent(role.share / total),
                sum_of(plan.rate if role.rate is None else role.rate),
                sum_of(plan.selling_rate if role.selling_rate is None else role.selling_rate),
            ]
            for role in plan.roles
        ]
        rows.append(["Whole team", cells.percent(1), sum_of(costing.rate), sum_of(costing.selling_rate)])
        headings = ["Role", "Share of effort", f"Cost rate, {per}", f"Selling rate, {per}"]
        if plan.roles:
            yield Table(headings, rows, strong=[len(plan.roles)]).without_empty_columns()
        else:
            yield Table((), [fact for fact in zip(headings[2:], rows[0][2:], strict=True) if fact[1]])
    if plan.fixed_costs:
        yield Table(["Fixed cost", "Amount"], [[cost.name, sum_of(cost.amount)] for cost in plan.fixed_costs])


def schedule(decision: Decision) -> Iterator[Block]:
    if decision.schedule is None:
        return
    yield Paragraph(" ".join(schedule_text.schedule_sentences(decision, cells.day_text)))
    planned = decision.schedule.planned
    chart = staffing_curve(decision.schedule)
    yield Figure.of_rows(chart) if chart.y.categories else Figure(chart, 230)
    rows: list[list[Cell]] = [
        [
            phase.name,
            cells.effort(decision.shown, phase.effort),
            cells.duration(phase.months, planned.longest_phase),
            *([] if phase.people is None else [cells.tenths(phase.people)]),
            *([] if phase.end is None else [cells.day(phase.end)]),
        ]
        for phase in planned.phases
    ]
    yield Table(tables.phase_table(decision).headings, rows)
    yield Note(schedule_text.schedule_record(decision) or "")
    if deadline := schedule_text.deadline_sentence(decision, cells.day_text):
        warning = schedule_text.compression_warning(decision)
        yield Callout(f"{deadline} {warning}") if warning else Paragraph(deadline)


def scenarios(decision: Decision) -> Iterator[Block]:
    if decision.scenarios:
        yield Paragraph("Each scenario changes some inputs, and keeps the rates, adjustments and risks.")
        yield Figure.of_rows(scenario_ranges(decision))
        rows: list[list[Cell]] = []
        for outcome in tables.with_base(decision):
            efforts, costs, lengths = tables.scenario_figures(outcome, decision)
            figures = [cells.effort(decision.shown, effort) for effort in efforts]
            figures += [cells.money(decision, cost) for cost in costs]
            rows.append([outcome.name, *figures, *map(cells.length, lengths), "; ".join(outcome.changes)])
        yield Table(tables.scenario_table(decision).headings, rows, strong=[0])
    yield from map(Callout, decision.scenario_problems)
