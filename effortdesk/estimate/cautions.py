"""Which fields make a range wide: those unknown, and those unlike anything in the history."""

from typing import TYPE_CHECKING

import numpy as np

from effortdesk import wording
from effortdesk.arrays import Indices
from effortdesk.errors import Message, Severity
from effortdesk.estimate.drivers import code_text
from effortdesk.estimate.project import NewProject, value_text
from effortdesk.estimate.variants import like
from effortdesk.history.columns import Kind
from effortdesk.methods.training import UNSEEN, Projects

if TYPE_CHECKING:
    from effortdesk.estimate.model import Model

# An unknown field is named when knowing it would narrow the range by this share.
_WORTH_NAMING = 0.02
_MOST_TRIED = 5


def about(model: "Model", project: NewProject, likely: Projects, nearest: Indices) -> tuple[Message, ...]:
    """`nearest` are the training rows of the project's analogues."""
    return (*_unlike(model, project, likely), *_unknown(model, likely, nearest))


def _unlike(model: "Model", project: NewProject, likely: Projects) -> list[Message]:
    variants, messages = model.variants, []
    for column, code, low, high in zip(
        model.training.columns, likely.values[0], variants.low, variants.high, strict=True
    ):
        value = value_text(project.likely.get(column.name))
        if column.kind is Kind.CATEGORY and code == UNSEEN:
            text = f'No past project has {column.name} "{value}"'
        elif column.kind is not Kind.CATEGORY and (code < low or code > high):
            past = " to ".join(dict.fromkeys([code_text(column, low), code_text(column, high)]))
            text = f"{column.name} {value} is outside your history ({past})"
        else:
            continue
        messages.append(
            Message(Severity.WARNING, f"{text}, so the estimate is less sure.", column=column.name)
        )
    return messages


def _unknown(model: "Model", likely: Projects, nearest: Indices) -> list[Message]:
    training, relevance = model.training, model.relevance
    gaps = np.flatnonzero(np.isnan(likely.values[0]) & ~np.isnan(model.variants.typical)).tolist()
    if not gaps or not model.range_ready:
        return []
    gaps.sort(key=lambda j: (j != training.size, -relevance.get(training.names[j], 0)))
    gaps = gaps[:_MOST_TRIED]
    # The nearest past project gives values that fit the known fields; a median of all sizes might not.
    donor = training.values[nearest[0]]
    values = np.repeat(likely.values, len(gaps) + 1, axis=0)
    values[np.arange(len(gaps)), gaps] = np.where(np.isnan(donor), model.variants.typical, donor)[gaps]
    scale = model.distribution(like(likely, values)).scale
    gains = 1 - scale[:-1] / scale[-1]
    names = [training.names[gaps[n]] for n in np.argsort(-gains, kind="stable") if gains[n] >= _WORTH_NAMING]
    if not names:
        return []
    text = (
        f"The range is wider because {wording.listed(names, 3)} {'is' if len(names) == 1 else 'are'} unknown."
    )
    return [Message(Severity.INFO, text, column=names[0])]
