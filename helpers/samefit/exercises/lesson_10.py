"""The equivalence."""

import numpy as np

from samefit.exercises.cases import FACTORS, MODELS
from samefit.exercises.exercise import Array, exercise


def _factors_fit(pair: tuple, p_w_z: Array, p_z: Array, p_d_z: Array, tokens: float) -> bool:
    C, H = map(np.asarray, pair)
    if (C.shape, H.shape) != (p_w_z.shape, p_d_z.shape) or min(C.min(), H.min()) < 0:
        return False
    return np.allclose(C @ H.T, tokens * p_w_z * p_z @ p_d_z.T)


@exercise(
    "Factors to probabilities",
    "Turn any positive factors, of any mass, into the three tables of a pLSA model.",
    hints=[
        "Divide each factor by its own column sums.",
        "The products of those sums add up to $m$, not to 1.",
    ],
    cases=[(C, H) for _, C, H in FACTORS],
    mistakes=[
        (
            "s / s.sum()",
            "s",
            "Your p(z) sums to the mass m. That is 1 only at a solution for a "
            "table that sums to 1, so divide by it.",
        ),
        ("H / D_H", "C / D_H", "p(d|z) is made from H, not from C."),
        (
            "C / D_C",
            "C / C.sum(axis=1, keepdims=True)",
            "You normalised C along the wrong axis. Each column, a topic, must sum to 1.",
        ),
        ("D_C * D_H", "D_H", "A topic's weight is the product of both its column sums."),
        (
            "H / D_H",
            "H / H.sum(axis=1, keepdims=True)",
            "You normalised H over the topics. p(d|z) sums to 1 over the documents.",
        ),
    ],
)
def to_probabilities(C: Array, H: Array) -> tuple:
    """Return p(w|z), which is M × K; p(z), a vector; and p(d|z), which is N × K."""
    D_C, D_H = C.sum(axis=0), H.sum(axis=0)
    s = D_C * D_H
    return C / D_C, s / s.sum(), H / D_H


@exercise(
    "Probabilities to factors",
    "Return any non-negative $C$ and $H$, with $K$ columns each, whose product is the table of "
    "counts that the model expects in a corpus of this many `tokens`. There are "
    "many right answers.",
    hints=[
        "The expected counts are `tokens` times $\\tilde C S \\tilde H^\\top$.",
        "$S$ can go into either factor.",
    ],
    cases=[(*model[1:], model[0].sum()) for model in MODELS],
    accepts=_factors_fit,
    mistakes=[
        ("tokens * ", "", "Your product is the table of probabilities. Scale it to the counts."),
        (" * p_z", "", "p(z) is missing, so every topic has the same weight."),
        ("p_w_z,", "p_w_z * p_z,", "You put p(z) into both factors, so it counts twice."),
    ],
)
def to_factors(p_w_z: Array, p_z: Array, p_d_z: Array, tokens: float) -> tuple:
    """Return C and H."""
    return p_w_z, tokens * p_d_z * p_z


@exercise(
    "A free lunch",
    "`F` sums to 1. How far can the KL loss be lowered just by multiplying `H` by the best "
    "possible number? Answer without evaluating the loss.",
    hints=["Such a change leaves $P$ alone.", "Which term of the boxed identity is left?"],
    cases=[(F / F.sum(), C / 10, H / 2) for F, C, H in FACTORS],
    mistakes=[
        ("m - 1 - np.log(m)", "1 / m", "That is the number to multiply by. We want the fall in J."),
        ("m - 1 - np.log(m)", "m - 1", "The mass also enters through the logarithm, as −log m."),
        (
            "m - 1 - np.log(m)",
            "m - np.log(m)",
            "At m = 1 there is nothing to gain, but you give 1.",
        ),
        (
            "m - 1 - np.log(m)",
            "1 - m + np.log(m)",
            "That is the change in J. The fall is the same with a plus sign.",
        ),
    ],
)
def gain_from_rescaling(F: Array, C: Array, H: Array) -> float:
    """Return the fall in J."""
    m = C.sum(axis=0) @ H.sum(axis=0)
    return m - 1 - np.log(m)


@exercise(
    "Nearly EM",
    "This lowers the loss, and conserves the mass, and its author believes that it is EM. But it "
    "drifts away from `em` at the first step. Make it EM, with the columns of $C$ summing to 1.",
    hints=[
        "How many sets of responsibilities does one step of EM use?",
        "Which $C$ does the line for $B$ see?",
    ],
    cases=FACTORS,
    faulty=True,
    mistakes=[
        (
            "    B = H * (R.T @ C)\n    C = A / A.sum(axis=0)",
            "    C = A / A.sum(axis=0)\n    R = F / (C @ H.T)\n    B = H * (R.T @ C)",
            "B is computed from the new C and a new R, so this alternates. EM "
            "takes A and B from the "
            "same responsibilities.",
        ),
        (
            "    B = H * (R.T @ C)\n    C = A / A.sum(axis=0)",
            "    C = A / A.sum(axis=0)\n    B = H * (R.T @ C)",
            "Now a stale ratio meets the new C, which is neither algorithm. B "
            "needs the old C as well.",
        ),
    ],
)
def em_as_nmf(F: Array, C: Array, H: Array) -> tuple:
    """Return the new C and H after one step."""
    R = F / (C @ H.T)
    A = C * (R @ H)
    B = H * (R.T @ C)
    C = A / A.sum(axis=0)
    return C, B
