"""Non-negative matrix factorisation and pLSA: F ≈ C Hᵀ, for M words and N documents."""

from .comparison import accuracy, match_topics, overlaps, restarts
from .fitting import divergence, nmf, nmf_steps, plsa, plsa_steps, random_start
from .results import NMF, PLSA
from .selection import KChoice, Split, choose_k, hold_out, score

__all__ = [
    "NMF",
    "PLSA",
    "KChoice",
    "Split",
    "accuracy",
    "choose_k",
    "divergence",
    "hold_out",
    "match_topics",
    "nmf",
    "nmf_steps",
    "overlaps",
    "plsa",
    "plsa_steps",
    "random_start",
    "restarts",
    "score",
]
