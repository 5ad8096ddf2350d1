"""The settings of genetic programming, and those of its paper."""

from effortdesk.methods.gp.operators import ADD, DIVIDE, MULTIPLY, OPERATORS, SUBTRACT
from effortdesk.methods.gp.sampling import SAMPLERS
from effortdesk.parameters import Choice, Flag, Integer, Real, Settings

OPERATOR_SETS = {
    "all": ("+ − × ÷, powers and logarithms", tuple(OPERATORS)),
    "arithmetic": ("+ − × ÷", (ADD, SUBTRACT, MULTIPLY, DIVIDE)),
    "sums": ("+ −", (ADD, SUBTRACT)),
}

_FITTED, _PLAIN, _HITS = {"form": ("fitted",)}, {"form": ("plain",)}, {"hits": (True,)}


def _rate(name: str, label: str, what: str, default: float, **more: dict[str, tuple[str]]) -> Real:
    help = f"How often {what}, in proportion to the other rates."
    return Real(f"{name}_rate", label, help, default, 0, 1, **more)


_RATES = (
    _rate("crossover", "Crossover", "a child takes a branch from a second parent", 0.2),
    _rate("subtree", "Subtree mutation", "a branch gives way to a random one", 0.1),
    _rate("shrink", "Shrink mutation", "a branch gives way to a part of itself", 0.15),
    _rate("swap", "Swap mutation", "two branches change places", 0.02),
    _rate("replace", "Replace mutation", "one input or operator gives way to another", 0.15),
    _rate("mixed", "Crossover and mutation", "a subtree mutation follows a crossover", 0.03),
    _rate("factor", "Factor mutation", "a factor is added, dropped or extended", 0.35, when=_FITTED),
)
# The Breeder's methods, in the order of `rates`.
BREEDING = tuple(rate.name.removesuffix("_rate") for rate in _RATES)


def rates(settings: Settings) -> list[float]:
    return [settings[rate.name] if rate.applies(settings) else 0.0 for rate in _RATES]


PARAMETERS = (
    Choice(
        "form",
        "Form",
        "Factors with fitted constants estimate far better. The paper evolves one tree without constants.",
        "fitted",
        {"fitted": "Factors with fitted constants", "plain": "One tree, as in the paper"},
    ),
    Integer(
        "formula_size",
        "Formula size",
        "Use the best formula found with at most this many numbers, inputs and operators. 0 takes the best.",
        0,
        0,
        10_000,
    ),
    Choice(
        "fitness",
        "Error to minimise",
        "Absolute errors favour the large projects. Relative errors (MMRE) favour low estimates.",
        "mmre",
        {"mae": "Absolute errors", "mmre": "Relative errors (MMRE)"},
        when=_PLAIN,
    ),
    Integer("factors", "Most factors", "Factors in the formula, apart from size.", 4, 1, 12, when=_FITTED),
    Real(
        "parsimony",
        "Charge for length",
        "How much evidence each input and operator needs to earn its place. Higher gives shorter formulas.",
        0.7,
        0,
        10,
        when=_FITTED,
    ),
    Choice(
        "operators",
        "Operators",
        "What the trees are built from.",
        "all",
        {name: label for name, (label, _) in OPERATOR_SETS.items()},
    ),
    Integer("population", "Population", "Formulas bred in each generation.", 100, 4, 1000),
    Integer("generations", "Generations", "More search longer, and may fit noise.", 350, 1, 100_000),
    Choice(
        "sampling",
        "Choice of parents",
        "How better formulas come to have more children.",
        "tournament",
        {name: label for name, (label, _) in SAMPLERS.items()},
    ),
    *_RATES,
    Choice(
        "limit",
        "Limit trees by",
        "What keeps a formula from growing without end.",
        "nodes",
        {"depth": "Depth", "nodes": "Nodes"},
    ),
    Integer("depth", "Greatest depth", "Levels in a tree.", 5, 2, 7, when={"limit": ("depth",)}),
    Integer("nodes", "Most nodes", "Inputs and operators in all.", 24, 3, 100, when={"limit": ("nodes",)}),
    Flag(
        "dynamic_limit",
        "Moving limit",
        "Start at two thirds of the limit, and raise it only for the best formula so far.",
        False,
    ),
    Choice(
        "elitism",
        "Elitism",
        "Which parents compete with the children for a place in the next generation.",
        "total",
        {"total": "All of them", "best": "Only the best"},
    ),
    Choice(
        "resources",
        "Nodes for the population",
        "Static admits formulas, best first, until they hold as many nodes as the first generation. "
        "Dynamic allows more while the mean error is the best of the run.",
        "unlimited",
        {"unlimited": "Unlimited", "static": "Static", "dynamic": "Dynamic"},
    ),
    Flag("distinct", "No duplicates", "Keep one of each formula, so that the population stays varied.", True),
    Flag("hits", "Stop when close enough", "Stop once the best formula hits enough past projects.", False),
    Real(
        "hit_tolerance", "A hit is within", "The relative error that counts as a hit.", 0.1, 0, 1, when=_HITS
    ),
    Real("hit_share", "Share to hit", "The share of past projects that must be hits.", 0.6, 0, 1, when=_HITS),
)

PUBLISHED = {
    "form": "plain",
    "formula_size": 0,
    "fitness": "mmre",
    "operators": "all",
    "population": 100,
    "generations": 350,
    "sampling": "double-tournament",
    **{rate.name: 0.0 for rate in _RATES if not rate.when},
    "crossover_rate": 0.3,
    "replace_rate": 0.2,
    "mixed_rate": 0.6,
    "limit": "depth",
    "depth": 5,
    "dynamic_limit": True,
    "elitism": "total",
    "resources": "static",
    "distinct": False,
    "hits": True,
    "hit_tolerance": 0.1,
    "hit_share": 0.6,
}
