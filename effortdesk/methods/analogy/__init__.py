"""The analogy family: its parameters and presets."""

from effortdesk.methods.analogy.adaptation import ADAPTATIONS
from effortdesk.methods.analogy.distance import SIMILARITIES
from effortdesk.methods.analogy.model import learn
from effortdesk.methods.analogy.solution import SOLUTIONS
from effortdesk.methods.contract import Method
from effortdesk.methods.weighting import weighting_parameters
from effortdesk.parameters import Choice, Flag, Integer, Real

_FAMILY = "Analogy"
_PARAMETERS = (
    Choice("similarity", "Distance", "How differences in the columns add up.", "euclidean", SIMILARITIES),
    Real(
        "power",
        "Minkowski power",
        "1 is Manhattan, 2 Euclidean.",
        3.0,
        1,
        10,
        when={"similarity": ("minkowski",)},
    ),
    Integer("k", "Analogues", "How many of the nearest projects make the estimate.", 3, 1, 100),
    Choice("solution", "Combine by", "How the analogues' efforts become one estimate.", "mean", SOLUTIONS),
    Choice(
        "adaptation",
        "Adjust for size",
        "How an analogue's effort is scaled to the new size.",
        "none",
        ADAPTATIONS,
    ),
    Flag(
        "logs",
        "Compare on logs",
        "Compare sizes and other skewed amounts by ratio, not by difference.",
        False,
    ),
    *weighting_parameters(),
)

ANALOGY = Method(
    "analogy",
    "Analogy",
    _FAMILY,
    "Takes the most similar past projects and scales their effort to the size of yours.",
    learn,
    _PARAMETERS,
    {"similarity": "manhattan", "k": 7, "solution": "geometric-mean", "adaptation": "exponent", "logs": True},
)


def _searched(name: str, optimizer: str, searcher: str) -> Method:
    summary = f"Plain analogy, with column weights searched by {searcher}."
    preset = {"weighting": "search", "optimizer": optimizer}
    return Method(name, name.upper(), _FAMILY, summary, learn, _PARAMETERS, preset, preset, random=True)


METHODS = (
    ANALOGY,
    Method(
        "abe",
        "Plain analogy (ABE)",
        _FAMILY,
        "The mean effort of the three nearest projects, with no adjustment for size.",
        learn,
        _PARAMETERS,
        published={},
    ),
    _searched("gwo-abe", "grey-wolf", "the grey wolf optimizer"),
    _searched("pso-abe", "particle-swarm", "a particle swarm"),
    _searched("ga-abe", "genetic", "a genetic algorithm"),
    _searched("de-abe", "differential-evolution", "differential evolution"),
    _searched("abc-abe", "bee-colony", "an artificial bee colony"),
    _searched("lem-abe", "learnable-evolution", "learnable evolution"),
)
