from dataclasses import replace
from itertools import islice, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from effortdesk import read_history
from effortdesk.bundled import SAMPLE
from effortdesk.history.columns import Column, Kind
from effortdesk.methods.contract import Run
from effortdesk.methods.gp import METHODS
from effortdesk.methods.gp.evolution import Evolution
from effortdesk.methods.gp.expression import Input, apply, written
from effortdesk.methods.gp.forms import PlainForm, inputs_of
from effortdesk.methods.gp.parameters import BREEDING, PARAMETERS
from effortdesk.methods.training import Projects, Training
from effortdesk.parameters import Choice, Flag
from effortdesk.progress import UNWATCHED, Monitor
from effortdesk.scoring.scores import log_error
from tests import public
from tests.made_up import made_up_history

(GP,) = METHODS
TRAINING = Training.of(made_up_history(60))


def fit(training=TRAINING, monitor=UNWATCHED, **given):
    return GP.fit(training, GP.settings({"generations": 40, **given}), monitor=monitor)


def of_numbers(values, effort):
    columns = tuple(Column(f"x{n}", Kind.NUMBER) for n in range(values.shape[1]))
    return Training(columns, Projects(values, np.full(len(values), np.nan)), effort, np.arange(len(values)))


def test_the_default_finds_the_inputs_that_matter_and_estimates_near_the_noise():
    fitted, unseen = fit(Training.of(made_up_history(300))), Training.of(made_up_history(500, seed=1))
    assert {each.column.name for each in fitted.formula.inputs} == {
        "Size",
        "Type",
        "Complexity",
        "Experience",
    }
    assert log_error(unseen.effort, fitted.predict(unseen.projects)) < 0.22  # The noise alone scores 0.2.


def test_the_default_makes_no_formula_out_of_noise():
    rng = np.random.default_rng(0)
    fits = [fit(of_numbers(rng.uniform(1, 9, (40, 8)), rng.lognormal(5, 0.5, 40))) for _ in range(8)]
    assert sum(not each.formula.inputs for each in fits) >= 5


def test_the_papers_form_finds_an_exact_formula_and_stops_on_its_hits():
    values = np.random.default_rng(0).uniform(1, 9, (30, 3))
    training = of_numbers(values, values[:, 0] * values[:, 1])
    fitted = fit(training, **GP.published)
    assert fitted.generations < 20
    assert fitted.predict(training.projects) == pytest.approx(training.effort)
    assert fit(training, **GP.published | {"hits": False, "generations": 25}).generations == 25


@pytest.mark.parametrize("fitness", ["mae", "mmre"])
def test_the_curve_shows_the_chosen_fitness_falling(fitness):
    steps = []
    fit(monitor=Monitor(steps.append), **GP.published | {"fitness": fitness, "generations": 30})
    best = [step.best for step in steps]
    assert best == sorted(best, reverse=True)
    assert best[-1] < best[0]
    assert (best[-1] > 10) == (fitness == "mae")


def generations(**given):
    """Each generation's members, with the limit then in force."""
    settings = GP.settings(GP.published | {"generations": 40} | given)
    form = PlainForm(TRAINING, inputs_of(TRAINING), "mmre")
    evolution, seen = Evolution(form, settings, Run(np.random.default_rng(0), UNWATCHED)), []
    evolution._report = lambda members: seen.append((members, evolution.limit))
    evolution.search()
    return seen


def test_the_moving_limit_rises_only_with_a_new_best_and_never_past_the_set_depth():
    seen = generations(depth=6)
    assert seen[0][1] < seen[-1][1] <= 6
    for (before, old), (members, new) in pairwise(seen):
        assert max(member.genome[0].depth for member in members) <= new
        assert new == old or members[0].error < before[0].error


def test_the_node_limit_holds():
    seen = generations(limit="nodes", nodes=9, dynamic_limit=False)
    assert max(len(member.name) for members, _ in seen for member in members) == 9


def test_static_resources_hold_the_populations_nodes_down():
    def most_nodes(resources):
        return max(sum(len(each.name) for each in members) for members, _ in generations(resources=resources))

    assert most_nodes("static") < min(most_nodes("dynamic"), most_nodes("unlimited"))


