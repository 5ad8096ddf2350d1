"""Second opinions: methods of other kinds on the same project, each with its track record."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from weakref import WeakKeyDictionary

from effortdesk import wording
from effortdesk.estimate.display import Shown
from effortdesk.estimate.model import Model, fit
from effortdesk.estimate.result import Estimate
from effortdesk.evaluation.backtest import ENOUGH_TO_TELL, stated_error
from effortdesk.evaluation.workers import run_jobs
from effortdesk.history.table import History
from effortdesk.methods.registry import DEFAULT_METHOD, METHODS
from effortdesk.progress import UNWATCHED, Monitor, Step

# From each group, the first method that applies. All are quick, since a report waits for them.
_KINDS = (
    (DEFAULT_METHOD,),
    ("analogy",),
    ("gwo-abe",),
    ("gra",),
    ("power-law", "atlm"),
    ("cocomo2", "cocomo81"),
)
_LARGE_DISAGREEMENT = 1.5

_fitted: WeakKeyDictionary[Model, dict[str, Model]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Opinion:
    """`low` and `high` are the 10th and 90th centiles. `typical_error` is held out, where enough can be."""

    method: str
    label: str
    effort: float
    low: float
    high: float
    typical_error: float | None

    @classmethod
    def of(cls, estimate: Estimate) -> "Opinion":
        model = estimate.model
        told = model.can_backtest and len(estimate.backtest().rows) >= ENOUGH_TO_TELL
        error = estimate.backtest().typical_error if told else None
        low, high = estimate.quantile(0.1), estimate.quantile(0.9)
        return cls(model.method.name, model.method.label, estimate.effort, low, high, error)


def other_models(model: Model, monitor: Monitor = UNWATCHED) -> Iterator[Model]:
    """The other methods, fitted and backtested on the same projects, as each is ready. Each runs once."""
    ready = _fitted.setdefault(model, {})
    yield from list(ready.values())
    names = [name for name in _other_names(model) if name not in ready]
    jobs = [partial(_fit_and_test, model.history, name, model.seed, dict(model.ruled_out)) for name in names]
    for done, (place, other) in enumerate(run_jobs(jobs, monitor), 1):
        ready[names[place]] = other
        monitor.step(Step("Second opinions", done, len(jobs)))
        yield other


def models_ready(model: Model) -> list[Model]:
    """Those of `other_models` that have run, in a fixed order."""
    ready = _fitted.get(model, {})
    return [ready[name] for group in _KINDS for name in group if name in ready]


def opinions_of(estimate: Estimate, others: Sequence[Model]) -> tuple[Opinion, ...]:
    """The estimate's own opinion, and then the others'."""
    return (Opinion.of(estimate), *(Opinion.of(other.estimate(estimate.project)) for other in others))


def second_opinions(estimate: Estimate, monitor: Monitor = UNWATCHED) -> tuple[Opinion, ...]:
    """The estimate's own opinion, and then one from each other kind of method that applies."""
    if estimate.model.can_backtest:
        estimate.model.backtest(monitor)
    list(other_models(estimate.model, monitor))
    return opinions_of(estimate, models_ready(estimate.model))


def opinion_table(opinions: Sequence[Opinion], shown: Shown) -> list[tuple[str, ...]]:
    """The headings, then a row for each method."""
    errors = ["unknown" if o.typical_error is None else stated_error(o.typical_error) for o in opinions]
    rows = [(o.label, shown.number(o.effort), error) for o, error in zip(opinions, errors, strict=True)]
    return [("Method", shown.heading("Estimate"), "Typical error"), *rows]


def disagreement(opinions: Sequence[Opinion]) -> str | None:
    """A sentence on the methods that lie far from the first, if any does."""
    own, *others = opinions
    far = [o for o in others if max(o.effort / own.effort, own.effort / o.effort) >= _LARGE_DISAGREEMENT]
    if not far:
        return None
    named = wording.listed([f"{o.label} ({wording.change(o.effort / own.effort)})" for o in far])
    verb = "disagrees" if len(far) == 1 else "disagree"
    weigh = "Check" if own.typical_error is None else "Weigh each by its typical error, and check"
    return f"{named} {verb} strongly with this estimate. {weigh} the inputs."


def _other_names(model: Model) -> list[str]:
    def applies(name: str) -> bool:
        return METHODS[name].obstacle(model.training, METHODS[name].settings()) is None

    chosen = (next(filter(applies, (n for n in group if n != model.method.name)), None) for group in _KINDS)
    return [name for name in chosen if name]


def _fit_and_test(
    history: History, name: str, seed: int, ruled_out: dict[int, str], monitor: Monitor
) -> Model:
    model = fit(history, name, seed, ruled_out=ruled_out, monitor=monitor)
    if model.can_backtest:
        model.backtest(monitor)
    return model
