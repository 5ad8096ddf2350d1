"""The past projects most like a new one."""

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from effortdesk import wording
from effortdesk.estimate.project import NewProject, fields_of, value_text
from effortdesk.history.columns import Column, Kind
from effortdesk.methods.contract import Neighbours
from effortdesk.methods.training import Projects, Training

if TYPE_CHECKING:
    from effortdesk.estimate.model import Model

SHOWN = 10
# Each word's least similarity and greatest ratio of sizes. A method may give size no weight, or scale it so
# that all small projects look the same; a manager would still not call a project of thrice the size close.
_MATCHES = (("very close", 0.75, 1.5), ("close", 0.55, 2.0), ("fair", 0.35, 4.0))


def nearest(model: "Model", project: Projects) -> Neighbours:
    none = Neighbours(np.empty(0, dtype=np.intp), np.empty(0), np.empty(0))
    return model.neighbours(project, SHOWN) if len(model.training) else none


def _matches(training: Training, project: Projects, found: Neighbours) -> list[str]:
    ratios = np.ones(len(found.rows))
    if training.size is not None and (size := project.values[0, training.size]) > 0:
        past = training.values[found.rows, training.size]
        np.divide(np.maximum(past, size), np.minimum(past, size), out=ratios, where=past > 0)
    return [
        next((word for word, least, most in _MATCHES if score >= least and ratio <= most), "distant")
        for score, ratio in zip(found.similarity, ratios, strict=True)
    ]


def ranked(model: "Model", project: Projects, found: Neighbours) -> pd.DataFrame:
    training = model.training
    ids = training.ids[found.rows]
    return pd.DataFrame(
        {
            "name": model.names[found.rows],
            "similarity": found.similarity,
            "match": _matches(training, project, found),
            "effort": training.effort[found.rows],
            "adjusted": found.adjusted,
            "used": np.arange(len(ids)) < found.used,
        },
        index=pd.Index(ids, name="id"),
    )


def by_influence(model: "Model") -> list[Column]:
    """The fields of a new project: size first, then by the relevance that the model learnt."""
    relevance, size = model.relevance, model.history.size
    return sorted(
        fields_of(model.history), key=lambda column: (column.name != size, -relevance.get(column.name, 0))
    )


def side_by_side(model: "Model", project: NewProject, analogue: int) -> pd.DataFrame:
    past, likely = model.history.frame.loc[analogue], project.likely
    rows = []
    for column in by_influence(model):
        yours: Any = likely.get(column.name)
        if column.kind is Kind.DATE and yours is not None:
            yours = pd.Timestamp(yours)
        theirs = past[column.name]
        rows.append((column.name, value_text(yours), value_text(theirs), _difference(column, yours, theirs)))
    return pd.DataFrame(rows, columns=["field", "yours", "theirs", "difference"])


def _difference(column: Column, yours: Any, theirs: Any) -> str:
    """How the new project stands to the past one."""
    if pd.isna(yours) or pd.isna(theirs) or column.kind is Kind.DATE:
        return ""
    if yours == theirs:
        return "same"
    if column.kind is Kind.RATING:
        return "higher" if column.levels.index(yours) > column.levels.index(theirs) else "lower"
    if column.kind is not Kind.NUMBER:
        return "differs"
    if yours > 0 and theirs > 0:
        return wording.change(yours / theirs)
    return "more" if yours > theirs else "less"
