"""Telling a best η from one that is only where the search ended."""

from typing import Literal

from .inputs import Array

Bound = Literal["lower", "upper", "flat"] | None
"""What a best η is. "lower": any larger η may do as well or better. "upper": any smaller one.
"flat": all that were tried do equally well. None: a true minimum, with worse on both sides."""

# Scores within this fraction of the least are as good as it.
TIE = 1e-4


def bound_of(etas: Array, scores: Array, tie: float | None = None) -> Bound:
    """Say whether the least of the scores is tied with the score at an end of the grid."""
    tied = scores <= scores.min() + (TIE * scores.min() if tie is None else tie)
    at_bottom, at_top = tied[etas.argmin()], tied[etas.argmax()]
    if at_top:
        return "flat" if at_bottom else "lower"
    # There is nothing below η = 0 for the grid to have missed.
    return "upper" if at_bottom and etas[scores.argmin()] > 0 else None


def stated(eta: str, bound: Bound) -> str:
    """Write a best η, already rounded, as an equation or as the bound that it is."""
    return {
        None: f"η = {eta}",
        "lower": f"η ≥ {eta} (a bound: the largest η tried does as well as any)",
        "upper": f"η ≤ {eta} (a bound: the smallest η tried does as well as any)",
        "flat": f"η = {eta} (not determined: both ends of the range tried do as well)",
    }[bound]
