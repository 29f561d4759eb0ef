"""How a tree came to be: what was tried, what was chosen, and why growth stopped."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from studytool.trees.growth import priority
from studytool.trees.limits import Stop
from studytool.trees.node import Node
from studytool.trees.splits import Cut
from studytool.trees.tree import Tree


@dataclass(frozen=True)
class Candidate:
    """One way to split a node."""

    node: Node
    split: Cut
    gain: Fraction

    def sides(self) -> tuple[Node, Node]:
        """The two leaves that it would make."""
        search, rows = self.node._search, self.node.rows
        left = self.split.sends_left(search.predictors.columns[self.split.predictor, rows])
        arrangement = np.concatenate([rows[left], rows[~left]])
        n_left, depth = int(left.sum()), self.node.depth + 1
        return (
            Node(search, arrangement, 0, n_left, depth),
            Node(search, arrangement, n_left, len(rows) - n_left, depth),
        )


@dataclass(frozen=True)
class Step:
    """One round of best-first growth."""

    node: Node
    tied: bool
    """Whether another box of the tree, split later, offered exactly the same gain."""


def candidates(node: Node) -> list[Candidate]:
    """Every allowed split of a node or leaf, by predictor and then by cut."""
    splits = node._search.all_splits(node.rows)
    return [Candidate(node, split, Fraction(*gain)) for split, gain in splits]


def tied_candidates(node: Node) -> list[Candidate]:
    """The splits with exactly the best gain. Growth takes the first; two or more is a tie."""
    tried = candidates(node)
    best = max((candidate.gain for candidate in tried), default=None)
    return [candidate for candidate in tried if candidate.gain == best]


def steps(tree: Tree) -> Iterator[Step]:
    """The tree's splits in the order that best-first growth makes them."""
    waiting = [] if tree.root.is_leaf else [(priority(tree.root), tree.root)]
    while waiting:
        (rank, _), node = heapq.heappop(waiting)
        yield Step(node, tied=bool(waiting) and waiting[0][0][0] == rank)
        for child in node.children:
            if not child.is_leaf:
                heapq.heappush(waiting, (priority(child), child))


def stop_reason(tree: Tree, leaf: Node) -> Stop:
    if leaf.loss == 0:
        return Stop.PURE
    rule = tree.limits.stop(leaf.n, leaf.depth)
    return rule or (Stop.MAX_LEAVES if candidates(leaf) else Stop.NO_CUT)
