"""The helper package of the samefit course. Use it as ``import samefit as sf``."""

from importlib import import_module
from typing import Any

# Each name is imported when first used, so that a script which only fits a model
# never pays for widgets, pandas or scikit-learn.
_HOMES = {
    "ols": "regression",
    "ridge": "regression",
    "ridge_path": "regression",
    "posterior": "regression",
    "least_absolute": "regression",
    "lasso": "regression",
    "kfold": "regression",
    "best_posterior": "regression",
    "choose_k": "factorization",
    "check": "exercises",
    "nmf": "factorization",
    "plsa": "factorization",
    "read_table": "data.reading.table",
    "read_corpus": "data.reading.corpus",
    "design": "data.design",
    "TableDesk": "desks.table",
    "TextDesk": "desks.text",
    "Gallery": "course.gallery",
    "Lab": "display",
}
_PACKAGES = ("regression", "factorization", "data", "display", "labs", "exercises", "studies")

__all__ = [*_HOMES, *_PACKAGES]


def __getattr__(name: str) -> Any:
    if name in _PACKAGES:
        return import_module(f"{__name__}.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
