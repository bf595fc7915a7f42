"""Non-negative matrix factorisation and pLSA: F ≈ C Hᵀ, for M words and N documents."""

from .fitting import divergence, nmf, nmf_steps, plsa, plsa_steps, random_start
from .results import NMF, PLSA

__all__ = ["NMF", "PLSA", "divergence", "nmf", "nmf_steps", "plsa", "plsa_steps", "random_start"]
