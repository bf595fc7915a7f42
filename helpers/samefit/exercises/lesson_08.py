"""The KL loss and its updates."""

import numpy as np

from samefit.exercises.cases import FACTORS
from samefit.exercises.exercise import Array, exercise


@exercise(
    "The loss, zeros and all",
    "Return the generalised KL divergence of a positive table `model` from the counts `F`, some "
    "of which are zero. Use NumPy alone.",
    hints=[
        "`F[F > 0]` picks out the cells that need a logarithm.",
        "A cell with no counts still costs something.",
    ],
    cases=[(F, C @ H.T) for F, C, H in FACTORS],
    mistakes=[
        (
            "F > 0",
            "F >= 0",
            "You get NaN, because NumPy makes 0 × log 0 into NaN. Leave those "
            "cells out of the logarithm.",
        ),
        (
            " - F.sum() + model.sum()",
            "",
            "That is the ordinary KL divergence. Without −F + model, "
            "an enormous model would have the lowest loss.",
        ),
        (
            "model.sum()",
            "model[seen].sum()",
            "You skipped the empty cells altogether. Each still "
            "costs what the model expected there.",
        ),
    ],
)
def kl_loss(F: Array, model: Array) -> float:
    """Return a number that is 0 only if model equals F."""
    seen = F > 0
    return F[seen] @ np.log(F[seen] / model[seen]) - F.sum() + model.sum()


@exercise(
    "Deal out the counts",
    "Share each count among the topics by their responsibilities, and return how many tokens each "
    "topic gets in all: $\\sum_{i,j} F_{ij}\\, q_{ijk}$.",
    hints=[
        "The responsibilities of one cell sum to 1, over the topics.",
        "You can avoid the three-way array: $\\sum_j F_{ij} q_{ijk} = C_{ik} (RH)_{ik}$.",
    ],
    cases=FACTORS,
    mistakes=[
        (
            "axis=2, keepdims",
            "axis=0, keepdims",
            "You normalised along the wrong axis: over the "
            "words. A cell's responsibilities sum to 1 over the topics.",
        ),
        (
            "F[:, :, None] * q",
            "q",
            "You added up the responsibilities alone. Weight each cell by its count.",
        ),
        (
            "F[:, :, None] * q",
            "terms",
            "That is each topic's mass in the model. We want its share of the data.",
        ),
    ],
)
def tokens_claimed(F: Array, C: Array, H: Array) -> Array:
    """Return K numbers, which add up to the sum of F."""
    terms = C[:, None, :] * H[None, :, :]
    q = terms / terms.sum(axis=2, keepdims=True)
    return np.sum(F[:, :, None] * q, axis=(0, 1))


@exercise(
    "The mass that will not settle",
    "This is meant to be one alternating iteration, but afterwards the sum of $CH^\\top$ does not "
    "equal that of $F$. Mend it.",
    hints=["The mass is right after the first half-step.", "Where was the bound for $H$ resting?"],
    cases=FACTORS,
    faulty=True,
    mistakes=[
        (
            "    R = F / (C @ H.T)\n    H =",
            "    H =",
            "The ratio is stale. R was computed from the "
            "old C, so the bound no longer touches. Compute it again between the half-steps.",
        ),
        ("R.T @ C", "R @ C", "A transpose is missing: H needs Rᵀ C."),
        ("C.sum(axis=0)", "C.sum()", "Each topic is divided by the sum of its own column of C."),
        (
            "C = C * (R @ H) / H.sum(axis=0)\n    R = F / (C @ H.T)\n    H = H * "
            "(R.T @ C) / C.sum(axis=0)",
            "C, H = C * (R @ H) / H.sum(axis=0), H * (R.T @ C) / C.sum(axis=0)",
            "Both factors moved at once. The step for H needs the new C and a new R.",
        ),
    ],
)
def one_iteration(F: Array, C: Array, H: Array) -> tuple:
    """Update C and then H, and return both."""
    R = F / (C @ H.T)
    C = C * (R @ H) / H.sum(axis=0)
    R = F / (C @ H.T)
    H = H * (R.T @ C) / C.sum(axis=0)
    return C, H
