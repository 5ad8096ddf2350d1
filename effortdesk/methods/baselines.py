"""Two linear baselines that the literature asks every new method to beat."""

from dataclasses import dataclass

import numpy as np

from effortdesk import wording
from effortdesk.arrays import Floats, Indices
from effortdesk.methods.contract import Fitted, Method, Run
from effortdesk.methods.encoding import Design, known_values, skewness
from effortdesk.methods.training import Projects, Training
from effortdesk.parameters import Settings

_FAMILY = "Baselines"
_NONE, _LOG, _ROOT = range(3)
_TRANSFORMS = ("Unchanged", "Log", "Square root")
# A straight line can leave the positive numbers, so estimates stay within this factor of the efforts seen.
_REACH = 10
_COLLINEAR = 1e-7


@dataclass(frozen=True, eq=False)
class Transforms:
    """Whichever of none, log and square root leaves each column least skewed."""

    kinds: Indices
    floor: Floats

    @classmethod
    def learn(cls, columns: list[Floats]) -> "Transforms":
        kinds, floor = np.full(len(columns), _NONE), np.ones(len(columns))
        for j, known in enumerate(columns):
            # Two values are equally skewed under every transform.
            if len(np.unique(known)) > 2 and known.min() >= 0:
                logged = skewness(np.log(known)) if known.min() > 0 else np.inf
                kinds[j] = np.abs([skewness(known), logged, skewness(np.sqrt(known))]).argmin()
                floor[j] = known.min() / _REACH
        return cls(kinds, floor)

    def __call__(self, values: Floats) -> Floats:
        changed, logged, rooted = values.copy(), self.kinds == _LOG, self.kinds == _ROOT
        changed[:, logged] = np.log(np.maximum(values[:, logged], self.floor[logged]))
        changed[:, rooted] = np.sqrt(np.maximum(values[:, rooted], 0))
        return changed

    def undo(self, column: Floats) -> Floats:
        """The inverse, for transforms of a single column."""
        return (column, np.exp(np.minimum(column, 700)), np.maximum(column, 0) ** 2)[self.kinds[0]]


@dataclass(frozen=True, eq=False)
class Linear(Fitted):
    """Transformed effort = intercept + weights x transformed inputs, held within `limits`."""

    inputs: Transforms
    output: Transforms
    design: Design
    weights: Floats
    intercept: float
    limits: tuple[float, float]
    learnt: tuple[tuple[str, str], ...]

    def predict(self, projects: Projects) -> Floats:
        line = self.intercept + self.design(self.inputs(projects.values)) @ self.weights
        return np.clip(self.output.undo(np.nan_to_num(line)), *self.limits)

    @property
    def facts(self) -> tuple[tuple[str, str], ...]:
        return self.learnt


def _limits(training: Training) -> tuple[float, float]:
    return training.effort.min() / _REACH, training.effort.max() * _REACH


def _learn_atlm(training: Training, settings: Settings, run: Run) -> Linear:
    columns = zip(known_values(training.values), training.categorical, strict=True)
    inputs = Transforms.learn([known[:0] if category else known for known, category in columns])
    output = Transforms.learn([training.effort])
    values, target = inputs(training.values), output(training.effort[:, None])[:, 0]
    design = Design.learn(values, training.categorical)
    matrix = design(values)
    run.monitor.check()
    # With standardised columns, the choice among equally good fits does not depend on their units.
    centre, spread = matrix.mean(axis=0), matrix.std(axis=0)
    weights = (
        np.linalg.lstsq((matrix - centre) / spread, target - target.mean(), rcond=_COLLINEAR)[0] / spread
    )

    names, kinds = np.array(["effort", *training.names]), np.append(output.kinds, inputs.kinds)
    facts = tuple(
        (f"{_TRANSFORMS[kind]} of", wording.listed(names[kinds == kind].tolist()))
        for kind in (_LOG, _ROOT)
        if kind in kinds
    )
    return Linear(inputs, output, design, weights, target.mean() - centre @ weights, _limits(training), facts)


def least_absolute_weights(matrix: Floats, effort: Floats) -> Floats:
    """The weights of 0 or more that minimise the sum of abs(effort - matrix @ weights)."""
    from scipy.optimize import linprog  # SciPy takes a quarter of a second to import

    scale, typical = np.abs(matrix).max(axis=0), np.median(effort)
    # The dual programme has a constraint for each column, not for each project. Its prices are the weights.
    dual = linprog(
        -effort / typical,
        A_ub=(matrix / scale).T,
        b_ub=np.zeros(len(scale)),
        bounds=(-1, 1),
        method="highs-ds",
        options={"presolve": False},
    )
    return np.maximum(-dual.ineqlin.marginals, 0) * typical / scale


def _learn_lp4ee(training: Training, settings: Settings, run: Run) -> Linear:
    design = Design.learn(training.values, training.categorical)
    matrix = design(training.values)
    run.monitor.check()
    weights = least_absolute_weights(matrix, training.effort) if matrix.size else np.zeros(0)
    # With no input that helps, the least absolute error comes from the median.
    intercept = 0.0 if weights.any() else float(np.median(training.effort))
    used = [training.names[j] for j in np.unique(design.source[weights > 0])]
    inputs, output = (Transforms.learn([np.zeros(0)] * count) for count in (len(training.columns), 1))
    facts = (("Inputs with a weight", wording.listed(used) or "None"),)
    return Linear(inputs, output, design, weights, intercept, _limits(training), facts)


METHODS = (
    Method(
        "atlm",
        "ATLM",
        _FAMILY,
        "Linear regression, after making each column as symmetric as it can (Whigham et al., 2015).",
        _learn_atlm,
        published={},
    ),
    Method(
        "lp4ee",
        "LP4EE",
        _FAMILY,
        "A weighted sum of the inputs with the least absolute error (Sarro and Petrozziello, 2018).",
        _learn_lp4ee,
        published={},
    ),
)
