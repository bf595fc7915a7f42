"""Simulated data with two features whose correlation can be set exactly."""

import numpy as np

N = 20
TRUTH = np.array([1.0, 1.0])


def features(correlation: float) -> np.ndarray:
    """An N × 2 matrix whose columns have mean 0, variance 1 and just this correlation."""
    raw = np.random.default_rng(3).normal(size=(N, 2))
    Q, R = np.linalg.qr(raw - raw.mean(axis=0))
    mixing = [[1, correlation], [0, np.sqrt(1 - correlation**2)]]
    return np.sqrt(N) * (Q * np.sign(np.diag(R))) @ mixing
