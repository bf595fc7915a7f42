"""The default calls on many matrices that played no part in choosing the defaults.

A fit ends at a local optimum, so a loss above the peer's can be mere luck. As a control, the peer
also fits Fᵀ, which is the same problem, and is compared with itself in the same way.
"""

import warnings
from statistics import geometric_mean

import numpy as np
from matplotlib import cbook, image
from scipy import sparse
from sklearn.datasets import load_diabetes
from sklearn.decomposition import NMF
from sklearn.feature_extraction.text import TfidfTransformer

from benchmarks import corpora
from benchmarks.factorization import SOLVERS, default_calls
from benchmarks.measure import table
from samefit.factorization import divergence

KS, HIGHER = (3, 5, 8, 12), 1.002
PACKAGES = "pandas", "scipy", "hypothesis", "_pytest", "fontTools", "prompt_toolkit", "sqlalchemy"


def texts():
    counts = [corpora.docstrings(package) for package in PACKAGES]
    weights = [TfidfTransformer().fit_transform(F.T).T for F in counts[::2]]
    return [sparse.csr_array(F) for F in counts + weights]


def spectrograms():
    return [corpora.tune(seed) for seed in range(12)]


def small_tables():
    shapes = np.random.default_rng(0).integers((13, 13, 2), (80, 80, 8), (10, 3))
    return [corpora.counts(*shape, seed) for seed, shape in enumerate(shapes, 10)]


def other_dense():
    portrait = image.imread(cbook.get_sample_data("grace_hopper.jpg")).mean(axis=2)
    elevation = cbook.get_sample_data("jacksboro_fault_dem.npz")["elevation"]
    shapes = (200, 700, 6), (400, 300, 12), (900, 600, 18)
    tables = [corpora.counts(*shape, seed) for seed, shape in enumerate(shapes, 10)]
    return [portrait, elevation, load_diabetes(scaled=False).data, *tables]


KINDS = {
    "Texts": texts,
    "Spectrograms": spectrograms,
    "Small tables": small_tables,
    "Other dense matrices": other_dense,
}


def compare(F, K, loss):
    """Return how many times faster we are, our loss ÷ theirs, and theirs on Fᵀ ÷ theirs."""
    theirs, ours, target, history = default_calls(F, K, loss, budget=0.2)
    peer = NMF(K, random_state=0, **SOLVERS[loss])
    transposed = F.T.tocsr() if sparse.issparse(F) else F.T  # Its KL fit of a CSC matrix is poor.
    with warnings.catch_warnings(action="ignore"):  # that it stopped at max_iter
        H = peer.fit_transform(transposed)
    return theirs / ours, history[-1] / target, divergence(F, peer.components_.T, H, loss) / target


def row(kind, matrices, loss):
    cases = [(F.astype(float), K) for F in matrices for K in KS if min(F.shape) > K]
    speed, ours, control = np.transpose([compare(F, K, loss) for F, K in cases])
    slower = ours[speed < 1]
    where_slower = (
        f"{len(slower)}, at {slower.min():.2f} to {slower.max():.2f}" if slower.size else 0
    )
    cells = [kind, loss, len(cases), geometric_mean(speed), speed.min(), where_slower]
    for losses in ours, control:
        cells += [f"{geometric_mean(losses):.3f}", (losses > HIGHER).sum(), f"{losses.max():.3f}"]
    return cells


def run():
    header = ["Matrices", "Loss", "Cases", "Times faster", "Least", "Slower, and our loss there"]
    for who in "Our loss", "Their loss on Fᵀ":
        header += [f"{who} ÷ theirs", f"Over {HIGHER}", "Most"]
    kinds = {kind: make() for kind, make in KINDS.items()}
    rows = (row(kind, matrices, loss) for loss in SOLVERS for kind, matrices in kinds.items())
    table("The default calls, on matrices that they were not tuned to", header, rows)
