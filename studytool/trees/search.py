"""The split search: floats shortlist the cuts of many nodes at once, and integers decide."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from studytool.trees.batch import Batch
from studytool.trees.criteria import Ratio, Rss
from studytool.trees.data import Flags, Floats, Indices, Predictors
from studytool.trees.splits import Cut


@dataclass(frozen=True, eq=False)
class Search:
    predictors: Predictors
    criterion: Rss
    min_leaf: int

    def best_splits(self, batch: Batch) -> list[Cut | None]:
        """Each node's best split. Ties go to the first predictor, then to the lowest cut."""
        values, allowed = self._allowed_cuts(batch)
        gains, round_off = self.criterion.rough_gains(batch)
        gains[~allowed] = -np.inf
        near_best = np.maximum.reduceat(gains.max(axis=0), batch.starts) - round_off
        predictor, position = np.nonzero(allowed & (gains >= batch.spread(near_best)))
        node = np.searchsorted(batch.starts, position, side="right") - 1

        found, first, count = np.unique(node, return_index=True, return_counts=True)
        winners = dict(zip(found.tolist(), first.tolist(), strict=True))
        # Two rows can be parted in only one way, so all their cuts tie.
        in_doubt = np.flatnonzero(np.isin(node, found[(count > 1) & (batch.sizes[found] > 2)]))
        exact = self._exact_gains(batch, node[in_doubt], predictor[in_doubt], position[in_doubt])
        best: dict[int, Ratio] = {}
        for index, owner, gain in zip(
            in_doubt.tolist(), node[in_doubt].tolist(), exact, strict=True
        ):
            if owner not in best or gain[0] * best[owner][1] > best[owner][0] * gain[1]:
                best[owner], winners[owner] = gain, index

        chosen = list(winners.values())
        cuts = dict(zip(winners, _cuts(values, predictor[chosen], position[chosen]), strict=True))
        return [cuts.get(owner) for owner in range(len(batch.sizes))]

    def all_splits(self, rows: Indices) -> list[tuple[Cut, Ratio]]:
        """Every allowed split of one node with its exact gain, in tie-breaking order."""
        batch = Batch.of_one_node(self.predictors.columns, rows)
        values, allowed = self._allowed_cuts(batch)
        predictor, position = np.nonzero(allowed)
        gains = self._exact_gains(batch, np.zeros_like(position), predictor, position)
        return list(zip(_cuts(values, predictor, position), gains, strict=True))

    def _allowed_cuts(self, batch: Batch) -> tuple[Floats, Flags]:
        """The sorted values, and the positions that a cut may follow."""
        values = np.take_along_axis(self.predictors.columns, batch.rows, axis=1)
        allowed = np.zeros(values.shape, dtype=bool)
        np.less(values[:, :-1], values[:, 1:], out=allowed[:, :-1])
        n_right = batch.spread(batch.sizes) - batch.n_left
        allowed &= (batch.n_left >= self.min_leaf) & (n_right >= self.min_leaf)
        return values, allowed

    def _exact_gains(
        self, batch: Batch, node: Indices, predictor: Indices, position: Indices
    ) -> Iterator[Ratio]:
        # Integer sums are slow, so take them only along the (predictor, node) runs asked about.
        width = batch.rows.shape[1]
        begins, first, run = np.unique(
            predictor * width + batch.starts[node], return_index=True, return_inverse=True
        )
        lengths = batch.sizes[node[first]]
        offsets = np.cumsum(lengths) - lengths
        rows = batch.rows.ravel()[np.repeat(begins - offsets, lengths) + np.arange(lengths.sum())]
        terms = self.criterion.terms
        sums = np.zeros((len(terms), len(rows) + 1), dtype=terms.dtype)
        np.cumsum(terms[:, rows], axis=1, out=sums[:, 1:])
        start, n, n_left = offsets[run], lengths[run], batch.n_left[position]
        left, total = ((sums[:, start + k] - sums[:, start]).T.tolist() for k in (n_left, n))
        return map(self.criterion.gain, left, n_left.tolist(), total, n.tolist())


def _cuts(values: Floats, predictor: Indices, position: Indices) -> Iterator[Cut]:
    below, above = values[predictor, position], values[predictor, position + 1]
    return map(Cut, predictor.tolist(), below.tolist(), above.tolist())
