"""`nmf` and `plsa` against scikit-learn and enstop, and how they grow with the corpus."""

import warnings
from importlib.util import find_spec
from statistics import geometric_mean

import numpy as np
from scipy import sparse
from sklearn.datasets import load_sample_image
from sklearn.decomposition import NMF, non_negative_factorization
from sklearn.exceptions import ConvergenceWarning

import samefit as sf
from benchmarks import corpora
from benchmarks.measure import peak_megabytes, seconds, table
from samefit.factorization import divergence, hold_out, nmf_steps, random_start, score

ITERATIONS = 200
PATIENCE = 1000  # of our iterations, before the peer's objective counts as never reached
ROUNDING = 1e-9

# The defaults were chosen with these inputs in view. Those of `survey` played no part.
INPUTS = {
    "FOLDOC": lambda: sf.data.foldoc().F,
    "SOTU passages": lambda: sf.data.sotu(passages=True).F,
    "SOTU speeches": lambda: sf.data.sotu().F,
    "text, small": lambda: corpora.text(1000, 500, 10, length=40),
    "text, medium": lambda: corpora.text(4000, 1500, 30, length=50, seed=1),
    "text, large": lambda: corpora.text(6000, 5000, 20, seed=2),
    "digits": sf.data.digits,
    "melody": lambda: sf.data.melody().F,
    "photograph": lambda: load_sample_image("china.jpg").mean(axis=2),
    "photograph ÷ 255": lambda: INPUTS["photograph"]() / 255,
    "exact product": lambda: corpora.product(600, 500, 8),
    "counts, tiny": lambda: corpora.counts(30, 20, 4),
    "counts": lambda: corpora.counts(500, 400, 10),
    "counts, large": lambda: corpora.counts(1500, 1000, 25, seed=1),
}
DEFAULT_CALLS = {
    "FOLDOC": (4, 12),
    "SOTU passages": (5,),
    "SOTU speeches": (5, 10),
    "text, small": (10,),
    "text, medium": (10, 30),
    "text, large": (8,),
    "digits": (10, 25),
    "melody": (3,),
    "photograph": (5, 15, 30),
    "counts, tiny": (2, 4),
    "counts": (10,),
    "counts, large": (20,),
}
# Cases that show how the two stopping rules differ.
ODD_CALLS = {"photograph ÷ 255": (15, 30), "exact product": (8,), "melody": (6, 8, 10)}
SPARSE_RACES = {"FOLDOC": (5, 20), "text, small": (5,), "text, medium": (10,)}
DENSE_RACES = {"digits": (10,), "photograph": (15,), "counts": (10,)}
SOLVERS = {"kl": {"solver": "mu", "beta_loss": "kullback-leibler"}, "euclidean": {"solver": "cd"}}


def matrices(cases):
    """Yield a label, F and K for each case."""
    for name, Ks in cases.items():
        F = INPUTS[name]().astype(float)
        yield from ((f"{name}, {F.shape[0]:,} × {F.shape[1]:,}", F, K) for K in Ks)


def default_calls(F, K, loss, budget):
    """Time each side's whole call, with its own start and its own rule for stopping.

    Return their time, ours, their loss and our history.
    """
    peer, ends = NMF(K, random_state=0, **SOLVERS[loss]), {}
    rivals = [
        lambda: ends.update(theirs=peer.fit_transform(F)),
        lambda: ends.update(ours=sf.nmf(F, K, loss)),
    ]
    if loss == "kl":
        rivals.append(lambda: sf.plsa(F, K))
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        theirs, *ours = seconds(*rivals, budget=budget)
    target = divergence(F, ends["theirs"], peer.components_.T, loss)
    return theirs, max(ours), target, ends["ours"].history


def by_default(label, F, K, loss):
    theirs, ours, target, history = default_calls(F, K, loss, budget=0.7)
    level = "–"
    if (reached := np.flatnonzero(history <= target)).size:
        [early] = seconds(lambda: sf.nmf(F, K, loss, max_iter=reached[0] + 1, tol=0), budget=0.2)
        level = theirs / early
    losses = f"{history[-1] / target:.4f}"
    return label, K, 1000 * theirs, 1000 * ours, level, theirs / ours, losses


def compare_defaults(title, cases, loss):
    header = "Input", "K", "scikit-learn, ms", "samefit, ms", "Times sooner at their loss"
    header += "Times faster", "Our loss ÷ theirs"
    rows = table(title, header, (by_default(*case, loss) for case in cases))
    losses = sorted(float(row[-1]) for row in rows)
    print(f"\n{summary([row[-2] for row in rows])}. Loss from {losses[0]} to {losses[-1]}.")


def summary(ratios):
    return f"Geometric mean {geometric_mean(ratios):.1f} ×, minimum {min(ratios):.1f} ×"


def scikit_learn(F, C, H, loss):
    options = {"init": "custom", "max_iter": ITERATIONS, "tol": 0, **SOLVERS[loss]}
    with warnings.catch_warnings(action="ignore"):  # that it stopped at max_iter
        C, Ht, _ = non_negative_factorization(F, C.copy(), H.T.copy(), C.shape[1], **options)
    return C, Ht.T


def enstop(F, C, H, _):
    from enstop.plsa import plsa_fit

    start = H / H.sum(axis=1, keepdims=True), C.T.copy()
    weights = np.ones(len(H), np.float32)
    p_z_d, p_w_z = plsa_fit(F.T, C.shape[1], weights, start, ITERATIONS, ITERATIONS, tolerance=0)
    return p_w_z.T, p_z_d * F.sum(axis=0)[:, None]


def race(peer, label, F, K, loss):
    """Time the peer's 200 iterations, and as many of ours as it takes to do as well."""
    start, ends = random_start(F, K), []
    [theirs] = seconds(lambda: ends.append(peer(F, *start, loss)), budget=0)
    target = divergence(F, *ends[0], loss)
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
        (race(peer, *case, loss) for case in matrices(cases)),
    )
    ratios = [row[-1] for row in rows if isinstance(row[-1], float)]
    reached = f"{len(ratios)} of {len(rows)} cases"
    print(f"\n{summary(ratios)}, over the {reached} in which we reach the peer's objective.")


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
    title = "The default KL call: the slower of `nmf` and `plsa`"
    compare_defaults(title, matrices(DEFAULT_CALLS), "kl")
    compare_defaults("The default Euclidean call", matrices(DEFAULT_CALLS), "euclidean")
    for loss in SOLVERS:
        compare_defaults(f"Where the two stopping rules part: {loss}", matrices(ODD_CALLS), loss)
    compare("From the same start: KL on sparse counts", scikit_learn, SPARSE_RACES)
    compare("From the same start: KL on dense data", scikit_learn, DENSE_RACES)
    compare("From the same start: Euclidean", scikit_learn, SPARSE_RACES | DENSE_RACES, "euclidean")
    if find_spec("enstop"):
        F = corpora.text(50, 50, 2)
        enstop(F, *random_start(F, 2), "kl")  # Its compilation is not counted.
        compare("From the same start: pLSA, against enstop", enstop, SPARSE_RACES)
    usual, large = (corpora.text(10_000, N, 20) for N in (10_000, 100_000))
    header = ["Documents", "Non-zeros", "K", "Iteration, ms", "Fit, MB"]
    header += ["`fold_in`, ms", "`fold_in`, MB", "`score`, ms", "`score`, MB"]
    sizes = (usual, 10), (usual, 50), (large, 10)
    table("Growth with the corpus and with K", header, (growth(*size) for size in sizes))
