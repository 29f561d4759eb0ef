"""A fitted tree: its shape, its boxes and its predictions."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from studytool.trees.criteria import CriterionName
from studytool.trees.data import Floats, Indices, Rows
from studytool.trees.limits import Limits
from studytool.trees.node import Interval, Node
from studytool.trees.search import Search
from studytool.trees.splits import Cut


@dataclass(frozen=True, eq=False)
class Tree:
    root: Node
    limits: Limits
    search: Search
    is_pruned: bool = False

    @property
    def criterion(self) -> CriterionName:
        return self.search.criterion.name

    @property
    def classes(self) -> tuple[str, ...]:
        """In alphabetical order. Empty for a regression tree."""
        return self.search.criterion.classes

    @property
    def levels(self) -> tuple[tuple[str, ...] | None, ...]:
        """Each predictor's levels; None for a numeric one."""
        return self.search.predictors.levels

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

    @cached_property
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
        """The tightest bounds on each numeric predictor that is tested on the way to `node`."""
        box: dict[int, Interval] = {}
        for parent, left in self.turns_to(node):
            if isinstance(split := parent.split, Cut):
                low, high = box.get(split.predictor, Interval())
                box[split.predictor] = (
                    Interval(low, split.cut) if left else Interval(split.cut, high)
                )
        return dict(sorted(box.items()))

    def leaves_of(self, rows: Rows) -> list[Node]:
        """The leaf in which each row lands. None or NaN is a missing value."""
        landed = np.empty(len(rows), dtype=object)
        for node, here in self._visits(self.search.predictors.encode(rows), np.arange(len(rows))):
            if node.is_leaf:
                landed[here] = node
        return list(landed)

    def leaf_of(self, row: Any) -> Node:
        return self.leaves_of([row])[0]

    def predict(self, rows: Rows) -> list[float | str]:
        """Means as floats, or classes. For exact values and class shares, use `leaves_of`."""
        leaves = self.leaves_of(rows)
        values = {leaf: leaf.value for leaf in set(leaves)}
        plain = {leaf: v if isinstance(v, str) else float(v) for leaf, v in values.items()}
        return [plain[leaf] for leaf in leaves]

    def _visits(self, columns: Floats, rows: Indices) -> Iterator[tuple[Node, Indices]]:
        """Parents first, each node that any of `rows` reaches, with those that do."""
        waiting = [(self.root, rows)]
        while waiting:
            node, here = waiting.pop()
            if len(here):
                yield node, here
                if node.children:
                    left = node._goes_left(columns, here)
                    waiting += zip(node.children, (here[left], here[~left]), strict=True)
