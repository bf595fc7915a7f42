"""The course's labs. Each is a function that returns a new `Lab`.

``ALL`` maps each name to its function, and ``LESSONS`` each lesson's number to the names of its
labs, in the order in which it shows them.
"""

from importlib import import_module
from typing import Any

LESSONS = {
    "00": ["tame_the_curve", "sort_documents"],
    "01": ["fit_by_hand", "projection"],
    "02": ["bells", "outlier"],
    "03": ["valley"],
    "04": ["map_ridge", "ridge_path", "same_peak"],
    "05": ["bias_variance", "three_criteria", "evidence_surface", "predictive_band"],
    "06": ["double_descent", "spectra"],
    "07": ["cone", "digit_parts", "topics"],
    "08": ["bound", "factors_emerge"],
    "09": ["sample_document", "em_steps"],
    "10": ["rescaling", "total_mass", "equivalence"],
    "11": ["held_out", "restarts"],
    "12": ["melody", "disc_and_diamond"],
    "13": ["your_table"],
    "14": ["your_text"],
}
_NAMES = sorted(name for names in LESSONS.values() for name in names)


def __getattr__(name: str) -> Any:
    """Import a lab when it is first used, so that a notebook loads only its own."""
    if name == "ALL":
        return {name: __getattr__(name) for name in _NAMES}
    if name not in _NAMES:
        raise AttributeError(f"There is no lab {name!r}. Choose from {', '.join(_NAMES)}.")
    return getattr(import_module(f"{__name__}.each.{name}"), name)


def __dir__() -> list[str]:
    return ["ALL", *_NAMES]
