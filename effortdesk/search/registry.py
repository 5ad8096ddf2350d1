"""Every optimizer, by name."""

from effortdesk.search.ant_colony import ANT_COLONY
from effortdesk.search.bat import BAT
from effortdesk.search.bee_colony import BEE_COLONY
from effortdesk.search.differential_evolution import DIFFERENTIAL_EVOLUTION
from effortdesk.search.genetic import GENETIC
from effortdesk.search.grey_wolf import GREY_WOLF
from effortdesk.search.haco_ba import HACO_BA
from effortdesk.search.learnable_evolution import LEARNABLE_EVOLUTION
from effortdesk.search.particle_swarm import PARTICLE_SWARM

OPTIMIZERS = {
    optimizer.name: optimizer
    for optimizer in (
        GREY_WOLF,
        PARTICLE_SWARM,
        GENETIC,
        DIFFERENTIAL_EVOLUTION,
        BEE_COLONY,
        LEARNABLE_EVOLUTION,
        ANT_COLONY,
        BAT,
        HACO_BA,
    )
}