def test_a_larger_offer_fits_better_and_each_can_be_put_in_use():
    offers = fit().offers
    assert len(offers) > 3
    assert [each.formula.size for each in offers] == sorted({each.formula.size for each in offers})
    assert offers[-1].error < offers[0].error
    for offer in offers[:4]:
        assert fit(formula_size=offer.formula.size).formula == offer.formula


def test_every_rate_at_zero_is_refused():
    assert "every rate at 0" in GP.obstacle(TRAINING, GP.settings({f"{way}_rate": 0 for way in BREEDING}))


def test_an_unknown_number_takes_the_median():
    fitted, values = fit(), TRAINING.values[:2].copy()
    values[1] = values[0]
    values[:, 0] = np.nan, np.median(TRAINING.values[:, 0])
    unknown, typical = fitted.formula.estimate(values)
    assert unknown == typical


def test_the_unit_of_size_changes_the_constant_and_not_the_estimates():
    scaled = replace(
        TRAINING, projects=replace(TRAINING.projects, values=TRAINING.values * [1000, 1, 1, 1, 1])
    )
    assert fit(scaled).predict(scaled.projects) == pytest.approx(fit().predict(TRAINING.projects), rel=0.01)


OPTIONS = {
    each.name: st.sampled_from(list(each.options)) if isinstance(each, Choice) else st.booleans()
    for each in PARAMETERS
    if isinstance(each, Choice | Flag)
}


@given(
    st.fixed_dictionaries(OPTIONS | {"nodes": st.integers(3, 100), "depth": st.integers(2, 7)}),
    st.tuples(st.integers(1, 12), st.integers(0, 4)),
    st.sampled_from([(0, 1e-9), (0, 1e12), (2020, 3), (1e6, 1), (-5, 2)]),
)
def test_any_settings_and_any_scale_of_numbers_give_positive_estimates(settings, shape, scale):
    rng = np.random.default_rng(0)
    training = of_numbers(scale[0] + scale[1] * rng.integers(0, 4, shape), rng.lognormal(4, 2, shape[0]))
    training = replace(training, projects=replace(training.projects, values=training.values.astype(float)))
    fitted = fit(training, population=12, generations=5, parsimony=0, **settings)
    values = np.vstack([training.values, *(np.full(shape[1], far) for far in (np.nan, 0, -1e300, 1e300))])
    for offer in fitted.offers:
        assert np.all(np.isfinite(np.log(offer.formula.estimate(values))))
        assert "inf" not in str(offer.formula)
        assert "nan" not in str(offer.formula)


A, B, C = (Input(Column(name, Kind.NUMBER), 0, 1.0) for name in "abc")


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        (apply("−", A, apply("−", B, C)), "a − (b − c)"),
        (apply("−", apply("−", A, B), C), "a − b − c"),
        (apply("÷", A, apply("×", B, C)), "a ÷ (b × c)"),
        (apply("×", apply("+", A, B), apply("ln", C)), "(a + b) × ln(c)"),
        (apply("^", apply("^", A, B), C), "(a^b)^c"),
        (apply("^", A, apply("^", B, C)), "a^(b^c)"),
        (apply("×", 1200.0, apply("^", A, -0.25)), "1,200 × a^−0.25"),
    ],
)
def test_formulas_are_written_with_the_brackets_that_they_need(expression, text):
    assert written(expression) == text


def test_the_samples_formula_gives_each_size_one_exponent_and_fits_on_two_lines():
    text = str(GP.fit(Training.of(read_history(SAMPLE)), GP.settings()).formula)
    assert text.count("Team estimate") == text.count("Story points") == 1
    assert len(text) <= 200


@public.needs_public_data
@pytest.mark.parametrize(("name", "target"), [("cocomo81", 0.50), ("desharnais", 0.37)])
def test_the_default_reaches_its_held_out_targets_in_two_lines(name, target):
    training, errors = Training.of(public.benchmark_history(name)), []
    # The first ten folds hold out every project once. The benchmark runs all twenty.
    for learn, test in islice(public.benchmark_splits(name), 10):
        fitted = GP.fit(training.take(learn), GP.settings())
        errors += list(np.log(fitted.predict(training.projects.take(test)) / training.effort[test]))
        assert len(str(fitted.formula)) <= 200
    assert np.abs(errors).mean() <= target
