"""Choosing K."""

import numpy as np

from samefit.exercises.cases import FACTORS, MODELS
from samefit.exercises.exercise import Array, exercise


@exercise(
    "Perplexity",
    "Papers often report the **perplexity**, $e^{-\\text{score}}$: the model is as unsure of the "
    "next word as if it were choosing evenly among that many. Compute it for held-out counts `F`.",
    hints=[
        "The $M \\times N$ table of $p(w \\mid d)$ is a matrix product.",
        "Average over tokens, not over cells.",
    ],
    cases=[(F, p_w_z, H / H.sum(axis=1, keepdims=True)) for F, p_w_z, _, H in MODELS],
    mistakes=[
        ("F.sum()", "F.size", "You averaged over the cells. Divide by the number of tokens."),
        ("-score", "score", "The sign is reversed: a perplexity is at least 1."),
        ("np.exp(-score)", "score", "That is the score. The perplexity is exp(−score)."),
        ("p_z_d.T", "p_z_d", "A transpose is missing: p(z|d) has a row for each document."),
    ],
)
def perplexity(F: Array, p_w_z: Array, p_z_d: Array) -> float:
    """Return the perplexity. p_w_z is M × K, and p_z_d is N × K."""
    score = np.sum(F * np.log(p_w_z @ p_z_d.T)) / F.sum()
    return np.exp(-score)


@exercise(
    "Imaginary tokens",
    "Column $k$ of `counts` holds the tokens of each word that topic $k$ has claimed. Return the "
    "MAP estimate of $p(w \\mid z)$ with smoothing α.",
    hints=["Add first, and normalise afterwards.", "Each column gains $M\\alpha$ tokens in all."],
    cases=[(F, 0.5) for F, _, _ in FACTORS],
    mistakes=[
        (
            "padded.sum(axis=0)",
            "counts.sum(axis=0)",
            "Your columns sum to more than 1. The total must include the imaginary tokens.",
        ),
        (
            "padded.sum(axis=0)",
            "(counts.sum(axis=0) + alpha)",
            "The total gains α for each of the M words, not just once.",
        ),
        (
            "padded.sum(axis=0)",
            "padded.sum(axis=1, keepdims=True)",
            "You normalised along the wrong axis. Each topic's words must sum to 1.",
        ),
    ],
)
def smoothed_topics(counts: Array, alpha: float) -> Array:
    """Return an M × K table."""
    padded = counts + alpha
    return padded / padded.sum(axis=0)


@exercise(
    "A result that will not replicate",
    "For each of several $K$ we have a validation score and a test score, where higher is better. "
    "The figure that this reports is always a little better than other people can repeat. Mend it.",
    hints=["Each score is the truth plus some luck.", "Which set has had a say in the choice?"],
    cases=[
        ([2, 4, 8], np.array([-5.9, -5.6, -5.7]), np.array([-5.8, -5.7, -5.5])),
        ([1, 3, 9, 27], np.array([-7, -6.5, -6.2, -6.4]), np.array([-7.1, -6.1, -6.3, -6.6])),
    ],
    faulty=True,
    mistakes=[
        (
            "validation.argmax",
            "test.argmax",
            "K is chosen on the test set, so its luck is chosen too. Choose on the validation set.",
        ),
        (
            "test[best]",
            "validation[best]",
            "You report the score that made the choice, and it has "
            "the same lucky bias. Report the test score of the chosen K.",
        ),
        ("argmax", "argmin", "These are log probabilities, so higher is better."),
        (
            "test[best]",
            "test.max()",
            "K is right, but you report the best test score of any K. Report "
            "that of the chosen one.",
        ),
    ],
)
def choose_and_report(Ks: list, validation: Array, test: Array) -> tuple:
    """Return the chosen K, and an honest estimate of its score."""
    best = validation.argmax()
    return Ks[best], test[best]
