"""The engine beside scikit-learn.

    python benchmarks/engine.py [--hitters Hitters.csv] [--json]

Without ISLP's Hitters.csv, the first case uses random data of the same shape.
"""

import argparse
import csv
import json
import math
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from tables import friedman

from studytool.trees import cross_validate, grow, pruning_path, random_folds

PEAK_MEMORY = """
import re, tables
from studytool.trees import grow, pruning_path
pruning_path(grow(*tables.friedman(100_000)))
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def fastest(work: Callable[[], object], runs: int = 5) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def hitters(path: Path | None) -> tuple[np.ndarray, np.ndarray]:
    if path is None:
        X, y = friedman(263, predictors=19)
        return np.round(X * 300), np.log(y + 5)
    with path.open(newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["Salary"]]
    y = np.array([math.log(float(row.pop("Salary"))) for row in rows])
    two_levels = {"A": 0, "N": 1, "E": 0, "W": 1}
    return np.array([[two_levels.get(v, v) for v in row.values()] for row in rows], float), y


def validation(path: Path | None) -> tuple[float, float]:
    X, y = hitters(path)
    folds = random_folds(len(y), 10)

    def as_in_the_lab() -> None:
        model = DecisionTreeRegressor()
        grid = {"ccp_alpha": np.abs(model.cost_complexity_pruning_path(X, y).ccp_alphas)}
        scoring = "neg_mean_squared_error"
        GridSearchCV(model, grid, cv=PredefinedSplit(folds), scoring=scoring).fit(X, y)

    ours = fastest(lambda: cross_validate(pruning_path(grow(X, y)), folds).tree())
    return ours, fastest(as_in_the_lab, runs=2)


def fit_and_path(n: int, criterion: str = "rss", peer: bool = True) -> tuple[float, float]:
    X, y = friedman(n)
    model = DecisionTreeRegressor()
    if criterion != "rss":
        y, model = np.digitize(y, [12, 17]), DecisionTreeClassifier(criterion=criterion)
    ours = fastest(lambda: pruning_path(grow(X, y, criterion=criterion)), runs=3)
    # This one call both fits the tree and finds its path.
    return ours, fastest(lambda: model.cost_complexity_pruning_path(X, y), runs=3) if peer else 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hitters", type=Path)
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    results = {"10-fold CV over the path": validation(arguments.hitters)}
    for criterion in ("rss", "gini", "entropy"):
        results[f"10,000 x 10, {criterion}"] = fit_and_path(10_000, criterion)
    results["100,000 rows against our 10,000"] = (
        fit_and_path(100_000, peer=False)[0],
        results["10,000 x 10, rss"][0],
    )
    command = [sys.executable, "-c", PEAK_MEMORY]
    megabytes = int(subprocess.check_output(command, cwd=Path(__file__).parent)) / 1000
    if arguments.json:
        ratios = {name: ours / peer for name, (ours, peer) in results.items()}
        print(json.dumps(ratios | {"peak MB": megabytes}))
        return
    for name, (ours, peer) in results.items():
        print(f"{name:34}{ours:7.3f} s   peer {peer:6.3f} s   {ours / peer:.2f}x the time")
    print(f"Peak memory at 100,000 rows: {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
