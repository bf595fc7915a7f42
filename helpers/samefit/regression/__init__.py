"""Part I of the course: least squares, ridge and the Gaussian posterior."""

from .absolute import LeastAbsolute, least_absolute
from .bayes import Posterior, posterior
from .least_squares import LeastSquares, Ridge, ols, ridge
from .path import RidgePath, ridge_path

__all__ = [
    "LeastAbsolute",
    "LeastSquares",
    "Posterior",
    "Ridge",
    "RidgePath",
    "least_absolute",
    "ols",
    "posterior",
    "ridge",
    "ridge_path",
]
