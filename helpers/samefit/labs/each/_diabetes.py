"""The diabetes study, ready for a penalty."""

import numpy as np

from samefit import data


def standardised() -> tuple[np.ndarray, np.ndarray, list[str]]:
    """X with columns of mean 0 and variance 1, y, and the features' names without units."""
    table = data.diabetes()
    X = (table.X - table.X.mean(axis=0)) / table.X.std(axis=0)
    return X, table.y, [feature.partition(" (")[0] for feature in table.features]


def sixty_patients() -> tuple[np.ndarray, np.ndarray]:
    """Lesson 05's training set, centred, and scaled by patients who take no other part."""
    table = data.diabetes()
    train, _, reference = np.split(np.random.default_rng(0).permutation(len(table.y)), [60, 360])
    X, y = table.X[train] / table.X[reference].std(axis=0), table.y[train]
    return X - X.mean(axis=0), y - y.mean()
