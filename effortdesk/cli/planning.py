"""The options of `effortdesk estimate` that make a plan."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from typing import Any

from effortdesk.errors import EffortDeskError
from effortdesk.estimate.plan import Plan
from effortdesk.estimate.planning import entry
from effortdesk.estimate.planning.costing import currency_of
from effortdesk.history.table import History
from effortdesk.history.units import EFFORT_UNITS

_RATE_UNITS = {"hour": "hours", "day": "person-days", "month": "person-months"}
_SINGLE = {
    "confidence": ("SHARE", "the chance at which budgets, prices and dates hold (80%%)"),
    "currency": ("SIGN", "such as $ or CHF"),
    "rate": ("MONEY", "what an hour of work costs"),
    "selling_rate": ("MONEY", "what an hour of work sells for"),
    "margin": ("SHARE", "the share of the price to keep at that confidence"),
    "price": ("MONEY", "a fixed price, for its margin and its chance of a loss"),
    "budget": ("MONEY", "for the chance of staying within it, and the scope that fits"),
    "effort_budget": ("EFFORT", "the same, in effort"),
    "committed": ("EFFORT", "the figure that you stand behind"),
    "start": ("DATE", "when the project starts"),
    "deadline": ("WHEN", 'a date, or a length such as 7 (months) or "30 weeks"'),
}
_REPEATED = {
    "role": ("NAME=SHARE:RATE[:SELLING]", "a role in the mix, such as Developer=70:80:120"),
    "fixed_cost": ("NAME=MONEY", "such as Licences=5000"),
    "adjust": ("NAME=EFFORT", 'such as "Data migration=300"'),
    "risk": ("NAME=CHANCE:EFFORT", 'such as "Late API=30%%:400"'),
    "phase": ("NAME=EFFORT_SHARE:TIME_SHARE", "in place of the usual phases, such as Build=70:60"),
    "scenario": ("NAME:COLUMN=VALUE[;...]", 'such as "Small:Size=200;Type=Web"'),
}


def add_plan_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("plan", "An effort without a unit is in the history's.").add_argument
    for option, (shape, meaning) in _SINGLE.items():
        add(_flag(option), metavar=shape, help=meaning)
    add("--rate-per", choices=_RATE_UNITS, help="what the rates are for (hour)")
    add("--show-in", metavar="UNIT", help=f"the unit to show effort in: {', '.join(EFFORT_UNITS[:4])}")
    for option, (shape, meaning) in _REPEATED.items():
        add(_flag(option), metavar=shape, action="append", help=f"{meaning}; may be repeated")


def _flag(option: str) -> str:
    return f"--{option.replace('_', '-')}"


def plan_from(arguments: Namespace, base: Plan, history: History | None = None) -> Plan:
    """`base` with the options that were given. With `history`, an effort may be in any unit of time."""
    if arguments.currency is not None:
        base = base.changed(currency=arguments.currency)
    currency = currency_of(history, base) if history else base.currency
    units = (history.effort_unit, history.work_time) if history else ()

    def money(text: str, what: str) -> float | None:
        return entry.read_money(text, what, currency)

    def effort(text: str, what: str) -> float | None:
        return entry.read_number(text, what, *units)

    share = entry.read_share
    readers: dict[str, Callable[[str, str], Any]] = {
        **dict.fromkeys(("rate", "selling_rate", "price", "budget"), money),
        **dict.fromkeys(("confidence", "margin"), share),
        **dict.fromkeys(("effort_budget", "committed"), effort),
        "start": entry.read_day,
        "deadline": entry.read_deadline,
    }
    given = {name: value for name, value in vars(arguments).items() if value is not None}
    changes = {name: read(given[name], _flag(name)) for name, read in readers.items() if name in given}
    lists = (
        ("role", "roles", (share, money, money), 2),
        ("fixed_cost", "fixed_costs", (money,), 1),
        ("adjust", "adjustments", (effort,), 1),
        ("risk", "risks", (share, effort), 2),
        ("phase", "phases", (share, share), 2),
    )
    for option, field, parts, least in lists:
        if option in given:
            changes[field] = [_item(option, text, parts, least) for text in given[option]]
    if "scenario" in given:
        changes["scenarios"] = [_scenario(text) for text in given["scenario"]]
    if "rate_per" in given:
        changes["rate_unit"] = _RATE_UNITS[given["rate_per"]]
    if "show_in" in given:
        unit = given["show_in"]
        changes["effort_unit"] = f"person-{unit}" if f"person-{unit}" in EFFORT_UNITS else unit
    return base.changed(**changes)


def _malformed(option: str, text: str) -> EffortDeskError:
    shape, example = _REPEATED[option]
    return EffortDeskError(f'{_flag(option)} "{text}" is not {shape}: {example.replace("%%", "%")}.')


def _item(
    option: str, text: str, readers: Sequence[Callable[[str, str], Any]], least: int
) -> tuple[Any, ...]:
    name, _, figures = text.rpartition("=")
    parts = figures.split(":")
    if not name.strip() or not least <= len(parts) <= len(readers):
        raise _malformed(option, text)
    return name.strip(), *(read(part, _flag(option)) for read, part in zip(readers, parts, strict=False))


def _scenario(text: str) -> tuple[str, dict[str, str]]:
    name, _, settings = text.partition(":")
    changes = [setting.partition("=") for setting in settings.split(";")]
    if not name.strip() or not all(sign for _, sign, _ in changes):
        raise _malformed("scenario", text)
    return name.strip(), {heading.strip(): value.strip() for heading, _, value in changes}
