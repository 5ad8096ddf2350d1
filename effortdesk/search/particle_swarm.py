"""Particle swarm optimization (Kennedy and Eberhart, 1995), with an inertia that falls over the run."""

import numpy as np

from effortdesk.arrays import Floats
from effortdesk.parameters import Real
from effortdesk.search.optimizer import Optimizer, Search, Steps

_PARAMETERS = (
    Real("own_pull", "Pull to own best", "How hard a particle turns to its own best point (c1).", 2.0, 0, 4),
    Real(
        "swarm_pull", "Pull to swarm's best", "How hard it turns to the swarm's best point (c2).", 2.0, 0, 4
    ),
    Real(
        "first_inertia", "Inertia at the start", "The share of its speed that it keeps at first.", 0.9, 0, 1
    ),
    Real("last_inertia", "Inertia at the end", "The share of its speed that it keeps at last.", 0.4, 0, 1),
    Real("speed_cap", "Speed limit", "The longest step, as a share of each range searched.", 0.2, 0.001, 1),
)


def _fly(search: Search, particles: Floats, scores: Floats) -> Steps:
    own_pull, swarm_pull, first, last, cap = (search.settings[each.name] for each in _PARAMETERS)
    limit = cap * search.span
    velocity = np.zeros_like(particles)
    own_best, own_scores = particles, scores
    while True:
        r1, r2 = search.rng.random((2, *particles.shape))
        velocity *= first + (last - first) * search.spent
        velocity += own_pull * r1 * (own_best - particles)
        velocity += swarm_pull * r2 * (own_best[own_scores.argmin()] - particles)
        velocity = np.minimum(np.maximum(velocity, -limit), limit)
        particles = search.clip(particles + velocity)
        scores = yield particles
        own_best = np.where((scores < own_scores)[:, None], particles, own_best)
        own_scores = np.minimum(scores, own_scores)


PARTICLE_SWARM = Optimizer("particle-swarm", "Particle swarm", _fly, _PARAMETERS)
