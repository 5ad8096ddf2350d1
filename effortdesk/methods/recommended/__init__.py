"""The default method: a robust Gaussian process on log effort that starts from what the field knows."""

from effortdesk.methods.contract import Method
from effortdesk.methods.recommended.model import learn

METHODS = (
    Method(
        "recommended",
        "Recommended",
        "Recommended",
        "Learns how size and each input move your effort, and leans on similar projects. Nothing to tune.",
        learn,
    ),
)
