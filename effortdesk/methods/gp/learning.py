"""From training rows to the formulas on offer."""

import numpy as np

from effortdesk.methods.contract import Run
from effortdesk.methods.gp.evolution import Evolution
from effortdesk.methods.gp.expression import significant
from effortdesk.methods.gp.factors import FactorForm
from effortdesk.methods.gp.forms import Form, PlainForm, inputs_of
from effortdesk.methods.gp.formula import Evolved, Formula, Offer
from effortdesk.methods.training import Training
from effortdesk.parameters import Settings
from effortdesk.scoring.scores import log_error

# Every node of every tree keeps its value for each row, so the rows bound the memory as well as the time.
MOST_SEARCHED = 2000


def learn(training: Training, settings: Settings, run: Run) -> Evolved:
    sample = training
    if len(training) > MOST_SEARCHED:
        sample = training.take(np.sort(run.rng.choice(len(training), MOST_SEARCHED, replace=False)))
    form: Form
    if settings["form"] == "plain":
        form = PlainForm(sample, inputs_of(sample), settings["fitness"])
    else:
        form = FactorForm(sample, inputs_of(sample), settings["factors"], settings["parsimony"])
    evolution = Evolution(form, settings, run)
    evolution.search()

    effort = training.effort
    exact = effort.min() / form.reach, np.median(effort), effort.max() * form.reach
    bounds = [significant(float(bound), 3) for bound in exact]

    def offer(keys: tuple[str, ...]) -> Offer:
        run.monitor.check()
        formula = Formula(form.expression(keys), training.effort_unit, *bounds)
        return Offer(formula, float(log_error(effort, formula.estimate(training.values))))

    best = offer(evolution.best.keys)
    others = [offer(record.keys) for record in evolution.records.values() if record != evolution.best]
    offers = _worth_offering(best, others)
    small = [each for each in offers if each.formula.size <= settings["formula_size"]] or offers[:1]
    chosen = small[-1] if settings["formula_size"] else best
    return Evolved(chosen.formula, best.formula, offers, evolution.generations, len(sample), len(training))


def _worth_offering(best: Offer, others: list[Offer]) -> tuple[Offer, ...]:
    """The winner, and each formula that fits better than every smaller one."""
    offers: list[Offer] = []
    rivals = [each for each in others if each.formula.size != best.formula.size]
    for each in sorted([best, *rivals], key=lambda each: (each.formula.size, each.error)):
        if each is best or all(each.error < 0.995 * kept.error for kept in offers):
            offers.append(each)
    return tuple(offers)
