"""Every optimizer, by name."""

from effortdesk.search.grey_wolf import GREY_WOLF

OPTIMIZERS = {optimizer.name: optimizer for optimizer in (GREY_WOLF,)}
