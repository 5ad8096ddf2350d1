"""How long work reports its progress and learns that it should stop."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from effortdesk.errors import Cancelled


@dataclass(frozen=True)
class Step:
    """One moment of a stage of work. A step with a `best` is a point on that stage's convergence curve."""

    stage: str
    done: int
    total: int
    best: float | None = None
    mean: float | None = None
    score: str = ""
    weights: Mapping[str, float] | None = None


def _ignore(step: Step) -> None:
    pass


def _never() -> bool:
    return False


@dataclass(frozen=True)
class Monitor:
    """Work calls `check` or `step` at least every 50 ms, so that Stop answers at once."""

    report: Callable[[Step], None] = _ignore
    cancelled: Callable[[], bool] = _never

    def check(self) -> None:
        if self.cancelled():
            raise Cancelled("Stopped.")

    def step(self, step: Step) -> None:
        self.check()
        self.report(step)

    def quiet(self) -> "Monitor":
        """A monitor for an inner job: it stops with this one and reports nothing."""
        return replace(self, report=_ignore)


UNWATCHED = Monitor()
