"""CART straight from its definitions, in exact fractions. Shares no code with the engine."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, pairwise, product
from math import prod


def fraction(value):
    return Fraction(str(value))


def leaf_value(ys, criterion):
    if criterion == "rss":
        return sum(map(fraction, ys)) / len(ys)
    return min(set(ys), key=lambda label: (-ys.count(label), label))


def miss(y, predicted):
    return y != predicted if isinstance(predicted, str) else (fraction(y) - predicted) ** 2


def loss(ys, criterion):
    value = leaf_value(ys, criterion)
    return sum(miss(y, value) for y in ys)


def merit(left, right, criterion):
    """The gain; for entropy e to the gain, which is a fraction and ranks the same."""
    if criterion == "entropy":
        odds = [
            Fraction(len(ys) ** len(ys), prod(c**c for c in Counter(ys).values()))
            for ys in (left + right, left, right)
        ]
        return odds[0] / odds[1] / odds[2]

    def total(ys):
        if criterion == "gini":
            return len(ys) - Fraction(sum(c * c for c in Counter(ys).values()), len(ys))
        return loss(ys, criterion)

    return total(left + right) - total(left) - total(right)


def questions(values):
    """Every cut, or every left group of levels, in tie-breaking order."""
    distinct = sorted({value for value in values if value is not None})
    if distinct and isinstance(distinct[0], str):
        first, *rest = distinct
        return sorted((first, *more) for k in range(len(rest)) for more in combinations(rest, k))
    return [(fraction(a) + fraction(b)) / 2 for a, b in pairwise(distinct)]


def says_left(question, value):
    return value in question if isinstance(question, tuple) else fraction(value) < question


def best_splits(X, y, rows, criterion, min_leaf):
    """Every (predictor, question) with the best merit, and that merit."""
    scored = {}
    for j in range(len(X[0])):
        seen = [i for i in rows if X[i][j] is not None]
        for question in questions(X[i][j] for i in seen):
            left = [y[i] for i in seen if says_left(question, X[i][j])]
            right = [y[i] for i in seen if not says_left(question, X[i][j])]
            if min(len(left), len(right)) >= min_leaf:
                scored[j, question] = merit(left, right, criterion)
    top = max(scored.values(), default=None)
    return [split for split, score in scored.items() if score == top], top


def surrogate_agreements(X, rows, predictor, question):
    """(predictor, rows in agreement) for each useful surrogate, best first."""
    goes_left = {
        i: says_left(question, X[i][predictor]) for i in rows if X[i][predictor] is not None
    }
    best = Counter()
    for j in set(range(len(X[0]))) - {predictor}:
        both = [i for i in goes_left if X[i][j] is not None]
        for other in questions(X[i][j] for i in both):
            lefts = sum(says_left(other, X[i][j]) for i in both)
            same = sum(says_left(other, X[i][j]) == goes_left[i] for i in both)
            if min(lefts, len(both) - lefts) >= 2:
                best[j] = max(best[j], same, len(both) - same)
    majority = max(Counter(goes_left.values()).values())
    return sorted(((j, n) for j, n in best.items() if n > majority), key=lambda s: (-s[1], s[0]))


def subtrees(node):
    """(leaves, loss) of every way to prune."""
    below = product(*map(subtrees, node.children)) if node.children else ()
    return {(1, node.loss), *((a[0] + b[0], a[1] + b[1]) for a, b in below)}
