"""Genetic programming (Papatheocharous, Iasonos and Andreou, 2010): evolves a formula for effort."""

from effortdesk.methods.contract import Method
from effortdesk.methods.gp.learning import learn
from effortdesk.methods.gp.parameters import PARAMETERS, PUBLISHED, rates
from effortdesk.methods.training import Training
from effortdesk.parameters import Settings


def _needs(training: Training, settings: Settings) -> str | None:
    if any(rates(settings)):
        return None
    return "Genetic programming cannot breed with every rate at 0. Raise a crossover or mutation rate."


METHODS = (
    Method(
        "gp",
        "Genetic programming",
        "Genetic programming",
        "Evolves a short formula that you can read, and take to Excel.",
        learn,
        PARAMETERS,
        published=PUBLISHED,
        needs=_needs,
        random=True,
    ),
)
