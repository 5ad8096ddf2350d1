"""Keeping an estimate, its versions, the signed baseline, and the price of a change against it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

import effortdesk
from effortdesk.errors import EffortDeskError
from effortdesk.estimate.model import Model
from effortdesk.estimate.plan import Plan
from effortdesk.estimate.planning.decision import Decision, decide
from effortdesk.estimate.project import NewProject
from effortdesk.estimate.result import Estimate
from effortdesk.workspace.fingerprint import fingerprint
from effortdesk.workspace.saved import Basis, Result, SavedAnalogue, SavedEstimate, Signature

Records = tuple[SavedEstimate, ...]
_NO_PLAN = Plan()


def freeze(
    estimate: Estimate, plan: Plan = _NO_PLAN, *, name: str = "", author: str = "", notes: str = ""
) -> SavedEstimate:
    """A record of the estimate as it stands. It runs the backtest, if that has not run."""
    name = " ".join((name or estimate.project.name).split())
    if not name:
        raise EffortDeskError("Give the project a name. Estimates with the same name are its versions.")
    found = estimate.analogues[["name", "match", "similarity", "effort", "adjusted"]]
    return SavedEstimate(
        replace(estimate.project, name=name, values=dict(estimate.project.values)),
        1,
        date.today().isoformat(),
        author.strip(),
        notes.strip(),
        _result(decide(estimate, plan)),
        tuple(SavedAnalogue(*row) for row in found.to_numpy(object).tolist()),
        _basis(estimate),
        plan,
    )


def _result(decision: Decision) -> Result:
    estimate, budget, price = decision.estimate, decision.budget, decision.price
    return Result(
        estimate.unit,
        budget.median,
        decision.judgement.quantile(0.1),
        decision.judgement.quantile(0.9),
        budget.effort,
        estimate.effort,
        estimate.quantile(budget.confidence),
        decision.currency,
        budget.cost,
        decision.costing.per_effort if decision.costing else None,
        price.amount if price and price.basis != "break-even" else decision.plan.price,
        decision.schedule.planned.months if decision.schedule else None,
    )


def _basis(estimate: Estimate) -> Basis:
    model, history = estimate.model, estimate.model.history
    return Basis(
        model.method.name,
        model.method.label,
        dict(model.settings),
        tuple(model.setting_lines),
        model.seed,
        fingerprint(history),
        len(model.training),
        int(history.frame.index.max()) if len(history) else -1,
        tuple((history.names[project], reason) for project, reason in model.ruled_out.items()),
        estimate.track_record,
        effortdesk.__version__,
    )


def versions_of(records: Sequence[SavedEstimate], name: str) -> Records:
    return tuple(record for record in records if record.is_of(name))


def next_version(records: Sequence[SavedEstimate], name: str) -> int:
    return 1 + max((record.version for record in versions_of(records, name)), default=0)


def add(records: Records, record: SavedEstimate) -> Records:
    """With `record` as the next version of its project."""
    return (*records, replace(record, version=next_version(records, record.name)))


def baseline_of(records: Sequence[SavedEstimate], name: str) -> SavedEstimate | None:
    return next((record for record in versions_of(records, name) if record.signature), None)


def sign(records: Records, chosen: SavedEstimate, by: str) -> Records:
    """With `chosen` as its project's one baseline."""
    signature = Signature(by.strip(), date.today().isoformat())
    return tuple(
        replace(record, signature=signature if record.version == chosen.version else None)
        if record.is_of(chosen.name)
        else record
        for record in records
    )


@dataclass(frozen=True)
class ScopeChange:
    """What a change adds to the baseline at its confidence, in its unit and money. A cut is negative."""

    ratio: float
    effort: float
    cost: float | None
    price: float | None


def price_change(baseline: SavedEstimate, changed: NewProject, model: Model) -> ScopeChange:
    """One model estimates both scopes, and their ratio scales the baseline's figure, at its rate and margin.

    So a history that has grown, or another method, adds nothing while the scope is the same.
    """
    # The stage says how well the scope is known, which is no change to it.
    before, after = (replace(p, stage=None).fitting(model.history) for p in (baseline.today.project, changed))
    # A team's estimate that was not made again for the new scope would hold the ratio near 1.
    own = model.history.own_estimate
    if own and len({before.values.get(own), after.values.get(own)} - {None}) < 2:
        before, after = before.with_value(own, None), after.with_value(own, None)
    ratio, result = model.estimate(after).effort / model.estimate(before).effort, baseline.result
    effort = (ratio - 1) * result.model_budget
    cost = None if result.cost_per_effort is None else effort * result.cost_per_effort
    price = cost * result.price / result.cost if cost is not None and result.price and result.cost else None
    return ScopeChange(ratio, effort, cost, price)
