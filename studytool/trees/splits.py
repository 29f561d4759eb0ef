"""The question that a node asks."""

import math
from fractions import Fraction
from typing import NamedTuple

from studytool.trees.data import Flags, Floats
from studytool.trees.exact import exact


class Cut(NamedTuple):
    """`x < cut` goes left, where the cut is midway between two neighbouring values."""

    predictor: int
    below: float
    above: float

    @property
    def cut(self) -> Fraction:
        return (exact(self.below) + exact(self.above)) / 2

    def sends_left(self, values: Floats) -> Flags:
        # From the exact midpoint: in floats, (0.1 + 0.2) / 2 would send 0.15 left.
        return values < max(float(self.cut), math.nextafter(self.below, math.inf))
