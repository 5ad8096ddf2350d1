"""How each kind of value in a plan is typed and shown, in the desk's present units."""

from effortdesk import wording
from effortdesk.estimate.planning import entry, phrases
from effortdesk.estimate.planning.costing import currency_of
from effortdesk.gui import typed_dates
from effortdesk.gui.desk import Desk
from effortdesk.gui.plan.entries import Format


def _figure(value: float, digits: int = 12) -> str:
    """In full, but without the noise of a conversion."""
    return wording.typed(float(f"{value:.{digits}g}"))


def _sum(value: float, digits: int = 12) -> str:
    value = float(f"{value:.{digits}g}")
    return wording.fixed(value) if value % 1 == 0 and value >= 0 else _figure(value)


SHARE = Format(entry.read_share, lambda share: f"{_figure(100 * share, 3)}%")
DAY = Format(typed_dates.read_day, typed_dates.for_user, patient=True)
DEADLINE = Format(
    lambda text, what: entry.read_deadline(typed_dates.from_user(text), what),
    lambda when: typed_dates.for_user(when) if isinstance(when, str) else phrases.given_duration(when),
    patient=True,
)


def money(desk: Desk) -> Format:
    def currency() -> str:
        return currency_of(desk.workspace.history, desk.workspace.plan)

    return Format(lambda text, what: entry.read_money(text, what, currency()), _sum, currency)


def effort(desk: Desk) -> Format:
    """Typed in the unit shown, or in any other unit of time, and kept in the history's."""

    def read(text: str, what: str) -> float | None:
        value = entry.read_number(text, what, desk.shown.unit, desk.workspace.history.work_time)
        return None if value is None else value / desk.shown.factor

    def unit() -> str:
        return desk.shown.unit or ""

    return Format(read, lambda value: _sum(value * desk.shown.factor, 6), unit)
