import numpy as np
import pytest
from sklearn.svm import SVC

from reproduction.chapter8.fits import HARD_MARGIN, margins, overlapping, separable, sliced


@pytest.mark.parametrize("seed", range(5))
def test_each_line_of_figure_8_1_is_what_its_legend_says(seed):
    points, planes = separable(seed)
    X, labels = points[["x1", "x2"]].to_numpy(), points["label"].to_numpy()
    least = {name: margins(X, labels, plane).min() for name, plane in planes.items()}
    assert least["not separating"] < 0 < least["separating"] < least["optimal"]
    assert least["optimal"] == pytest.approx(1)


@pytest.mark.parametrize(
    ("example", "C"), [(separable, HARD_MARGIN), (overlapping, 1), (sliced, 1)]
)
def test_the_normal_is_libsvms(example, C):
    points, planes = example(2010)
    peer = SVC(kernel="linear", C=C, tol=1e-8).fit(points[["x1", "x2"]], points["label"])
    np.testing.assert_allclose(planes["optimal"][:2], peer.coef_[0], rtol=1e-3)


def test_figure_8_2_misclassifies_a_point_of_each_sample():
    points, _ = overlapping(2010)
    assert sorted(points.loc[points["margin"] < 0, "label"]) == [-1, 1]
