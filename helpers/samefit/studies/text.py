"""All of Part II on one corpus."""

from collections.abc import Iterator
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from samefit import progress
from samefit.data import export
from samefit.data.reading.corpus import OwnCorpus
from samefit.factorization import PLSA, choose_k, plsa_steps

KS = 1, 2, 3, 4, 5, 6, 8, 10, 14, 20
SMOOTHING = 0.1
SMALL, LARGE = 5000, 100_000
"""Non-zeros below which luck matters and we repeat, and above which K is chosen on a sample."""


class TextStudy:
    """Suggest K from held-out tokens, and fit smoothed pLSA.

    Attributes
    ----------
    Ks, held_out : arrays
        The numbers of topics tried, and their scores, which are NaN if there is too little text.
    K : int
        The suggestion.
    notes : list of str
    """

    def __init__(self, corpus: OwnCorpus) -> None:
        self.corpus, self.notes = corpus, list(corpus.notes)
        F = csr_array(corpus.F)
        N = F.shape[1]
        self._seeds = range(5 if F.nnz < SMALL else 1)
        self.Ks = np.array([K for K in KS if max(2, min(F.shape) // 2) >= K])
        if F.nnz > LARGE and N > 1000:
            kept = np.random.default_rng(0).permutation(N)[: max(1000, N * LARGE // F.nnz)]
            F = F[:, kept]
            self.notes.append(f"K is suggested from a sample of {len(kept):,} documents.")

        def scores(seed: int) -> np.ndarray:
            return choose_k(F, self.Ks, SMOOTHING, 0.2, seed, corpus.min_documents).held_out

        try:
            self.held_out = np.mean(progress.each(self._seeds, "Choosing K", scores), axis=0)
            self.K = int(self.Ks[self.held_out.argmax()])
            self.notes.append(f"Held-out tokens suggest K = {self.K}.")
            if self.held_out.argmax() == len(self.Ks) - 1:
                self.notes.append("That is the most that we tried, so more may predict better.")
        except ValueError:
            self.held_out, self.K = np.full(len(self.Ks), np.nan), 2
            self.notes.append("Too few words are repeated to hold any out, so K = 2 is a guess.")

    def steps(self, K: int) -> Iterator[PLSA]:
        """Yield the best fit so far, through every iteration of every restart."""
        best = None
        for seed in self._seeds:
            for fit in plsa_steps(self.corpus.F, K, seed=seed, tol=1e-4, smoothing=SMOOTHING):
                # A later restart takes over only if it is better by more than the tolerance.
                lead = np.inf if best is None else fit.history[-1] - best.history[-1]
                leader = fit if best is None or lead > 1e-5 * abs(fit.history[-1]) else best
                yield leader
            best = leader

    def fit(self, K: int | None = None) -> PLSA:
        """The finished fit with K topics, or with the suggested number."""
        with progress.bar("Fitting topics") as tick:
            for count, step in enumerate(self.steps(self.K if K is None else K)):
                fit = step
                tick(count)
        return fit

    def typical(self, fit: PLSA) -> np.ndarray:
        """For each topic, the number of the document with the largest share of it."""
        return (fit.p_z_d * fit.p_d_z.any(axis=1, keepdims=True)).round(6).argmax(axis=0)

    def save(self, fit: PLSA, folder: str | PathLike[str] = ".", n: int = 50) -> list[Path]:
        """Write topics.csv, with n words a topic, and documents.csv, with each one's mix."""
        names = [f"topic {k + 1}" for k in range(len(fit.p_z))]
        rows = [
            (names[k], fit.p_z[k], self.corpus.words[i], topic[i])
            for k, topic in enumerate(fit.p_w_z.T)
            for i in np.argsort(-topic, kind="stable")[:n]
        ]
        topics = pd.DataFrame(rows, columns=["topic", "p(z)", "word", "p(w|z)"]).set_index("topic")
        mixes = np.where(fit.p_d_z.any(axis=1, keepdims=True), fit.p_z_d, np.nan)
        documents = pd.DataFrame(mixes, pd.RangeIndex(1, len(mixes) + 1, name="number"), names)
        documents.insert(0, "document", [text[:200] for text in self.corpus.documents])
        return export.save({"topics": topics, "documents": documents}, folder)

    def __repr__(self) -> str:
        M, N = self.corpus.F.shape
        size = f"{N:,} documents, {M:,} different words, {self.corpus.F.sum():,} tokens."
        return "\n".join([size, *self.notes])
