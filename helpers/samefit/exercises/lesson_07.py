"""NMF."""

import numpy as np

from samefit.exercises.cases import FACTORS
from samefit.exercises.exercise import Array, exercise


@exercise(
    "Fill the bag",
    "Build $F$ from documents that are already in lower case, with no punctuation. Ignore words "
    "outside the vocabulary.",
    hints=[
        "`document.split()` is a list of tokens.",
        "A row for each word, a column for each document.",
    ],
    cases=[
        (["moon moon orbit", "bread"], ["bread", "moon", "orbit"]),
        (["the moonlit moon", "bake bread bake", "a baker"], ["bake", "bread", "moon"]),
        (["a b b", "c", "", "c a c"], ["c", "b"]),
    ],
    mistakes=[
        (
            "for word in words])",
            "for word in words]).T",
            "Your matrix is transposed. In this course a document is a column.",
        ),
        (
            "text.split().count",
            "text.count",
            "You counted letters in a row, so “moonlit” holds a "
            "“moon”. Split each document into tokens first.",
        ),
        (
            "text.split().count(word)",
            "word in text.split()",
            "You recorded whether a word occurs, and not how often.",
        ),
    ],
)
def bag_of_words(documents: list, words: list) -> Array:
    """Return the M × N counts."""
    return np.array([[text.split().count(word) for text in documents] for word in words])


@exercise(
    "What is this document about?",
    "The model gives each document a total count, the sum of its column of $CH^\\top$. Return the "
    "share of that total that comes from each topic.",
    hints=[
        "Topic $k$ gives document $j$ the counts $C_{ik} H_{jk}$. Add those over the words.",
        "Each *row* of the answer sums to 1.",
    ],
    cases=[(C, H) for _, C, H in FACTORS],
    mistakes=[
        (
            "H * C.sum(axis=0)",
            "H",
            "H alone is not enough. A topic whose column of C is larger "
            "gives more counts for the same weight.",
        ),
        (
            "axis=1, keepdims=True",
            "axis=0",
            "You normalised along the wrong axis: over the "
            "documents. Each document's shares should sum to 1.",
        ),
    ],
)
def topic_shares(C: Array, H: Array) -> Array:
    """Return an N × K matrix."""
    counts = H * C.sum(axis=0)
    return counts / counts.sum(axis=1, keepdims=True)


@exercise(
    "Topics that we already know",
    "Suppose that $C$ is given and must not change. Apply `steps` multiplicative updates for the "
    "Euclidean loss to $H$ alone.",
    hints=[
        "$H$ is $N \\times K$, and so are the top and the bottom of its ratio.",
        "The data go on top.",
    ],
    cases=[(*factors, steps) for factors, steps in zip(FACTORS, (1, 2, 3), strict=True)],
    mistakes=[
        ("F.T @ C", "F @ C", "A transpose is missing. For H the documents must be rows: Fᵀ C."),
        (
            "(F.T @ C) / (H @ C.T @ C)",
            "(H @ C.T @ C) / (F.T @ C)",
            "The ratio is upside down. An entry should grow when the data exceed the model.",
        ),
        ("range(steps)", "range(1)", "You applied only one update."),
    ],
)
def fit_weights(F: Array, C: Array, H: Array, steps: int) -> Array:
    """Return the new H."""
    for _ in range(steps):
        H = H * (F.T @ C) / (H @ C.T @ C)
    return H


@exercise(
    "Topics that make no sense",
    "The loss is low, yet the words that this lists for each topic have nothing "
    "in common. Mend it.",
    hints=[
        "Look up the weights of the words that it chooses.",
        "Which way does `np.argsort` sort?",
    ],
    cases=[
        (C + np.arange(len(C))[:, None] / 9, list("abcdefg")[: len(C)], 2) for _, C, _ in FACTORS
    ],
    faulty=True,
    mistakes=[
        (
            "-topic",
            "topic",
            "np.argsort puts the smallest first, so these are the words that each "
            "topic uses least.",
        ),
        (
            "np.argsort(-topic)[:n]",
            "np.argsort(topic)[-n:]",
            "The right words, but in reverse: the heaviest should come first.",
        ),
        (
            "np.argsort(-topic)[:n]",
            "np.argsort(topic)[:n][::-1]",
            "Those are still the lightest words. Reverse the order first, and then take n.",
        ),
    ],
)
def leading_words(C: Array, words: list, n: int) -> list:
    """For each topic, list its n heaviest words, heaviest first."""
    return [[words[i] for i in np.argsort(-topic)[:n]] for topic in C.T]
