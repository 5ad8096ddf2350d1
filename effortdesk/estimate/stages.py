"""How settled a project's scope is, and how far its final size may lie from the size guessed."""

from dataclasses import dataclass

from effortdesk.methods.cocomo.tables import CONE_OF_UNCERTAINTY as _CONE


@dataclass(frozen=True)
class Stage:
    """The final size lies between `low` and `high` times the guess, nineteen times in twenty."""

    label: str
    low: float
    high: float


SETTLED = "Settled"
STAGES = {
    "design": Stage("Detailed design done", *_CONE["detailed_design_complete"]),
    "interface": Stage("Screens designed", *_CONE["ui_design_complete"]),
    "requirements": Stage("Requirements written", *_CONE["requirements_complete"]),
    "definition": Stage("Outline approved", *_CONE["approved_definition"]),
    "concept": Stage("First idea", *_CONE["initial_concept"]),
}
