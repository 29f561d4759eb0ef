"""From a student's table to the rows that a tree is grown on."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from studytool.content.numbers import counted
from studytool.errors import UserError
from studytool.solving.columns import Columns
from studytool.solving.request import Request
from studytool.solving.table import folded, read_table
from studytool.trees import CriterionName

ROW_LABELS = {"id", "obs", "obs.", "observation", "row", "#", "no", "no.", "index", "i", "case"}
FEWEST_NAMES = 5  # with fewer rows, a different word in each may well be a category


@dataclass(frozen=True)
class Dataset:
    target: str
    criterion: CriterionName
    names: list[str]
    categorical: list[str]
    X: NDArray[Any]
    y: list[Any]
    folds: list[str] | None
    row_numbers: list[int]
    """Each row's place among the table's rows, from 1."""
    notices: list[str]
    """Whatever was dropped or reread on the way."""


def load_dataset(request: Request) -> Dataset:
    table = read_table(request.data, [request.target, *request.predictors], request.encoding)
    notices: list[str] = []
    columns = Columns(table, request.decimal, notices)
    target = table.position(request.target)
    fold = table.position(request.fold_column) if request.fold_column else None
    forced = set(map(table.position, request.categorical))

    criterion, y = _response(columns, target, request, target in forced)
    kept = [row for row, value in enumerate(y) if value is not None]
    if not kept:
        raise UserError(f"No row of {table.path} has a value for {table.names[target]}.")
    if dropped := len(y) - len(kept):
        notices.append(f"Dropped {counted(dropped, 'row')} with no {table.names[target]}.")

    chosen = list(dict.fromkeys(map(table.position, request.predictors)))
    if target in chosen or fold in (*chosen, target):
        raise UserError("The target, the fold column and the predictors must be different columns.")
    if not chosen:
        others = [j for j in range(len(table.names)) if j not in (target, fold)]
        chosen = _without_row_labels(columns, others, forced, notices)
    if not chosen:
        raise UserError(f"{table.path} has no column to predict {table.names[target]} from.")
    names = [table.names[table.position(table.names[j])] for j in chosen]  # refuses a repeated name
    is_label = [j in forced or not columns.is_numeric(j) for j in chosen]
    return Dataset(
        target=f"log({table.names[target]})" if request.log else table.names[target],
        criterion=criterion,
        names=names,
        categorical=[name for name, labelled in zip(names, is_label, strict=True) if labelled],
        X=_matrix(columns, chosen, is_label)[kept],
        y=[y[row] for row in kept],
        folds=None if fold is None else _folds(columns, fold, kept),
        row_numbers=[row + 1 for row in kept],
        notices=notices,
    )


def load_queries(request: Request, dataset: Dataset) -> list[list[Any]]:
    """The rows to predict, with None for a gap. Their columns are matched by name."""
    if request.predict is None:
        return []
    table = read_table(request.predict, dataset.names, request.encoding, keep_empty_rows=True)
    columns = Columns(table, request.decimal, dataset.notices)
    values: list[Sequence[Any]] = []
    for index, name in enumerate(dataset.names):
        j = table.position(name)
        if name in dataset.categorical:
            known = {level for level in dataset.X[:, index] if level is not None}
            values.append(columns.labels(j, known))
        else:
            values.append(columns.numbers(j))
    return [list(row) for row in zip(*values, strict=True)]


def _response(
    columns: Columns, j: int, request: Request, is_categorical: bool
) -> tuple[CriterionName, Sequence[Any]]:
    name = columns.table.names[j]
    criterion = request.criterion or (
        "gini" if is_categorical or not columns.is_numeric(j) else "rss"
    )
    if criterion != "rss":
        if request.log:
            raise UserError(f"--log needs a numeric response, but {name} is read as classes.")
        return criterion, columns.labels(j)
    if is_categorical or not columns.is_numeric(j):
        raise UserError(
            f"{name} holds classes, which have no RSS. Use --criterion gini or entropy."
        )
    values = columns.numbers(j)
    if not request.log:
        return criterion, values
    for row, value in enumerate(values):
        if value is not None and value <= 0:
            raise UserError(
                f"{columns.table.place(row)}: {name} is {value:g}, which has no log. Mend the row, "
                "or leave out --log."
            )
    return criterion, [None if value is None else math.log(value) for value in values]


def _without_row_labels(
    columns: Columns, candidates: list[int], forced: set[int], notices: list[str]
) -> list[int]:
    """Names and row numbers would let a tree pick out each row, which is never what is meant."""

    def labels_rows(j: int) -> bool:
        cells = [cell.strip() for cell in columns.table.columns[j]]
        if j in forced or len(set(cells)) < len(cells):
            return False
        if folded(columns.table.names[j]) in ROW_LABELS:
            return True
        return len(cells) >= FEWEST_NAMES and not columns.is_numeric(j)

    chosen = [j for j in candidates if not labels_rows(j)] or candidates
    for j in sorted(set(candidates) - set(chosen)):
        notices.append(
            f"Left out {columns.table.names[j]}, which only labels the rows. "
            "To use it, name it in --predictors."
        )
    return chosen


def _matrix(columns: Columns, chosen: list[int], is_label: list[bool]) -> NDArray[Any]:
    matrix = np.empty((len(columns.table.lines), len(chosen)), object if any(is_label) else float)
    for index, (j, labelled) in enumerate(zip(chosen, is_label, strict=True)):
        matrix[:, index] = columns.labels(j) if labelled else columns.numbers(j)
    return matrix


def _folds(columns: Columns, j: int, kept: list[int]) -> list[str]:
    labels = columns.labels(j)
    for row in kept:
        if labels[row] is None:
            raise UserError(f"{columns.table.place(row)}: this row has no fold. Give it one.")
    return [str(labels[row]) for row in kept]
