import numpy as np
import pytest
from sklearn.datasets import load_diabetes
from sklearn.linear_model import LinearRegression, RidgeCV
from sklearn.metrics import root_mean_squared_error
from statsmodels.datasets import longley

from samefit import data


def r_squared(X, y):
    return LinearRegression(tol=0).fit(X, y).score(X, y)


@pytest.mark.parametrize(
    ("load", "shown"),
    [
        (data.penguins, "Table(342 samples × 3 features → body mass (g))"),
        (data.longley, "Table(16 samples × 6 features → employed (thousands))"),
        (data.diabetes, "Table(442 samples × 10 features → disease progression)"),
        (data.tecator, "Table(193 samples × 100 features → fat (%))"),
    ],
)
def test_tables_are_complete_and_fresh(load, shown):
    table = load()
    assert repr(table) == shown
    assert table.X.shape == (len(table.y), len(set(table.features)))
    assert table.X.dtype == table.y.dtype == float
    table.X[:] = table.y[:] = np.nan
    assert np.isfinite(load().X).all() and np.isfinite(load().y).all()


def test_column_copies_a_feature_or_the_target():
    table = data.penguins()
    assert np.array_equal(table.column("bill depth"), table.X[:, 2])
    assert np.array_equal(table.column("bill depth (mm)"), table.X[:, 2])
    assert np.array_equal(table.column("body mass"), table.y)
    assert not np.shares_memory(table.column("bill depth"), table.X)


def test_an_unknown_column_is_refused_with_the_choices():
    with pytest.raises(ValueError, match=r"'bill'.*flipper length, bill length"):
        data.penguins().column("bill")


def test_flipper_length_explains_penguin_mass():
    table = data.penguins()
    assert r_squared(table.X[:, :1], table.y) == pytest.approx(0.759, abs=5e-4)
    species, counts = np.unique(table.groups, return_counts=True)
    assert species.tolist() == ["Adelie", "Chinstrap", "Gentoo"]
    assert counts.tolist() == [151, 68, 123]


def test_longley_matches_its_source_and_is_collinear():
    table, source = data.longley(), longley.load_pandas()
    assert np.array_equal(table.X, source.exog) and np.array_equal(table.y, source.endog)
    vif = [1 / (1 - r_squared(np.delete(table.X, j, axis=1), table.X[:, j])) for j in range(6)]
    assert round(max(vif)) == 1789


def test_diabetes_is_in_its_original_units():
    X, y = load_diabetes(return_X_y=True, scaled=False)
    assert np.array_equal(data.diabetes().X, X) and np.array_equal(data.diabetes().y, y)


def test_tecator_has_wavelengths_and_no_repeated_spectrum():
    table = data.tecator()
    assert len(np.unique(table.X, axis=0)) == 215 - 22
    assert table.wavelengths.shape == (100,)
    assert table.wavelengths[[0, -1]].tolist() == [850, 1050]


def test_ridge_beats_the_minimum_norm_on_sixty_spectra():
    table = data.tecator()
    errors = []
    # Centring leaves one singular value of pure rounding error, which tol=0 would invert.
    for model in LinearRegression(tol=1e-10), RidgeCV(np.logspace(-8, 2, 41)):
        model.fit(table.X[:60], table.y[:60])
        errors.append(root_mean_squared_error(table.y[60:], model.predict(table.X[60:])))
    assert errors == pytest.approx([4.28, 2.74], abs=0.01)
