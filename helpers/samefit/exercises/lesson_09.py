"""pLSA."""

import numpy as np

from samefit.exercises.cases import MODELS
from samefit.exercises.exercise import Array, exercise


@exercise(
    "Who wrote this token?",
    "A token of word `i` is found in document `j`. Return the probability that "
    "each topic wrote it.",
    hints=["Find $p(w_i, d_j, z_k)$ for each $k$.", "Divide by their sum, which is $P(w_i, d_j)$."],
    cases=[(*model[1:], 2, 1) for model in MODELS],
    mistakes=[
        (
            " * p_z ",
            " ",
            "You left out p(z). A common topic is the likelier author, other things being equal.",
        ),
        (
            " * p_d_z[j]",
            "",
            "You left out the document, which is what tells the senses of a word apart.",
        ),
        (
            " / joint.sum()",
            "",
            "Those are joint probabilities. Divide by their sum, since we know "
            "that this token occurred.",
        ),
    ],
)
def authors(p_w_z: Array, p_z: Array, p_d_z: Array, i: int, j: int) -> Array:
    """Return K probabilities."""
    joint = p_w_z[i] * p_z * p_d_z[j]
    return joint / joint.sum()


@exercise(
    "From one story to the other",
    "Given the symmetric form's $p(z)$ and $p(d \\mid z)$, return the first form's $p(d)$ and "
    "$p(z \\mid d)$.",
    hints=["Both forms share the table $p(d, z)$.", "Sum it over the topics for $p(d)$."],
    cases=[(np.array([0.25, 0.75]), MODELS[0][3]), *(model[2:] for model in MODELS[1:])],
    mistakes=[
        (
            "joint / p_d[:, None]",
            "joint / joint.sum(axis=0)",
            "You normalised along the wrong "
            "axis, which gives p(d|z) back. Each row of p(z|d) sums to 1.",
        ),
        (
            "joint / p_d[:, None]",
            "joint / p_d",
            "NumPy lined p(d) up with the columns. Make it a column itself: p_d[:, None].",
        ),
        (
            "joint / p_d[:, None]",
            "p_d_z / p_d_z.sum(axis=1, keepdims=True)",
            "Bayes' rule needs the prior p(z). You have treated all topics as equally common.",
        ),
        ("joint / p_d[:, None]", "joint", "That is p(d, z). Divide each row by p(d)."),
    ],
)
def first_form(p_z: Array, p_d_z: Array) -> tuple:
    """Return p(d), of length N, and p(z|d), which is N × K."""
    joint = p_d_z * p_z
    p_d = joint.sum(axis=1)
    return p_d, joint / p_d[:, None]


@exercise(
    "A likelihood that falls",
    "With this M step, EM's likelihood sometimes goes down, which we proved "
    "cannot happen. Mend it.",
    hints=[
        "Which sums of the result should be 1? Are they?",
        "It returns a fine table of something else.",
    ],
    cases=[(F, (q := C[:, None] * z * H) / q.sum(axis=2, keepdims=True)) for F, C, z, H in MODELS],
    faulty=True,
    mistakes=[
        (
            "counts.sum(axis=0)",
            "counts.sum(axis=1, keepdims=True)",
            "You normalised along the wrong "
            "axis, which gives p(z|w). Each topic's words must sum to 1.",
        ),
        ("F[:, :, None] * q", "q", "Each responsibility must be weighted by its cell's count."),
        (
            "counts.sum(axis=0)",
            "counts.sum()",
            "Your whole table sums to 1, so it is p(w, z). Each column must sum to 1.",
        ),
    ],
)
def new_topics(F: Array, q: Array) -> Array:
    """Return the M × K table p(w|z), from the M × N × K responsibilities q."""
    counts = np.sum(F[:, :, None] * q, axis=1)
    return counts / counts.sum(axis=0)
