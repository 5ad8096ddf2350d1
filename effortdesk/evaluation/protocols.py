"""The ways that a comparison can hold projects out, and its other options."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from effortdesk.errors import EffortDeskError
from effortdesk.parameters import Choice, Flag, Integer, Parameter, Real, Settings
from effortdesk.scoring import splits
from effortdesk.scoring.splits import LEAST_LEARNT, Split

if TYPE_CHECKING:  # so that the command's --help does not wait for pandas
    from effortdesk.methods.training import Training


@dataclass(frozen=True)
class Protocol:
    """A `shuffled` protocol divides the projects afresh for each run."""

    label: str
    help: str
    divide: Callable[[Training, Settings, np.random.Generator], list[Split]]
    shuffled: bool = True
    least_projects: int = LEAST_LEARNT

    def splits(self, training: Training, options: Settings, rng: np.random.Generator) -> list[Split]:
        if len(training) < self.least_projects:
            raise EffortDeskError(
                f"Too few projects: this comparison needs at least {self.least_projects} finished projects "
                f"with an effort, and this history has {len(training)}. Add more projects."
            )
        return self.divide(training, options, rng)


def _k_fold(training: Training, options: Settings, rng: np.random.Generator) -> list[Split]:
    if not options["folds"]:
        return splits.bounded_folds(len(training), rng)
    if options["folds"] == 1 or (options["folds"], len(training)) == (2, 3):
        raise EffortDeskError("So few folds leave too little to learn from. Choose more folds.")
    return splits.k_fold(len(training), options["folds"], rng)


def _in_date_order(training: Training, options: Settings, rng: np.random.Generator) -> list[Split]:
    if training.date is None:
        raise EffortDeskError(
            "Testing in date order needs a date for each project. "
            "Give a column the role Date, or choose another test."
        )
    if found := splits.in_date_order(training.projects.when):
        return found
    raise EffortDeskError(
        f'No project has {LEAST_LEARNT} others before it in "{training.date.name}". '
        "Fill in more dates, or choose another test."
    )


PROTOCOLS = {
    "k-fold": Protocol(
        "K-fold",
        "The projects are dealt into folds, and each fold is estimated from the others.",
        _k_fold,
    ),
    "leave-one-out": Protocol(
        "Leave one out",
        "Each project is estimated from all the others.",
        lambda training, options, rng: splits.leave_one_out(len(training), rng),
        shuffled=False,
    ),
    "date-order": Protocol(
        "In date order",
        "Each project is estimated from earlier ones only, as in real use.",
        _in_date_order,
        shuffled=False,
    ),
    "hold-out": Protocol(
        "Hold-out",
        "A random share of the projects is estimated from the rest.",
        lambda training, options, rng: splits.hold_out(len(training), options["test_share"], rng),
    ),
    "60-20-20": Protocol(
        "60/20/20, as published",
        "60% of the projects are the base, 20% tune the weights and 20% are estimated.",
        lambda training, options, rng: splits.sixty_twenty_twenty(len(training), rng),
        least_projects=5,
    ),
    "three-fold": Protocol(
        "Three-fold, as published",
        "Three equal parts are the base, tune the weights and are estimated, in all six orders.",
        lambda training, options, rng: splits.three_fold(len(training), rng),
        least_projects=6,
    ),
}

SEED = Integer("seed", "Seed", "The same seed gives the same result.", 0, 0, 2**31 - 1)
OPTIONS: tuple[Parameter, ...] = (
    Choice(
        "protocol",
        "Test",
        "How projects are held out from the method that estimates them.",
        "k-fold",
        {name: protocol.label for name, protocol in PROTOCOLS.items()},
    ),
    Integer(
        "folds",
        "Folds (0: automatic)",
        "0 suits the history: ten folds, six past 200 projects, and about 1,000 projects tested at most.",
        0,
        0,
        100,
        when={"protocol": ("k-fold",)},
    ),
    Real(
        "test_share",
        "Share tested",
        "The share of the projects that is held out.",
        0.2,
        0.05,
        0.9,
        when={"protocol": ("hold-out",)},
    ),
    Integer(
        "runs", "Runs", "Each run has a new division of the projects and new random searches.", 1, 1, 100
    ),
    Real("within", "Counts as close", "The q of PRED(q): 0.25 counts estimates within 25%.", 0.25, 0.01, 1),
    Flag(
        "ranges", "Test the ranges", "Checks each method's 80% range too, at up to four times the work.", True
    ),
    SEED,
)
