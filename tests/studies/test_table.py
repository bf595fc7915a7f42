import csv

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from statsmodels.stats.outliers_influence import variance_inflation_factor

import samefit as sf
from samefit.data import Upload
from samefit.studies import TableStudy

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def flats():
    return sf.read_table(sf.data.sample("flats.csv"))


def test_the_results_are_those_of_statsmodels_and_scikit_learn(flats):
    study = TableStudy(sf.design(flats))
    X, y, table = study.design.X[~study.test], study.design.y[~study.test], study.coefficients()
    with_ones = X.assign(one=1.0).to_numpy()
    reference = sm.OLS(y.to_numpy(), with_ones).fit()
    assert table["least squares"].to_numpy() == pytest.approx(reference.params)
    assert table["standard error"][:-1].to_numpy() == pytest.approx(reference.bse[:-1])
    assert study.vif == pytest.approx([variance_inflation_factor(with_ones, m) for m in range(7)])
    assert study.coefficients(1e-9)["posterior s.d."][:-1].to_numpy() == pytest.approx(
        reference.bse[:-1]
    )
    pipeline = make_pipeline(StandardScaler(), Ridge(study.eta)).fit(X, y)
    assert study.predictions()["ridge"].to_numpy() == pytest.approx(
        pipeline.predict(study.design.X)
    )


def test_nothing_is_learnt_from_the_test_rows(flats):
    made = sf.design(flats)
    before = TableStudy(made)
    made.X[before.test] *= 50
    made.y[before.test] += 1e4
    after = TableStudy(made)
    assert after.eta == before.eta
    pd.testing.assert_frame_equal(after.coefficients(), before.coefficients())


@pytest.mark.parametrize(
    ("rows", "columns", "warning"), [(6, 1, "mostly luck"), (12, 40, "wide"), (60, 3, "Exact")]
)
def test_awkward_tables_get_a_warning_and_a_working_lab(rows, columns, warning):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(rows, columns)))
    table = table.assign(**{"twin": 2 * table[0]} if warning == "Exact" else {}, y=3 * table[0])
    study = TableStudy(sf.design(table))
    assert warning in repr(study) and np.isfinite(study.coefficients()["ridge"]).all()
    assert np.isfinite(sf.labs.your_table(study).preset("No penalty").readout["test RMSE, ridge"])


def test_names_stay_text_and_no_file_is_replaced(tmp_path):
    names = ["=SUM(A1)", r"$\bad$ <script>", "面積", "$y_$"]
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(20, 4)), columns=names)
    desk = sf.TableDesk(Upload("t.csv", table.to_csv(index=False).encode()))
    desk.lab.picture()  # Mathematics would raise here, and a missing glyph would warn.
    page = desk.lab.player.shown["frame"]["readout"]
    assert "<script>" not in page and "&lt;script&gt;" in page

    (tmp_path / "predictions.csv").write_text("mine")
    coefficients, predictions = desk.save(tmp_path)
    assert (tmp_path / "predictions.csv").read_text() == "mine"
    rows = list(csv.reader(coefficients.read_text("utf-8-sig").splitlines()))
    assert [row[0] for row in rows[1:]] == ["'=SUM(A1)", *names[1:3], "(intercept)"]
    assert pd.read_csv(predictions)["observed"].to_numpy() == pytest.approx(table["$y_$"])
