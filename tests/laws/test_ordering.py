from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import cauchy, f

from svmir import arctan_law, elliptical_law
from svmir.laws.ordering import joint_ordering_law

variances = st.floats(1e-6, 1e6)


@given(variances, variances)
def test_arctan_law_is_the_f_distribution(a, b):
    assert arctan_law(a, b) == pytest.approx(f(1, 1).cdf(a / b), abs=1e-9)


@given(st.lists(variances, min_size=1, max_size=5), variances)
def test_spherical_coefficients_give_the_arctan_law(eigenvalues, scale):
    values = np.array(eigenvalues)
    law = elliptical_law(values, scale * np.eye(len(values)))
    np.testing.assert_allclose(law, arctan_law(values[:, None], values), atol=1e-9)


@given(variances, st.floats(0.1, 10), st.floats(-10, 10))
def test_elliptical_law_is_the_cauchy_law_of_the_later_coordinate_over_the_earlier(
    ratio, scale, location
):
    # g_j = location · g_i + scale · z, with g_i and z standard normal.
    covariance = [[1, location], [location, location**2 + scale**2]]
    inside = np.diff(cauchy(location, scale).cdf([-np.sqrt(ratio), np.sqrt(ratio)]))[0]
    assert elliptical_law([ratio, 1], covariance)[0, 1] == pytest.approx(inside, abs=1e-9)


@given(variances, variances, variances)
def test_joint_orderings_add_up_to_the_pairwise_law(a, b, c):
    law = joint_ordering_law
    assert sum(law(*order) for order in permutations((a, b, c))) == pytest.approx(1)
    assert law(c, a, b) + law(a, c, b) + law(a, b, c) == pytest.approx(arctan_law(a, b))


def test_joint_ordering_matches_random_normals():
    a, b, c = np.random.default_rng(0).normal(size=(3, 400_000)) ** 2 * [[2], [5], [1]]
    assert joint_ordering_law(2, 5, 1) == pytest.approx(np.mean((a > b) & (b > c)), abs=0.002)


@pytest.mark.parametrize(
    ("law", "arguments", "cause"),
    [
        (arctan_law, (1, -1), "not negative"),
        (arctan_law, (np.nan, 1), "finite"),
        (arctan_law, (0, 0), "zero variance"),
        (elliptical_law, ([2, 1], np.eye(3)), "k × k"),
        (elliptical_law, ([2, 1], [[1, 2], [2, 1]]), "semi-definite"),
        (elliptical_law, ([2, 1], [[1, 0.5], [0, 1]]), "symmetric"),
    ],
)
def test_bad_input_is_named(law, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        law(*arguments)
