import numpy as np
import pytest

from svmir import DR, PHD, SAVE, SIR, dimension_tests

ESTIMATORS = {
    "sir_h5": SIR(n_slices=5),
    "sir_h10": SIR(n_slices=10),
    "save_h5": SAVE(n_slices=5),
    "save_h10": SAVE(n_slices=10),
    "phdy": PHD(hessian="response"),
    "phdres": PHD(hessian="residual"),
}
# R's name for each column of numbers, and where it is in our table.
COLUMNS = {
    "null_dimension": ("normal", "null_dimension"),
    "statistic": ("normal", "statistic"),
    "df": ("normal", "df"),
    "df_normal": ("normal", "df"),
    "p_value": ("normal", "p_value"),
    "p_normal": ("normal", "p_value"),
    "p_general": ("general", "p_value"),
    "p_independence": ("independence", "p_value"),
}
X = np.random.default_rng(0).normal(size=(200, 4))


@pytest.mark.parametrize("key", ESTIMATORS)
def test_every_number_equals_r(oracle, key):
    table = dimension_tests(ESTIMATORS[key], oracle.X, oracle.y)
    for name, values in oracle.results("dr")[key]["tests"].items():
        theory, column = COLUMNS[name]
        ours = table.loc[table["theory"] == theory, column].head(4)
        theirs = [value for value in values if value is not None]
        np.testing.assert_allclose(ours, theirs, rtol=1e-7, atol=1e-15, err_msg=name)


@pytest.mark.parametrize("estimator", [SIR(), SAVE(), PHD()], ids=repr)
def test_a_true_null_is_rejected_at_about_the_nominal_rate(estimator):
    random = np.random.default_rng(0)
    samples = random.normal(size=(300, 400, 4))
    p_values = [dimension_tests(estimator, s[:, 1:], s[:, 0])["p_value"][0] for s in samples]
    assert np.mean(np.less(p_values, 0.1)) == pytest.approx(0.1, abs=3 * np.sqrt(0.09 / 300))


@pytest.mark.parametrize("estimator", [SIR(), SAVE(), PHD()], ids=repr)
def test_collinear_and_binary_columns_give_no_nan(estimator):
    y, signs = X[:, 0] + X[:, 1] ** 2, np.resize([1.0, -1.0], (200, 1))
    plain = dimension_tests(estimator, X, y)
    doubled = dimension_tests(estimator, np.hstack([X, X]), y)
    np.testing.assert_allclose(doubled[["df", "p_value"]], plain[["df", "p_value"]], atol=1e-8)
    assert dimension_tests(estimator, signs, y)["p_value"].between(0, 1).all()
    assert not hasattr(estimator, "n_features_in_")


def test_what_cannot_be_tested_is_named():
    with pytest.raises(TypeError, match="not for DR"):
        dimension_tests(DR(), X, X[:, 0])
    with pytest.raises(ValueError, match="classical"):
        dimension_tests(SIR(covariance="robust"), X, X[:, 0])
    with pytest.raises(ValueError, match="no residuals"):
        dimension_tests(PHD(), X, X[:, 0])
