"""What the labs on real topics share."""

from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes

from samefit.data import Corpus
from samefit.display import Words, colours
from samefit.factorization import PLSA


def in_label_order(fit: PLSA, places: np.ndarray) -> PLSA:
    """Number the topics by where their documents lie, so that colours stay put as K changes."""
    order = np.argsort(places @ fit.p_d_z)
    return replace(fit, p_w_z=fit.p_w_z[:, order], p_z=fit.p_z[order], p_d_z=fit.p_d_z[:, order])


def top_words(fit: PLSA, corpus: Corpus, n: int = 7) -> dict[str, Words]:
    """A line of the readout for each topic, in its colour."""
    lists = fit.top_words(corpus.words, n)
    return {f"topic {k + 1}": Words(words, colours.TOPICS[k]) for k, words in enumerate(lists)}


def in_shares(mix: np.ndarray) -> str:
    """A document's mix in words, largest first, with the shares under 5% added together."""
    order = np.argsort(-mix.round(6), kind="stable")
    named = max(1, int((mix >= 0.05).sum()))
    parts = [f"{mix[k]:.0%} topic {k + 1}" for k in order[:named]]
    if (rest := mix[order[named:]].sum()) > 0.005:
        parts.append(f"{rest:.0%} the rest")
    return ", ".join(parts)


def stacked(p_z_d: np.ndarray, rows: int = 100) -> np.ndarray:
    """An image of topic numbers, with a stacked bar for each document's row of p(z|d)."""
    N, K = p_z_d.shape
    heights = np.diff((rows * p_z_d.cumsum(axis=1)).round().astype(int), prepend=0)
    return np.tile(np.arange(K), N).repeat(heights.ravel()).reshape(N, rows).T[::-1]


def mark_labels(ax: Axes, labels: np.ndarray) -> None:
    """Name the blocks of an axis of documents that are sorted by label."""
    names, counts = np.unique(labels, return_counts=True)
    ends = np.cumsum(counts)
    ax.set(xlim=(0, len(labels)))
    ax.set_xticks(ends - counts / 2, names)
    ax.set_xticks([0, *ends], minor=True)
    ax.tick_params("x", length=0, pad=7)
    ax.tick_params("x", which="minor", length=6, width=1.5)
