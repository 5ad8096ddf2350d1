"""The generations: breeding, the controls on bloat, survival and the stopping rules."""

import math
from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from random import Random
from typing import NamedTuple

import numpy as np

from effortdesk.methods.contract import Run
from effortdesk.methods.gp.expression import evaluate
from effortdesk.methods.gp.forms import Form
from effortdesk.methods.gp.parameters import BREEDING, OPERATOR_SETS, rates
from effortdesk.methods.gp.sampling import SAMPLERS
from effortdesk.methods.gp.trees import Genome
from effortdesk.methods.gp.variation import Breeder, sorted_genome
from effortdesk.parameters import Settings
from effortdesk.progress import Step
from effortdesk.scoring.scores import pred

STAGE = "Evolving formulas"
_BATCH = 100
_REMEMBERED = 200_000
_ERROR = attrgetter("error")


class Member(NamedTuple):
    """`name` joins the keys of the genome's trees, so its length is the count of nodes."""

    error: float
    name: str
    genome: Genome


class Record(NamedTuple):
    error: float
    keys: tuple[str, ...]


def _name(genome: Genome) -> str:
    return genome[0].key if len(genome) == 1 else "".join([tree.key for tree in genome])


def _nodes(genome: Genome) -> int:
    return len(_name(genome))


def _depth(genome: Genome) -> int:
    return genome[0].depth if len(genome) == 1 else max([0] + [tree.depth for tree in genome])


class Evolution:
    """One search. After `search`, `records` holds the best genome at each count of nodes."""

    def __init__(self, form: Form, settings: Settings, run: Run) -> None:
        self.form, self.settings, self.run = form, settings, run
        # Python's generator draws single numbers ten times faster than NumPy's.
        random = Random(int(run.rng.integers(2**63))).random
        self.breeder = Breeder(form.leaves, OPERATOR_SETS[settings["operators"]][1], random)
        self.measure: Callable[[Genome], int] = _depth if settings["limit"] == "depth" else _nodes
        self.hard_limit: int = settings[settings["limit"]]
        self.limit = math.ceil(self.hard_limit * 2 / 3) if settings["dynamic_limit"] else self.hard_limit
        self.records: dict[int, Record] = {}
        self.best = Record(math.inf, ())
        self.generations = 0
        self._errors: dict[str, float] = {}
        self._resources = 0
        self._best_mean = math.inf

    def search(self) -> None:
        with np.errstate(all="ignore"):
            if self.form.may_be_empty:
                self._scored([()])
            if not self.form.leaves:
                return
            members = self._scored(list(self._founders()))
            self._resources = sum(len(member.name) for member in members)
            tested = None
            while self.generations < self.settings["generations"]:
                members = self._survivors(members, self._children(members))
                self.generations += 1
                self._report(members)
                if self.settings["hits"] and tested is not self.best and self._hits_enough():
                    break
                tested = self.best

    def _founders(self) -> Iterator[Genome]:
        """Ramped half and half: at each depth from 2 up, half the trees are full and half are ragged."""
        count = self.form.most_trees
        deepest = self.limit if self.measure is _depth else self.limit.bit_length()
        for n in range(self.settings["population"]):
            self.run.monitor.check()
            depth, trees = 2 + n // 2 % max(deepest - 1, 1), 1 + n % count
            while True:
                genome = sorted_genome([self.breeder.tree(depth, n % 2 == 0) for _ in range(trees)])
                if self.measure(genome) <= self.limit:
                    break
                depth, trees = max(depth - 1, 1), max(trees - 1, 1)
            yield genome

    def _scored(self, genomes: Sequence[Genome]) -> list[Member]:
        errors = self._errors
        if len(errors) > _REMEMBERED:
            errors.clear()
        names = list(map(_name, genomes))
        new = [pair for pair in dict(zip(names, genomes, strict=True)).items() if pair[0] not in errors]
        for start in range(0, len(new), _BATCH):
            self.run.monitor.check()
            batch = new[start : start + _BATCH]
            # fmin turns a score that is not a number into the worst score.
            scores = np.fmin(self.form.scores([genome for _, genome in batch]), np.inf).tolist()
            for (name, genome), error in zip(batch, scores, strict=True):
                errors[name] = error
                record = self.records.get(len(name))
                if error < (record.error if record else math.inf):
                    self._record(Record(error, tuple(tree.key for tree in genome)), genome)
        return list(map(Member, map(errors.__getitem__, names), names, genomes))

    def _record(self, record: Record, genome: Genome) -> None:
        """Only the best genome so far may pass the moving limit, and it takes the limit with it."""
        if record.error < self.best.error:
            self.best = record
            self.limit = max(self.limit, self.measure(genome))
        if self.measure(genome) <= self.limit:
            self.records[_nodes(genome)] = record

    def _children(self, members: list[Member]) -> list[Member]:
        count, rng, measure = self.settings["population"], self.run.rng, self.measure
        errors = np.array([member.error for member in members])
        sizes = np.array([len(member.name) for member in members])
        parents = [
            members[n] for n in SAMPLERS[self.settings["sampling"]][1](errors, sizes, 2 * count, rng).tolist()
        ]
        edges = np.cumsum(rates(self.settings))
        ways = [getattr(self.breeder, name) for name in BREEDING]
        drawn = (edges / edges[-1]).searchsorted(rng.random((count,)), side="right").tolist()
        mothers, genomes = parents[:count], []
        for way, mother, father in zip(drawn, mothers, parents[count:], strict=True):
            genome = ways[way](mother.genome, father.genome)
            allowed = len(genome) <= self.form.most_trees and measure(genome) <= self.hard_limit
            genomes.append(genome if allowed else mother.genome)
        children = self._scored(genomes)
        if self.limit == self.hard_limit:
            return children
        return [
            child if measure(child.genome) <= self.limit else mother
            for child, mother in zip(children, mothers, strict=True)
        ]

    def _survivors(self, parents: list[Member], children: list[Member]) -> list[Member]:
        kept = parents if self.settings["elitism"] == "total" else [min(parents, key=_ERROR)]
        pool = kept + children
        if self.settings["distinct"]:
            # Trees in another order, or with a part that does nothing, differ in name but not in error.
            pool = list({round(member.error, 10): member for member in reversed(pool)}.values())
        pool = sorted(pool, key=_ERROR)[: self.settings["population"]]
        if self.settings["resources"] == "unlimited":
            return pool
        spent = np.cumsum([len(member.name) for member in pool])
        count = max(int(np.searchsorted(spent, self._resources, side="right")), 1)
        if self.settings["resources"] == "dynamic":
            # Those left out still enter while the mean error beats the best mean of the run.
            means = np.cumsum([member.error for member in pool]) / np.arange(1, len(pool) + 1)
            count = max(count, int(np.sum(means < self._best_mean)))
            self._resources = max(self._resources, int(spent[count - 1]))
            self._best_mean = min(self._best_mean, means[count - 1])
        return pool[:count]

    def _report(self, members: list[Member]) -> None:
        best, mean = self.best.error, sum(map(_ERROR, members)) / len(members)
        # One wild tree can make the mean so large that it would flatten the chart of the best.
        shown = mean if mean < 10 * best else None
        total, score = self.settings["generations"], self.form.score_name
        self.run.monitor.step(
            Step(STAGE, self.generations, total, best if best < math.inf else None, shown, score)
        )

    def _hits_enough(self) -> bool:
        training = self.form.training
        estimates = evaluate(self.form.expression(self.best.keys), training.values)
        return bool(
            pred(training.effort, estimates, self.settings["hit_tolerance"]) >= self.settings["hit_share"]
        )
