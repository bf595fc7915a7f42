"""Part I of the course: least squares, ridge and the Gaussian posterior."""

from .bayes import Posterior, posterior
from .least_squares import LeastSquares, Ridge, ols, ridge
from .path import RidgePath, ridge_path

__all__ = [
    "LeastSquares",
    "Posterior",
    "Ridge",
    "RidgePath",
    "ols",
    "posterior",
    "ridge",
    "ridge_path",
]
