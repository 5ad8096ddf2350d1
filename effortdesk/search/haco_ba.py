"""HACO-BA, a hybrid of ants and bats. Ritu and Jolly (2025) give no algorithm for it: this one is ours."""

import numpy as np

from effortdesk.arrays import Floats
from effortdesk.search.ant_colony import ANT_COLONY, Archive
from effortdesk.search.bat import BAT, Bats
from effortdesk.search.optimizer import Optimizer, Search, Steps, fittest


def _hunt(search: Search, points: Floats, scores: Floats) -> Steps:
    """Half the population are ants and half are bats. All feed one archive, which centres the bats' walks."""
    bat_count = search.population // 2
    archive = Archive(search, points, scores)
    bats = Bats(search, *fittest(bat_count, (points, scores)))
    while True:
        flights = bats.fly(archive.points[0], archive.points[archive.guides(bat_count)])
        points = np.concatenate([flights, archive.ants(search.population - bat_count)])
        scores = yield points
        bats.land(flights, scores[:bat_count])
        archive.add(points, scores)


HACO_BA = Optimizer("haco-ba", "HACO-BA (ants and bats)", _hunt, ANT_COLONY.parameters + BAT.parameters)
