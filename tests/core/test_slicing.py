import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from svmir.core.response import Response, read_response
from svmir.core.slicing import equal_slices, quantile_slices


@pytest.mark.parametrize("count", [5, 10])
def test_equal_slices_are_those_of_r_dr(oracle, count):
    ours = equal_slices(Response(oracle.y), count)
    np.testing.assert_array_equal(ours + 1, oracle.labels[f"dr_h{count}"])


def test_quantile_slices_divide_at_the_quantiles_of_r(oracle):
    ours = quantile_slices(Response(oracle.y), 5)
    for cut in range(1, 5):
        np.testing.assert_array_equal(ours >= cut, oracle.labels[f"cut{cut}"] > 0)


@pytest.mark.parametrize("slicer", [equal_slices, quantile_slices])
@given(
    values=st.lists(st.integers(0, 12) | st.just(12), min_size=3, max_size=60),
    copies=st.sampled_from([1, 400]),
    count=st.integers(2, 15),
)
def test_slices_rise_with_y_keep_ties_and_are_never_empty(slicer, values, copies, count):
    y = np.sort(np.array(values * copies, dtype=float))
    assume(y[0] < y[-1])
    steps = np.diff(slices := slicer(Response(y), count))
    assert slices[0] == 0 < slices[-1]
    assert set(steps) <= {0, 1}
    assert not steps[np.diff(y) == 0].any()


@pytest.mark.parametrize(
    ("y", "has_classes"),
    [
        (np.arange(100) % 11, True),
        (np.arange(100) % 11 * 1.0, False),
        (np.arange(100), False),
        (np.arange(100) > 50, True),
        (["a", "b"] * 50, True),
        (np.array([1.5, 2.5] * 50, dtype=object), False),
    ],
)
def test_what_counts_as_classes(y, has_classes):
    assert (read_response(y).classes is not None) == has_classes


@pytest.mark.parametrize(
    ("y", "cause"),
    [
        ([1.0, np.nan, 2.0], "NaN"),
        (["a", None, "b"], "missing"),
        (["a", float("nan"), "b", "a"], "missing"),
        ([2.0, 2.0, 2.0], "constant"),
        (["1.5", "2.5", "3.5"], "stored as text"),
    ],
)
def test_a_bad_response_names_its_cause(y, cause):
    with pytest.raises(ValueError, match=cause):
        read_response(y)
