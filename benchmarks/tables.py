"""Random data for the engine's benchmarks."""

import numpy as np


def friedman(n: int, predictors: int = 10) -> tuple[np.ndarray, np.ndarray]:
    """Friedman's first test function: five predictors matter, and the noise has sd 1."""
    rng = np.random.default_rng(n)
    X = rng.random((n, predictors))
    a, b, c, d, e = X.T[:5]
    return X, 10 * np.sin(np.pi * a * b) + 20 * (c - 0.5) ** 2 + 10 * d + 5 * e + rng.normal(size=n)
