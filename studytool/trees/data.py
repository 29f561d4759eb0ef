"""The predictors, checked and laid out for searching."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]
Rows = Sequence[Any] | NDArray[Any]


class DataError(ValueError):
    """The data or the settings cannot give a tree."""


@dataclass(frozen=True, eq=False)
class Predictors:
    """`columns[j, i]` is predictor j in row i."""

    names: tuple[str, ...]
    columns: Floats

    @classmethod
    def of(cls, rows: Rows, names: Sequence[str] | None) -> "Predictors":
        columns = _columns(rows)
        if columns.size == 0:
            raise DataError("A tree needs at least one row and one predictor.")
        if names is None:
            names = ["x"] if len(columns) == 1 else [f"X{j + 1}" for j in range(len(columns))]
        if len(names) != len(columns):
            raise DataError(f"There are {len(names)} names for {len(columns)} predictors.")
        return cls(tuple(names), columns)

    def encode(self, rows: Rows) -> Floats:
        """New rows in the layout of `columns`."""
        if len(rows) == 0:
            return np.empty((len(self.names), 0))
        columns = _columns(rows)
        if len(columns) != len(self.names):
            raise DataError(f"Each row needs {len(self.names)} values, not {len(columns)}.")
        return columns


def _columns(rows: Rows) -> Floats:
    try:
        table = np.asarray(rows, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise DataError(f"The predictors must be rows of numbers: {error}") from None
    if table.ndim not in (1, 2) or not np.isfinite(table).all():
        raise DataError("The predictors must be rows of finite numbers.")
    return np.ascontiguousarray(np.atleast_2d(table.T))
