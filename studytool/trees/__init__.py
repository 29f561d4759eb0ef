"""CART on numpy, with exact answers. Knows nothing of cards.

>>> tree = grow([1, 2, 3, 5, 7, 8], [2, 3, 5, 8, 9, 12], max_leaves=3)
>>> tree.loss
Fraction(31, 6)
>>> tree.predict([4, 9])
[8.5, 12.0]
"""

from studytool.trees.data import DataError
from studytool.trees.growth import grow
from studytool.trees.limits import Limits, Stop
from studytool.trees.node import Interval, Node
from studytool.trees.splits import Cut
from studytool.trees.trace import Candidate, Step, candidates, steps, stop_reason, tied_candidates
from studytool.trees.tree import Tree

__all__ = [
    "Candidate",
    "Cut",
    "DataError",
    "Interval",
    "Limits",
    "Node",
    "Step",
    "Stop",
    "Tree",
    "candidates",
    "grow",
    "steps",
    "stop_reason",
    "tied_candidates",
]
