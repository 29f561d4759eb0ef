"""The 150 cases answered by rpart and scikit-learn."""

import json
from pathlib import Path

import pytest

CASES = [
    case
    for path in sorted(Path(__file__).with_name("data").glob("*.json"))
    for case in json.loads(path.read_text())
]
every_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])


def assert_holds(actual, expected, where="result"):
    """Everything in `expected` is in `actual`, numbers to 1e-9."""
    if isinstance(expected, dict):
        assert ("left" in actual) == ("left" in expected), where
        for key, value in expected.items():
            assert_holds(actual[key], value, f"{where}.{key}")
    elif isinstance(expected, list):
        assert len(actual) == len(expected), where
        for index, value in enumerate(expected):
            assert_holds(actual[index], value, f"{where}[{index}]")
    elif isinstance(expected, int | float):
        assert float(actual) == pytest.approx(expected, rel=1e-9, abs=1e-9), where
    else:
        assert actual == expected, where
