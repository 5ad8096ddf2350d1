"""Every method, by name, in the order that users see them."""

from effortdesk.errors import unknown_name
from effortdesk.methods import analogy, baselines, cocomo, gp, grey, network, recommended, size_models
from effortdesk.methods.contract import Method

_FAMILIES = (recommended, analogy, grey, cocomo, size_models, network, gp, baselines)

METHODS: dict[str, Method] = {method.name: method for family in _FAMILIES for method in family.METHODS}
DEFAULT_METHOD = next(iter(METHODS))


def method_names() -> list[str]:
    """Every name that `fit` accepts."""
    return list(METHODS)


def method_named(name: str) -> Method:
    if name not in METHODS:
        raise unknown_name("method", name, METHODS)
    return METHODS[name]
