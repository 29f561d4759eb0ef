"""The engine against a brute force, on data full of ties."""

from fractions import Fraction

import brute_force as brute
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from studytool.trees import (
    Cut,
    cross_validate,
    grow,
    leaky_cross_validate,
    links,
    prune,
    pruning_path,
    random_folds,
    steps,
    tied_candidates,
)

COLUMNS = [[0, 1], [1, 2, 3, 4, 5], [0.1, 0.2, 0.3, 0.7], [7], list("ab"), list("abcde")]
RESPONSES = [
    [0, 1],
    [0, 1, 2, 3, 7],
    [0.1, 0.2, 0.3, 0.4],
    [1e9, 1000000000.001, 1000000000.002, 1000000000.003],
    [0, 1e-9, 1e9, 1000000000.000001, 1000000000.000002],
    [-(10**20), 10**20, 10**20 + 1, 10**20 + 2],
]


@st.composite
def problems(draw, gaps=True):
    criterion = draw(st.sampled_from(["rss", "rss", "gini", "entropy", "error"]))
    pools = draw(st.lists(st.sampled_from(COLUMNS), min_size=1, max_size=3))
    values = draw(st.sampled_from(RESPONSES if criterion == "rss" else ["AB", "ABC"]))
    rng, n = draw(st.randoms(use_true_random=True)), draw(st.integers(1, 16))
    missing = draw(st.sampled_from([0, 0.2])) if gaps else 0
    X = [[None if rng.random() < missing else rng.choice(pool) for pool in pools] for _ in range(n)]
    options = {
        "criterion": criterion,
        "categorical": [j for j, pool in enumerate(pools) if isinstance(pool[0], str)],
        "min_leaf": draw(st.sampled_from([1, 1, 2, 3])),
        "n_stop": draw(st.sampled_from([1, 1, 3])),
    }
    return X, [rng.choice(values) for _ in range(n)], options


def named(split):
    return split.predictor, split.cut if isinstance(split, Cut) else tuple(split.left_levels)


@settings(max_examples=400)
@given(problems())
def test_every_node_is_what_the_definitions_give(problem):
    X, y, options = problem
    tree, criterion = grow(X, y, **options), options["criterion"]
    for node in tree.nodes():
        rows = node.rows.tolist()
        ys = [y[i] for i in rows]
        assert (node.value, node.loss) == (
            brute.leaf_value(ys, criterion),
            brute.loss(ys, criterion),
        )
        best, merit = brute.best_splits(X, y, rows, criterion, options["min_leaf"])
        assert node.is_leaf == (not best or len(set(ys)) == 1 or len(ys) <= options["n_stop"])
        if node.is_leaf:
            continue
        tied = [named(candidate.split) for candidate in tied_candidates(node)]
        assert named(node.split) == tied[0] == best[0]
        assert set(tied) <= set(best)
        assert (len(tied) > 1) == (len(best) > 1)
        assert criterion == "entropy" or node.gain == merit
        found = [(s.split.predictor, s.n_agree) for s in node.backup.surrogates]
        assert found == brute.surrogate_agreements(X, rows, *best[0])
    for row, leaf in enumerate(tree.leaves_of(X)):
        assert row in leaf.rows


@given(problems(), st.integers(1, 6))
def test_a_cap_on_leaves_takes_the_largest_gains_first(problem, leaves):
    X, y, options = problem
    full, capped = grow(X, y, **options), grow(X, y, max_leaves=leaves, **options)
    waiting, made = {full.root}, []
    for step in steps(full):
        gains = sorted(node.gain for node in waiting if not node.is_leaf)
        assert (step.node.gain, step.tied) == (gains[-1], gains.count(gains[-1]) > 1)
        waiting = waiting - {step.node} | set(step.node.children)
        made.append((step.node.rows.tolist(), step.node.split))
    assert [(s.node.rows.tolist(), s.node.split) for s in steps(capped)] == made[: leaves - 1]


@settings(max_examples=200)
@given(problems())
def test_the_path_holds_the_smallest_best_subtree_for_every_alpha(problem):
    X, y, options = problem
    tree = grow(X, y, **options)
    path, everything = pruning_path(tree), brute.subtrees(tree.root)
    alphas = [step.alpha for step in path.steps]
    assert alphas == sorted(set(alphas)) and alphas[0] == 0
    for alpha in [*alphas, *(a - Fraction(1, 10**40) for a in alphas[1:]), alphas[-1] + 1]:
        best = min(everything, key=lambda t: (t[1] + alpha * t[0], t[0]))
        step, subtree = path.steps[path.index_at(alpha)], path.subtree(alpha)
        assert (step.leaves, step.loss) == (len(subtree.leaves), subtree.loss) == best
    tree = path.subtree(0)
    for step in path.steps[1:]:
        assert min(link.strength for link in links(tree)) == step.alpha
        tree = prune(tree, [link.node for link in links(tree) if link.strength == step.alpha])
        assert len(tree.leaves) == step.leaves


@given(problems(), st.integers(2, 4))
def test_cross_validation_equals_refitting_for_each_alpha(problem, k):
    X, y, options = problem
    assume(len(y) >= k)
    folds = random_folds(len(y), k)
    cv = cross_validate(pruning_path(grow(X, y, **options)), folds)
    for fold, losses in zip(cv.folds, cv.fold_losses, strict=True):
        train, test = (
            [i for i, f in enumerate(folds) if (f == fold) == held] for held in (False, True)
        )
        path = pruning_path(grow([X[i] for i in train], [y[i] for i in train], **options))
        for alpha, loss in zip(cv.alphas, losses, strict=True):
            leaves = path.subtree(alpha).leaves_of([X[i] for i in test])
            assert loss == sum(
                brute.miss(y[i], leaf.value) for i, leaf in zip(test, leaves, strict=True)
            )
    least = min(cv.errors)
    assert cv.best == max(i for i, error in enumerate(cv.errors) if error == least)
    means = [
        float(losses[cv.best] / folds.count(f))
        for f, losses in zip(cv.folds, cv.fold_losses, strict=True)
    ]
    assert cv.within_one_se >= cv.best
    assert cv.errors[cv.within_one_se] <= least + cv.standard_error(cv.best) + Fraction(1, 10**30)
    if max(means) < 1e6:
        variance = sum((mean - sum(means) / k) ** 2 for mean in means) / (k - 1)
        assert float(cv.standard_error(cv.best)) == pytest.approx((variance / k) ** 0.5)


@given(problems(gaps=False))
def test_leaky_validation_keeps_the_cuts_and_refits_the_leaves(problem):
    X, y, options = problem
    assume(len(y) >= 2)
    folds, path = random_folds(len(y), 2), pruning_path(grow(X, y, **options))
    cv = leaky_cross_validate(path, folds)
    for alpha, error in zip(cv.alphas, cv.errors, strict=True):
        tree, total = path.subtree(alpha), 0
        for row, leaf in enumerate(tree.leaves_of(X)):
            way_up = [leaf, *(node for node, _ in reversed(tree.turns_to(leaf)))]
            others = ([y[i] for i in node.rows if folds[i] != folds[row]] for node in way_up)
            total += brute.miss(
                y[row], brute.leaf_value(next(filter(None, others)), options["criterion"])
            )
        assert error * len(y) == total
