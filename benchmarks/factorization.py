"""`nmf` and `plsa` against scikit-learn and enstop, and how they grow with the corpus."""

import warnings
from importlib.util import find_spec
from statistics import geometric_mean

import numpy as np
from scipy import sparse
from sklearn.datasets import load_sample_image
from sklearn.decomposition import non_negative_factorization

import samefit as sf
from benchmarks import corpora
from benchmarks.measure import peak_megabytes, seconds, table
from samefit.factorization import divergence, hold_out, nmf_steps, random_start, score

ITERATIONS = 200
PATIENCE = 1000  # of our iterations, before the peer's objective counts as never reached
ROUNDING = 1e-9

# The solvers were never tuned on the inputs that have a dagger.
INPUTS = {
    "FOLDOC": lambda: sf.data.foldoc().F,
    "SOTU passages": lambda: sf.data.sotu(passages=True).F,
    "SOTU speeches †": lambda: sf.data.sotu().F,
    "text, small": lambda: corpora.text(1000, 500, 10, length=40),
    "text, medium †": lambda: corpora.text(4000, 1500, 30, length=50, seed=1),
    "text, large †": lambda: corpora.text(10_000, 10_000, 20),
    "digits": sf.data.digits,
    "melody": lambda: sf.data.melody().F,
    "photograph †": lambda: load_sample_image("china.jpg").mean(axis=2),
    "counts, tiny": lambda: corpora.counts(30, 20, 4),
    "counts": lambda: corpora.counts(500, 400, 10),
    "counts, large †": lambda: corpora.counts(1500, 1000, 25, seed=1),
}
SPARSE_KL = {
    "FOLDOC": (5, 20, 50),
    "SOTU passages": (10,),
    "SOTU speeches †": (5,),
    "text, small": (5, 30),
    "text, medium †": (10, 50),
    "text, large †": (8,),
}
DENSE_KL = {
    "digits": (10, 25),
    "melody": (3,),
    "photograph †": (15,),
    "counts, tiny": (4,),
    "counts": (10,),
    "counts, large †": (20,),
}
EUCLIDEAN = {
    "FOLDOC": (5, 20),
    "SOTU passages": (10,),
    "text, medium †": (30,),
    "digits": (10, 25),
    "photograph †": (15,),
    "counts, tiny": (4,),
    "counts": (10,),
    "counts, large †": (20,),
}


def scikit_learn(F, C, H, loss):
    kl = {"solver": "mu", "beta_loss": "kullback-leibler"} if loss == "kl" else {"solver": "cd"}
    with warnings.catch_warnings(action="ignore"):  # that it stopped at max_iter
        C, Ht, _ = non_negative_factorization(
            F, C.copy(), H.T.copy(), C.shape[1], init="custom", max_iter=ITERATIONS, tol=0, **kl
        )
    return C, Ht.T


def enstop(F, C, H, _):
    from enstop.plsa import plsa_fit

    start = H / H.sum(axis=1, keepdims=True), C.T.copy()
    weights = np.ones(len(H), np.float32)
    p_z_d, p_w_z = plsa_fit(F.T, C.shape[1], weights, start, ITERATIONS, ITERATIONS, tolerance=0)
    return p_w_z.T, p_z_d * F.sum(axis=0)[:, None]


def race(peer, name, F, K, loss):
    """Time the peer's 200 iterations, and as many of ours as it takes to do as well."""
    start, ends = random_start(F, K), []
    [theirs] = seconds(lambda: ends.append(peer(F, *start, loss)), budget=0)
    target = divergence(F, *ends[0], loss)
    label = f"{name}, {F.shape[0]:,} × {F.shape[1]:,}"
    for fit in nmf_steps(F, K, loss, start=start, max_iter=PATIENCE, tol=0):
        if fit.history[-1] <= target * (1 + ROUNDING):
            break
    else:
        above = f"never: {100 * (fit.history[-1] / target - 1):.2g} % above"
        return label, K, theirs, "–", "–", above

    def ours():
        options = {"start": start, "max_iter": len(fit.history), "tol": 0}
        return sf.plsa(F, K, **options) if peer is enstop else sf.nmf(F, K, loss, **options)

    if theirs < 0.5:
        theirs, mine = seconds(lambda: peer(F, *start, loss), ours, budget=0.7)
    else:
        [mine] = seconds(ours, budget=0.3)
    return label, K, theirs, mine, len(fit.history), theirs / mine


def compare(title, peer, cases, loss="kl"):
    rows = table(
        title,
        ["Input", "K", "Peer, s", "samefit, s", "Our iterations", "Times faster"],
        (race(peer, n, INPUTS[n]().astype(float), K, loss) for n in cases for K in cases[n]),
    )
    ratios = [row[-1] for row in rows if isinstance(row[-1], float)]
    print(
        f"\nGeometric mean {geometric_mean(ratios):.1f} ×, minimum {min(ratios):.1f} ×, over the "
        f"{len(ratios)} of {len(rows)} cases in which we reach the peer's objective."
    )


def growth(F, K):
    """Time and memory of 5 iterations, of folding in a hundredth of F, and of one score."""
    split, fits = hold_out(F), []
    new = sparse.csc_array(split.train)[:, : F.shape[1] // 100]
    steps = nmf_steps(F, K, tol=0)
    next(steps)
    [iteration] = seconds(lambda: next(steps), budget=0.5)
    fitting = peak_megabytes(lambda: fits.append(sf.plsa(split.train, K, max_iter=5, tol=0)))
    row = [f"{F.shape[1]:,}", f"{F.nnz:,}", K, 1000 * iteration, fitting]
    for work in lambda: fits[0].fold_in(new), lambda: score(fits[0], split.train):
        row += [1000 * seconds(work, budget=0.2)[0], peak_megabytes(work)]
    return row


def run():
    compare("KL on sparse counts, against scikit-learn", scikit_learn, SPARSE_KL)
    if find_spec("enstop"):
        F = corpora.text(50, 50, 2)
        enstop(F, *random_start(F, 2), "kl")  # Its compilation is not counted.
        compare("pLSA on sparse counts, against enstop", enstop, SPARSE_KL)
    else:
        print("\nenstop is not installed, so its pLSA is left out.")
    compare("KL on dense data, against scikit-learn", scikit_learn, DENSE_KL)
    compare("Euclidean, against coordinate descent", scikit_learn, EUCLIDEAN, "euclidean")
    usual, large = (corpora.text(10_000, N, 20) for N in (10_000, 100_000))
    header = ["Documents", "Non-zeros", "K", "Iteration, ms", "Fit, MB"]
    header += ["`fold_in`, ms", "`fold_in`, MB", "`score`, ms", "`score`, MB"]
    sizes = (usual, 5), (usual, 10), (usual, 20), (usual, 50), (large, 10)
    table("Growth with the corpus and with K", header, (growth(*size) for size in sizes))
