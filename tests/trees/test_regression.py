import doctest
import json
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from sklearn.tree import DecisionTreeRegressor

import studytool.trees
from studytool.trees import DataError, Stop, candidates, grow, steps, stop_reason, tied_candidates

CASES = json.loads((Path(__file__).parents[1] / "data/regression.json").read_text())
YEARS, SALARY = [1, 2, 3, 5, 7, 8], [2, 3, 5, 8, 9, 12]


def close(value):
    return pytest.approx(value, rel=1e-9, abs=1e-9)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_oracle(case):
    limits = {key: value for key, value in case["settings"].items() if key != "criterion"}
    tree = grow(case["X"], case["y"], **limits)
    order = {step.node: number for number, step in enumerate(steps(tree), 1)}

    def compare(node, expected):
        assert node.n == expected["n"]
        assert (float(node.value), float(node.loss)) == close((expected["value"], expected["loss"]))
        assert node.is_leaf == ("left" not in expected)
        if not node.is_leaf:
            assert (node.split.predictor, node.split.cut) == (
                expected["var"],
                close(expected["cut"]),
            )
            assert float(node.gain) == close(expected["gain"])
            assert order[node] == expected.get("order", order[node])
            compare(node.children[0], expected["left"])
            compare(node.children[1], expected["right"])

    compare(tree.root, case["expected"]["tree"])
    assert tree.predict(case["queries"]) == close(case["expected"]["predictions"])
    routes = [tree.turns_to(tree.leaf_of(query)) for query in case["queries"]]
    named = ["".join("L" if left else "R" for _, left in route) for route in routes]
    assert named == case["expected"]["query_leaves"]


def test_the_worked_example_of_the_notes():
    tree = grow(YEARS, SALARY, max_leaves=3)
    assert (tree.root.value, tree.root.loss) == (6.5, 73.5)
    table = {
        float(tried.split.cut): round(float(tree.root.loss - tried.gain), 2)
        for tried in candidates(tree.root)
    }
    assert table == {1.5: 49.2, 2.5: 25.5, 4: 13.33, 6: 25.5, 7.5: 37.2}
    savings = [tied_candidates(box)[0].gain for box in tree.root.children]
    assert savings == [Fraction(25, 6), Fraction(49, 6)]
    assert [step.node.split.cut for step in steps(tree)] == [4, 7.5]
    assert [leaf.value for leaf in tree.leaves] == [Fraction(10, 3), 8.5, 12]
    assert tree.box(tree.leaves[1]) == {0: (4, 7.5)}
    assert tree.loss == Fraction(31, 6)


@pytest.mark.parametrize("seed", range(20))
def test_agrees_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    X = rng.integers(0, 1000, (200, 3))
    y = X[:, 0] / 300 + rng.normal(size=200)
    leaves = [None, 12][seed % 2]
    ours = grow(X, y, max_leaves=leaves, n_stop=8, min_leaf=3)
    theirs = DecisionTreeRegressor(max_leaf_nodes=leaves, min_samples_split=9, min_samples_leaf=3)
    assert ours.predict(X) == close(theirs.fit(X, y).predict(X).tolist())


def test_a_point_on_a_decimal_cut_goes_right():
    assert grow([0.1, 0.2], [0, 1]).predict([0.15, 0.149]) == [1, 0]


def test_ties_go_to_the_first_predictor_and_lowest_cut_and_are_reported():
    tree = grow([[1, 1], [2, 2], [3, 3]], [0.1, 0.2, 0.3], max_depth=1)
    assert (tree.root.split.predictor, tree.root.split.cut) == (0, 1.5)
    assert len(tied_candidates(tree.root)) == 4


@pytest.mark.parametrize(
    ("x", "y", "limits", "reason"),
    [
        ([1, 2], [5, 5], {}, Stop.PURE),
        ([1, 1], [4, 5], {}, Stop.NO_CUT),
        (YEARS, SALARY, {"n_stop": 6}, Stop.N_STOP),
        (YEARS, SALARY, {"max_depth": 0}, Stop.MAX_DEPTH),
        (YEARS, SALARY, {"max_leaves": 1}, Stop.MAX_LEAVES),
        (YEARS, SALARY, {"min_leaf": 4}, Stop.NO_CUT),
    ],
)
def test_stopping_rules(x, y, limits, reason):
    tree = grow(x, y, **limits)
    assert tree.root.is_leaf
    assert stop_reason(tree, tree.root) == reason


@pytest.mark.parametrize(
    ("x", "y"), [([], []), ([1, 2], [1]), ([1, 2], [1, float("nan")]), ([[1], [1, 2]], [1, 2])]
)
def test_bad_data_is_refused(x, y):
    with pytest.raises(DataError):
        grow(x, y)


def test_the_example_in_the_docstring():
    result = doctest.testmod(studytool.trees)
    assert result.attempted and not result.failed
