"""Judging a topic model on tokens that it has not seen, and choosing K."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from samefit.progress import each

from . import checks
from .arrays import Array
from .fitting import plsa
from .results import PLSA
from .storage import Sparse


@dataclass(frozen=True, eq=False)
class Split:
    """The result of `hold_out`.

    Attributes
    ----------
    train, test : sparse arrays, with a row for each word in `words`
    words : array of int
        The rows of F that make up the vocabulary, which is chosen from `train` alone.
    unknown : int
        Held-out tokens of other words. No model could score them, so they are not in `test`.
    """

    train: sparse.csr_array
    test: sparse.csr_array
    words: np.ndarray
    unknown: int


def hold_out(
    F: Any,
    fraction: float = 0.2,
    seed: int = 0,
    min_documents: int = 1,
    *,
    max_share: float = 1.0,
    whole_words: bool = False,
) -> Split:
    """Hide each token of the whole-number counts F, M × N, with this probability.

    The vocabulary is then the words that are still in view in at least `min_documents`, and in
    at most `max_share` of the documents.

    With `whole_words`, all the tokens of a word in one document are hidden or shown together.
    Writers repeat their words, and a model with many topics can score well merely by remembering
    which words each document has used. This way it has to predict the ones that it has not.
    """
    F = sparse.csr_array(checks.counts(F))
    if (F.data != F.data.round()).any():
        raise ValueError("F has fractions, so it has no tokens to hold out: give raw counts.")
    if not 0 < checks.amount(fraction, "fraction") < 1:
        raise ValueError(f"fraction is {fraction}: give a number between 0 and 1.")
    if not 0 < checks.amount(max_share, "max_share") <= 1:
        raise ValueError(f"max_share is {max_share}: give a number above 0 and at most 1.")
    rng = np.random.default_rng(checks.whole(seed, "seed", 0))
    train, test = F.astype(np.int64), F.astype(np.int64)
    if whole_words:
        test.data *= rng.random(test.nnz) < fraction
    else:
        test.data = rng.binomial(test.data, fraction)
    train.data -= test.data
    train.eliminate_zeros()
    test.eliminate_zeros()
    spread = np.diff(train.indptr)
    # Hiding whole words thins every word's documents alike, which the share must allow for.
    share = np.minimum(spread / F.shape[1] / (1 - fraction if whole_words else 1), 1)
    common_enough = spread >= checks.whole(min_documents, "min_documents", 1)
    words = np.flatnonzero(common_enough & (share <= max_share))
    if not test[words].nnz:
        raise ValueError("F has too few repeated words to hold any out: give more text.")
    return Split(train[words], test[words], words, int(test.sum() - test[words].sum()))


def score(fit: PLSA, F: Any) -> float:
    """Return Σ F log p(w|d) / Σ F, the mean log probability of further tokens.

    F has the words and documents of the fit, and p(w|d) = Σ_z p(w|z) p(z|d). Higher is better,
    and exp(−score) is the perplexity. A token that the fit calls impossible gives −∞.
    """
    tokens = Sparse(sparse.csr_array(checks.counts(fit.lined_up(F))))
    if tokens.F.shape != (shape := (len(fit.p_w_z), len(fit.p_d_z))):
        raise ValueError(
            f"F has shape {tokens.F.shape}: give the fit's words × documents, {shape}."
        )
    with np.errstate(divide="ignore"):
        logs = np.log(tokens.model(fit.p_w_z, fit.p_z_d))
    return float(tokens.values @ logs / tokens.values.sum())


@dataclass(frozen=True, eq=False)
class KChoice:
    """The result of `choose_k`: for each of `Ks`, the `training` and `held_out` scores."""

    Ks: np.ndarray
    training: Array
    held_out: Array

    @property
    def best_K(self) -> int:
        """The K with the highest held-out score."""
        return int(self.Ks[self.held_out.argmax()])


def choose_k(
    F: Any,
    Ks: Iterable[int],
    smoothing: float = 0.1,
    fraction: float = 0.2,
    seed: int = 0,
    min_documents: int = 1,
    *,
    max_share: float = 1.0,
    whole_words: bool = False,
) -> KChoice:
    """Fit smoothed pLSA for each K to most of F's tokens, and `score` it on the rest.

    The score rewards any K that predicts, readable or not. Where documents repeat their own words
    it rises with K even if there is one topic: `whole_words`, as in `hold_out`, prevents that.
    """
    split = hold_out(F, fraction, seed, min_documents, max_share=max_share, whole_words=whole_words)
    tried = [checks.whole(K, "K", 1) for K in Ks]
    if not tried:
        raise ValueError("Ks is empty: give at least one number of topics.")

    def scores(K: int) -> tuple[float, float]:
        # A score settles long before the last digits of the fit do.
        fit = plsa(split.train, K, seed=seed, tol=1e-4, smoothing=smoothing)
        return score(fit, split.train), score(fit, split.test)

    return KChoice(np.array(tried), *np.array(each(tried, "Trying each K", scores)).T)
