"""What else in a workspace follows an edit to its history. Changes are keywords for `Document.edit`."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from effortdesk.estimate.plan import Plan
from effortdesk.history import edits
from effortdesk.workspace.document import Workspace
from effortdesk.workspace.saved import Inputs, SavedEstimate


def first_free_id(workspace: Workspace) -> int:
    """An id that nothing refers to, even among projects that have been deleted."""
    return edits.next_id(
        workspace.history.frame.index,
        workspace.source.imported.frame.index if workspace.source else (),
        list(workspace.ruled_out),
        [record.basis.newest_id for record in workspace.saved],
        [r.closing.row for r in workspace.saved if r.closing and r.closing.row is not None],
    )


def _with_fields(
    workspace: Workspace,
    change: Callable[[Mapping[str, Any]], dict[str, Any]],
    replan: Callable[[Plan], Plan] = lambda plan: plan,
) -> dict[str, Any]:
    """The form, the plan, the candidates, and what each saved estimate would put in the first two."""

    def restated(inputs: Inputs) -> Inputs:
        scenarios = tuple(replace(s, changes=change(s.changes)) for s in inputs.plan.scenarios)
        return Inputs(
            replace(inputs.project, values=change(inputs.project.values)),
            replan(replace(inputs.plan, scenarios=scenarios)),
        )

    def followed(record: SavedEstimate) -> SavedEstimate:
        if record.closing:
            record = replace(record, closing=replace(record.closing, values=change(record.closing.values)))
        inputs = restated(record.today)
        return record if inputs == record.today else replace(record, restated=inputs)

    now = restated(Inputs(workspace.project, workspace.plan))
    candidates = workspace.candidates
    return {
        "project": now.project,
        "plan": now.plan,
        "saved": tuple(map(followed, workspace.saved)),
        "candidates": candidates and replace(candidates, cells=change(candidates.cells)),
    }


def renamed(workspace: Workspace, old: str, new: str) -> dict[str, Any]:
    """The new project, its scenarios and the user's weights keep their values under the new heading."""
    new = edits.checked_heading(workspace.history, new, old)

    def rekeyed(values: Mapping[str, Any]) -> dict[str, Any]:
        # A value left over from a removed column of the new name is not this column's.
        return {new if name == old else name: v for name, v in values.items() if name == old or name != new}

    return _with_fields(workspace, rekeyed) | {
        "history": edits.rename_column(workspace.history, old, new),
        "settings": {k: rekeyed(v) if isinstance(v, Mapping) else v for k, v in workspace.settings.items()},
    }


def converted(workspace: Workspace, name: str, unit: str | None, factor: float) -> dict[str, Any]:
    """Whatever was entered in the column's old unit is multiplied by `factor` too."""

    def scaled(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(scaled, value))
        return value * factor if isinstance(value, int | float) and not isinstance(value, bool) else value

    def replan(plan: Plan) -> Plan:
        if name != workspace.history.effort:
            return plan
        return replace(
            plan,
            effort_budget=scaled(plan.effort_budget),
            committed=scaled(plan.committed),
            adjustments=tuple(replace(item, effort=scaled(item.effort)) for item in plan.adjustments),
            risks=tuple(replace(risk, impact=scaled(risk.impact)) for risk in plan.risks),
        )

    changes = _with_fields(
        workspace, lambda values: {k: scaled(v) if k == name else v for k, v in values.items()}, replan
    )
    return changes | {"history": edits.change_unit(workspace.history, name, unit, factor)}


def weighted_inputs(workspace: Workspace, inputs: list[str]) -> dict[str, Any]:
    """The settings without weights for columns that are no longer inputs, which a fit would refuse."""
    return {
        key: {name: weight for name, weight in value.items() if name in inputs}
        if isinstance(value, Mapping)
        else value
        for key, value in workspace.settings.items()
    }
