import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from svmir import subspace_distance


@given(seed=st.integers(0, 10**6), first=st.integers(1, 4), second=st.integers(1, 4))
def test_it_is_the_norm_of_the_difference_of_projections(seed, first, second):
    rng = np.random.default_rng(seed)
    a, b = rng.normal(size=(first, 6)), rng.normal(size=(second, 6))
    expected = np.linalg.norm(np.linalg.pinv(a) @ a - np.linalg.pinv(b) @ b)
    assert subspace_distance(a, b) == pytest.approx(expected)


def test_a_tiny_angle_keeps_its_digits():
    assert subspace_distance([1, 0], [1, 1e-10]) == pytest.approx(np.sqrt(2) * 1e-10)


def test_a_basis_in_columns_is_refused():
    with pytest.raises(ValueError, match="transposing"):
        subspace_distance(np.ones((5, 2)) + np.eye(5, 2), np.ones((5, 2)))
