"""A real-coded genetic algorithm: tournaments of two, blend crossover, Gaussian mutation and one elite."""

from collections.abc import Generator

import numpy as np

from effortdesk.arrays import Floats
from effortdesk.parameters import Real
from effortdesk.search.optimizer import Optimizer, Search, Steps

_PARAMETERS = (
    Real("gene_crossover", "Crossover rate", "The chance that a child blends two parents.", 0.7, 0, 1),
    Real("gene_mutation", "Mutation rate", "The chance that each of its values is disturbed.", 0.1, 0, 1),
)
# A blend may overshoot either parent by half their distance (BLX-0.5), or the population would only shrink.
_OVERSHOOT = 0.5
_MUTATION_WIDTH = 0.1


def generation(
    search: Search, parents: Floats, scores: Floats
) -> Generator[Floats, Floats, tuple[Floats, Floats]]:
    """Breed and score one generation. The best parent takes the place of the worst child."""
    count, rng = len(parents), search.rng
    one, other = search.pick(count, (2, 2, count))
    mothers, fathers = parents[np.where(scores[one] <= scores[other], one, other)]
    blend, chance = rng.random((2, *parents.shape))
    crossed = rng.random((count, 1)) < search.settings["gene_crossover"]
    children = mothers + crossed * ((1 + 2 * _OVERSHOOT) * blend - _OVERSHOOT) * (fathers - mothers)
    rows, genes = (chance < search.settings["gene_mutation"]).nonzero()
    children[rows, genes] += rng.normal(0, _MUTATION_WIDTH, len(rows)) * search.span[genes]
    children = search.clip(children)

    child_scores = yield children
    elite, worst = scores.argmin(), child_scores.argmax()
    children[worst], child_scores[worst] = parents[elite], scores[elite]
    return children, child_scores


def _evolve(search: Search, points: Floats, scores: Floats) -> Steps:
    while True:
        points, scores = yield from generation(search, points, scores)


GENETIC = Optimizer("genetic", "Genetic", _evolve, _PARAMETERS)
