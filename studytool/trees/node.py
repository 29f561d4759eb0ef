"""One node of a tree."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from studytool.trees.data import Indices
from studytool.trees.search import Search
from studytool.trees.splits import Cut


class Interval(NamedTuple):
    """`low <= x < high`; None is no bound."""

    low: Fraction | None = None
    high: Fraction | None = None


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """A box of training rows. Its figures are exact, and worked out when asked for."""

    _search: Search
    _arrangement: Indices  # the tree's rows, ordered so that each node's are one run
    _start: int
    n: int
    depth: int
    split: Cut | None = None
    children: tuple["Node", ...] = ()
    """Left (yes) and right (no), or nothing in a leaf."""

    def __repr__(self) -> str:
        return f"Node(n={self.n}, value={self.value}, split={self.split})"

    @property
    def is_leaf(self) -> bool:
        return not self.children

    @property
    def rows(self) -> Indices:
        """The numbers of the training rows in this node, from 0."""
        return np.sort(self._arrangement[self._start : self._start + self.n])

    @property
    def responses(self) -> list[Fraction]:
        return self._search.criterion.responses(self.rows)

    @property
    def value(self) -> Fraction:
        """What the node would predict as a leaf."""
        return self._search.criterion.value(self.rows)

    @property
    def loss(self) -> Fraction:
        """Its RSS as a leaf."""
        return self._search.criterion.loss(self.rows)

    @property
    def gain(self) -> Fraction:
        """How much its split lowers the RSS; 0 in a leaf."""
        if self.split is None:
            return Fraction(0)
        criterion, rows = self._search.criterion, self.rows
        left = rows[
            self.split.sends_left(self._search.predictors.columns[self.split.predictor, rows])
        ]
        left_sums, sums = (criterion.terms[:, part].sum(axis=1).tolist() for part in (left, rows))
        return Fraction(*criterion.gain(left_sums, len(left), sums, len(rows)))
