from itertools import combinations

import numpy as np
import pytest

import samefit as sf


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("unit", "offset"), [(1, 0), (1e-9, 0), (1e6, 1e12)])
def test_it_is_the_best_line_through_two_points(seed, unit, offset):
    x, y = np.random.default_rng(seed).standard_cauchy((2, 11))
    lines = [np.polyfit(x[list(pair)], y[list(pair)], 1) for pair in combinations(range(11), 2)]
    best = min(lines, key=lambda line: abs(y - np.polyval(line, x)).sum())
    fit = sf.least_absolute(x * unit + offset, y * unit)
    assert fit.coef[0] == pytest.approx(best[0])
    assert fit.predict(x * unit + offset) / unit == pytest.approx(np.polyval(best, x))


def test_with_no_feature_to_use_it_is_the_median():
    fit = sf.least_absolute([7, 7, 7, 7, 7], [1, 2, 3, 50, 900])
    assert (fit.coef[0], fit.intercept) == pytest.approx((0, 3))


def test_without_an_intercept_an_outlier_is_ignored():
    fit = sf.least_absolute([1, 2, 3, 4], [2, 4, 6e6, 8], intercept=False)
    assert (fit.coef[0], fit.intercept) == pytest.approx((2, 0))
