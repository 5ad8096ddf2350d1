"""What the columns say of each other once they have roles: who is finished, and a duration's unit."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from effortdesk.errors import Message, Severity
from effortdesk.history.columns import Kind, Role
from effortdesk.history.headings import read_heading
from effortdesk.history.statuses import means_finished
from effortdesk.history.table import History
from effortdesk.history.units import DAYS_PER_MONTH, MONTHS_IN
from effortdesk.history.words import folded, quoted
from effortdesk.sheets.recipe import Answer, Question, Recipe
from effortdesk.wording import listed

# These say how a project went, and not whether it has ended.
_TRAFFIC_LIGHTS = frozenset({"green", "amber", "yellow", "red", "grün", "gelb", "rot"})


def unknown_statuses(history: History) -> list[str]:
    """The words in the status column whose meaning is neither known nor chosen, the commonest first."""
    status = history.with_role(Role.STATUS)
    if status is None or status.finished or status.kind not in (Kind.CATEGORY, Kind.TEXT, Kind.RATING):
        return []
    return [w for w in map(str, history.frame[status.name].value_counts().index) if means_finished(w) is None]


def status_questions(history: History, recipe: Recipe) -> Iterator[Question]:
    """Asks where most of the history hangs on unknown statuses. A few are only left out, with a warning."""
    status, unknown = history.with_role(Role.STATUS), unknown_statuses(history)
    if status is None or set(map(folded, unknown)) <= _TRAFFIC_LIGHTS:
        return
    statuses = history.frame[status.name].dropna()
    known = [word for word in statuses.unique() if means_finished(word)]
    if statuses.isin(unknown).sum() <= statuses.isin(known).sum() or len(known) + len(unknown) == 1:
        return
    choices = [known, *([*known, word] for word in unknown[:4]), known + unknown]
    answers = tuple(
        Answer(listed(quoted(chosen)), replace(recipe, finished=chosen), _finished_option(chosen))
        for chosen in dict.fromkeys(map(tuple, choices))
        if chosen
    )
    text = f'"{status.name}" holds {listed(quoted(unknown))}. Which statuses mean that a project is finished?'
    yield Question(text, answers, column=status.name)


def _finished_option(statuses: tuple[str, ...]) -> str:
    return '--finished "' + ",".join(word.replace(",", "\\,") for word in statuses) + '"'


def with_duration_unit(history: History) -> History:
    """The history with its duration's unit, where it has none and a start and an end date show it."""
    duration = history.with_role(Role.DURATION)
    if duration is None or duration.unit or history.date is None:
        return history
    frame = history.frame
    for end in (c.name for c in history.columns if c.kind is Kind.DATE and read_heading(c.name).says("end")):
        days = ((frame[end] - frame[history.date]) / frame[duration.name].where(lambda d: d > 0)).dropna()
        for unit, months in MONTHS_IN.items():
            ratios = days.to_numpy() / np.timedelta64(1, "D") / (months * DAYS_PER_MONTH)
            # Working days, at 1.4, are none of the units.
            if len(ratios) >= 3 and 0.8 < np.median(ratios) < 1.2:
                text = f'{duration.name}: read as {unit}, which fits "{history.date}" and "{end}".'
                return replace(
                    history,
                    columns=tuple(replace(c, unit=unit) if c is duration else c for c in history.columns),
                    messages=(*history.messages, Message(Severity.INFO, text, column=duration.name)),
                )
    return history
