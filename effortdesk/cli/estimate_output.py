"""One estimate as text and as JSON."""

import sys
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from effortdesk.cli.planning_json import decision_json
from effortdesk.cli.planning_output import decision_lines
from effortdesk.cli.printing import aligned
from effortdesk.errors import Message
from effortdesk.estimate import opinions, summary
from effortdesk.estimate.planning.decision import Decision

_ANALOGUES_SHOWN = 5
_DRIVERS_SHOWN = 5


def warn(messages: Iterable[Message | str]) -> None:
    for message in messages:
        print(f"Warning: {message}", file=sys.stderr)


def as_text(decision: Decision, what_if: bool, second_opinions: bool) -> str:
    estimate, shown = decision.estimate, decision.shown
    model = estimate.model
    opening = [
        f"{estimate.project.name or 'The new project'}: {shown.amount(estimate.effort)} at even odds.",
        summary.range_sentence(estimate, shown),
        f"Method: {model.method.label}. {estimate.track_record}",
        summary.own_estimate_sentence(estimate, shown),
        *(message.text for message in estimate.cautions),
    ]
    parts = ["\n".join(filter(None, opening)), "\n".join(decision_lines(decision, tornado=what_if))]
    if len(estimate.analogues):
        headings, *rows = summary.analogue_table(estimate, shown)
        parts.append(aligned([headings, *rows[:_ANALOGUES_SHOWN]], (0, 3, 4)))
    if drivers := estimate.drivers.factors[:_DRIVERS_SHOWN]:
        typical = f"From a typical project of {shown.amount(estimate.drivers.typical_effort)}:"
        parts.append("\n  ".join([typical, *map(str, drivers)]))
    if second_opinions:
        heard = opinions.second_opinions(estimate)
        parts += [aligned(opinions.opinion_table(heard, shown), (1, 2)), opinions.disagreement(heard) or ""]
    return "\n\n".join(filter(None, parts))


def as_json(decision: Decision, second_opinions: bool) -> dict[str, Any]:
    estimate = decision.estimate
    model, alone = estimate.model, estimate.without_own_estimate
    result = {
        "effort": estimate.effort,
        "unit": estimate.unit,
        **{f"p{level}": estimate.quantile(level / 100) for level in (10, 50, 80, 90)},
        "mean": estimate.mean,
        "without_own_estimate": alone.effort if alone else None,
        "inputs": estimate.project.values,
        "analogues": estimate.analogues.to_dict("records"),
        "drivers": [asdict(driver) for driver in estimate.drivers.factors],
        "cautions": [message.text for message in estimate.cautions],
        "method": model.method.name,
        "settings": {
            p.name: model.settings[p.name] for p in model.method.parameters if p.applies(model.settings)
        },
        "seed": model.seed,
        "learnt_from": len(model.training),
        "typical_error": estimate.backtest().typical_error if model.can_backtest else None,
        "track_record": estimate.track_record,
        "messages": [str(message) for message in (*model.history.messages, *model.messages)],
        "plan": decision_json(decision),
    }
    if second_opinions:
        result["second_opinions"] = [asdict(opinion) for opinion in opinions.second_opinions(estimate)]
    return result
