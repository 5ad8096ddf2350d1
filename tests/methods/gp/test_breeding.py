import random
from collections import Counter

import numpy as np
import pytest

from effortdesk.methods.gp.operators import OPERATORS
from effortdesk.methods.gp.sampling import SAMPLERS
from effortdesk.methods.gp.trees import branch, computed, leaf
from effortdesk.methods.gp.variation import Breeder


@pytest.fixture
def breeder():
    leaves = [leaf(n, np.array([n, -2.5, 0.0])) for n in range(6)]
    return Breeder(leaves, list(OPERATORS), random.Random(1).random)


def families(breeder, way):
    for _ in range(200):
        mother, father = breeder.tree(4, True), breeder.tree(4, False)
        (child,) = getattr(breeder, way)((mother,), (father,))
        yield mother, father, child


def subtrees(tree):
    return [(place, branch(tree, place).key) for place in range(len(tree.key))]


def grafts(tree, keys):
    """The key of every tree that has one of `keys(subtree)` in the place of a subtree."""
    return {
        tree.key[:place] + new + tree.key[place + len(old) :]
        for place, old in subtrees(tree)
        for new in keys(branch(tree, place))
    }


@pytest.mark.parametrize(
    ("symbol", "arguments", "wanted"),
    [
        ("÷", ([6, 5, 0], [3, 0, 0]), [2, 5, 0]),
        ("^", ([2, -8, 0, 10, -2], [3, 0.5, -1, 400, 3]), [8, 0, 0, 0, -8]),
        ("ln", ([np.e, -np.e, 0],), [1, 1, 0]),
        ("log₂", ([8, -8, 0],), [3, 3, 0]),
        ("log₁₀", ([100, -100, 0],), [2, 2, 0]),
    ],
)
def test_operators_are_protected(symbol, arguments, wanted):
    with np.errstate(all="ignore"):
        assert OPERATORS[symbol].apply(*np.array(arguments, dtype=float)) == pytest.approx(wanted)


def test_full_trees_reach_their_depth_and_ragged_ones_stay_within_it(breeder):
    assert {breeder.tree(4, True).depth for _ in range(50)} == {4}
    assert {breeder.tree(4, False).depth for _ in range(200)} == {1, 2, 3, 4}


def test_crossover_grafts_a_branch_of_the_father_on_the_mother(breeder):
    changed = 0
    for mother, father, child in families(breeder, "crossover"):
        assert child.key in grafts(mother, lambda _, father=father: dict(subtrees(father)).values())
        changed += child.key != mother.key
    assert changed > 150


def test_shrink_puts_a_part_of_a_branch_in_its_place(breeder):
    pairs = [(mother, child) for mother, _, child in families(breeder, "shrink")]
    assert all(
        child.key in grafts(mother, lambda old: dict(subtrees(old)).values()) for mother, child in pairs
    )
    assert sum(len(child.key) < len(mother.key) for mother, child in pairs) > 80


def test_swap_keeps_every_node(breeder):
    pairs = [(mother.key, child.key) for mother, _, child in families(breeder, "swap")]
    assert all(Counter(mother) == Counter(child) for mother, child in pairs)
    assert sum(mother != child for mother, child in pairs) > 40


def test_replace_changes_one_node_and_keeps_the_shape(breeder):
    changes = Counter()
    for mother, _, child in families(breeder, "replace"):
        assert [len(key) for _, key in subtrees(child)] == [len(key) for _, key in subtrees(mother)]
        changes[sum(a != b for a, b in zip(mother.key, child.key, strict=True))] += 1
    assert set(changes) == {0, 1}


@pytest.mark.parametrize("way", ["subtree", "mixed"])
def test_subtree_mutation_brings_nodes_that_neither_parent_has(breeder, way):
    assert any(
        set(child.key) - set(mother.key + father.key) for mother, father, child in families(breeder, way)
    )


def test_a_child_never_changes_the_values_of_its_parent(breeder):
    with np.errstate(all="ignore"):
        for _ in range(100):
            mother = breeder.tree(4, True)
            before = computed(mother).copy()
            computed(breeder.mixed((mother,), (mother,))[0])
            np.testing.assert_array_equal(computed(mother), before)


def shares(name, errors, sizes=None, count=20_000):
    sizes = np.array(sizes or [1] * len(errors))
    drawn = SAMPLERS[name][1](np.array(errors, dtype=float), sizes, count, np.random.default_rng(0))
    return np.bincount(drawn, minlength=len(errors)) / count


def test_roulette_draws_in_proportion_to_max_plus_min_less_the_error():
    assert shares("roulette", [1, 2, 3, np.inf]) == pytest.approx([3 / 6, 2 / 6, 1 / 6, 0], abs=0.015)


def test_universal_sampling_gives_each_its_exact_share():
    assert shares("sus", [1, 2, 3], count=6) == pytest.approx([3 / 6, 2 / 6, 1 / 6])


@pytest.mark.parametrize(
    ("name", "errors", "smaller_share"),
    [
        ("tournament", [1, 1], 0.5),
        ("tournament", [2, 1], 0.25),
        ("lexictour", [1, 1], 0.75),
        ("lexictour", [2, 1], 0.25),
        ("double-tournament", [1, 1], 0.25 + 0.5 * 0.7),
        ("double-tournament", [2, 1], 0.6**2),
    ],
)
def test_tournaments_weigh_error_and_size(name, errors, smaller_share):
    assert shares(name, errors, [3, 9])[0] == pytest.approx(smaller_share, abs=0.015)


@pytest.mark.parametrize("name", SAMPLERS)
@pytest.mark.parametrize("error", [0, np.inf])
def test_parents_are_found_when_all_are_perfect_or_all_fail(name, error):
    assert shares(name, [error] * 4) == pytest.approx([0.25] * 4, abs=0.015)
