"""A fitted tree: its shape, its boxes and its predictions."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from studytool.trees.data import Indices, Rows
from studytool.trees.limits import Limits
from studytool.trees.node import Interval, Node
from studytool.trees.search import Search


@dataclass(frozen=True, eq=False)
class Tree:
    root: Node
    limits: Limits
    search: Search

    @property
    def names(self) -> tuple[str, ...]:
        return self.search.predictors.names

    def nodes(self) -> Iterator[Node]:
        """Parents before children, left before right. Not recursive, so any depth is safe."""
        waiting = [self.root]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += reversed(node.children)

    @property
    def leaves(self) -> list[Node]:
        """From left to right."""
        return [node for node in self.nodes() if node.is_leaf]

    @property
    def depth(self) -> int:
        return max(node.depth for node in self.nodes())

    @property
    def loss(self) -> Fraction:
        return sum((leaf.loss for leaf in self.leaves), Fraction(0))

    def turns_to(self, target: Node) -> list[tuple[Node, bool]]:
        """Each node on the way down to `target`, and whether the way goes left there."""
        turns, node = [], self.root
        while node is not target:
            left, right = node.children
            turns.append((node, target._start < right._start))
            node = left if turns[-1][1] else right
        return turns

    def box(self, node: Node) -> dict[int, Interval]:
        """The tightest bounds on each predictor that is tested on the way to `node`."""
        box: dict[int, Interval] = {}
        for parent, left in self.turns_to(node):
            assert parent.split is not None
            low, high = box.get(parent.split.predictor, Interval())
            cut = parent.split.cut
            box[parent.split.predictor] = Interval(low, cut) if left else Interval(cut, high)
        return dict(sorted(box.items()))

    def visits(self, rows: Rows) -> Iterator[tuple[Node, Indices]]:
        """Each node that any of `rows` reaches, with the positions of those that do."""
        columns = self.search.predictors.encode(rows)
        waiting = [(self.root, np.arange(columns.shape[1]))]
        while waiting:
            node, here = waiting.pop()
            if not len(here):
                continue
            yield node, here
            if node.split is not None:
                left = node.split.sends_left(columns[node.split.predictor, here])
                waiting += zip(node.children, (here[left], here[~left]), strict=True)

    def leaf_of(self, row: Any) -> Node:
        return next(node for node, _ in self.visits([row]) if node.is_leaf)

    def predict(self, rows: Rows) -> list[float]:
        predictions = np.empty(len(rows))
        for node, here in self.visits(rows):
            if node.is_leaf:
                predictions[here] = float(node.value)
        return list(predictions.tolist())
