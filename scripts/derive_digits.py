"""Derive digits.npz from scikit-learn."""

import numpy as np
from bundle import FILES
from sklearn.datasets import load_digits

pixels = np.ascontiguousarray(load_digits().data.T, dtype=np.uint8)
np.savez_compressed(FILES / "digits.npz", pixels=pixels)
