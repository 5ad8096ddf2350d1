"""How each input moves an estimate from that of a typical project of the history."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from effortdesk import wording
from effortdesk.estimate.project import NewProject, value_text
from effortdesk.estimate.variants import like
from effortdesk.history.columns import Column, Kind
from effortdesk.methods.training import Projects

if TYPE_CHECKING:
    from effortdesk.estimate.model import Model


@dataclass(frozen=True)
class Driver:
    """Being `value` and not `typical` multiplies the effort by `factor`."""

    column: str
    value: str
    typical: str
    factor: float

    def __str__(self) -> str:
        return f"{self.column} {self.value}: {wording.change(self.factor)}"


@dataclass(frozen=True)
class Drivers:
    """`typical_effort` times every factor is the estimate at the likely inputs. The strongest come first."""

    typical_effort: float
    factors: tuple[Driver, ...]


def explain(model: "Model", project: NewProject, likely: Projects) -> Drivers:
    """Change the typical project into this one a field at a time, in both orders, and average the steps."""
    yours = likely.values[0]
    # A field left unknown is unknown in both, so it is no driver. With no history, typical is all unknown.
    typical = np.where(np.isnan(yours), np.nan, model.variants.typical)
    differing = np.flatnonzero(~np.isnan(yours) & (yours != typical))
    changed = np.zeros((len(differing) + 1, len(yours)), dtype=bool)
    changed[:, differing] = np.tri(len(differing) + 1, len(differing), -1, dtype=bool)
    paths = np.concatenate([np.where(changed, yours, typical), np.where(changed, typical, yours)])
    there, back = np.log(model.fitted.predict(like(likely, paths))).reshape(2, -1)
    effects = (np.diff(there) - np.diff(back)) / 2

    factors = []
    for place in np.argsort(-np.abs(effects), kind="stable"):
        j = differing[place]
        column = model.training.columns[j]
        value = value_text(project.likely[column.name])
        factors.append(
            Driver(column.name, value, code_text(column, typical[j]), float(np.exp(effects[place])))
        )
    return Drivers(float(np.exp(there[0])), tuple(factors))


def code_text(column: Column, code: float) -> str:
    """A value as a method sees it, in words."""
    if np.isnan(code):
        return value_text(None)
    if column.kind in (Kind.CATEGORY, Kind.RATING):
        return column.levels[round(code)]
    if column.kind is Kind.DATE:
        return str(int(code))
    return value_text(code >= 0.5 if column.kind is Kind.YES_NO else code)
