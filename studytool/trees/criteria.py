"""What a node predicts, what it loses, and what a split gains."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from studytool.trees.batch import Batch
from studytool.trees.data import DataError, Floats, Indices, Rows
from studytool.trees.exact import over_common_denominator

EPSILON = float(np.finfo(np.float64).eps)
Ratio = tuple[int, int]


class Rss:
    """Squared error. Sums are exact, in Python integers; floats only shortlist the cuts."""

    def __init__(self, response: Rows) -> None:
        try:
            values = response.tolist() if isinstance(response, np.ndarray) else response
            numerators, self.denominator = over_common_denominator(values)
        except (AttributeError, OverflowError, ValueError):
            raise DataError("Every response must be a finite number.") from None
        self.terms = np.array([numerators], dtype=object)
        """What is summed over rows to score a split: one row per kind of sum."""
        ranks = {value: rank for rank, value in enumerate(set(numerators))}
        self.codes: Indices = np.array([ranks[value] for value in numerators], dtype=np.intp)
        """Equal exactly where the responses are equal."""
        least = min(numerators, default=0)
        span = max(numerators, default=0) - least or 1
        self._scaled = np.array([(value - least) / span for value in numerators])

    def responses(self, rows: Indices) -> list[Fraction]:
        return [Fraction(value, self.denominator) for value in self.terms[0, rows]]

    def value(self, rows: Indices) -> Fraction:
        return Fraction(self.terms[0, rows].sum(), len(rows) * self.denominator)

    def loss(self, rows: Indices) -> Fraction:
        values, n = self.terms[0, rows], len(rows)
        return Fraction(n * (values @ values) - values.sum() ** 2, n * self.denominator**2)

    def gain(self, left: Sequence[int], n_left: int, total: Sequence[int], n: int) -> Ratio:
        """The exact drop in RSS, from the sums of `terms` on the left and over the node."""
        imbalance = n * left[0] - n_left * total[0]
        return imbalance**2, n * n_left * (n - n_left) * self.denominator**2

    def rough_gains(self, batch: Batch) -> tuple[Floats, Floats]:
        """A score for the cut after each position, and for each node a bound on its round-off."""
        rows = batch.rows[0]
        values = self._scaled[rows]
        low, high = (f.reduceat(values, batch.starts) for f in (np.minimum, np.maximum))
        width = np.maximum(high - low, 1e-200)
        mean = np.add.reduceat(values, batch.starts) / batch.sizes
        # Centring and scaling each node keeps one node's round-off out of the next.
        centred = np.empty_like(self._scaled)
        centred[rows] = (values - batch.spread(mean)) / batch.spread(width)
        left = batch.running_sums(centred[batch.rows])
        n, n_left = batch.spread(batch.sizes), batch.n_left
        left -= batch.spread(left[:, batch.starts + batch.sizes - 1]) * (n_left / n)
        left *= left
        left *= n / (n_left * np.maximum(n - n_left, 1))
        return left, 64 * EPSILON * batch.sizes * (len(rows) + high / width)
