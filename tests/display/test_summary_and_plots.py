import io

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

from svmir import (
    SIR,
    SVMIR,
    KernelSIR,
    SDRRegressor,
    plot_eigenvalues,
    plot_loadings,
    plot_response,
)

X = pd.DataFrame(np.random.default_rng(0).normal(size=(300, 40))).add_prefix(r"$\bad$ ")
Y = (X.iloc[:, 33] + 0.1 * X.iloc[:, 0]).rename(r"$\y$")


def test_summary_names_the_leading_predictors_and_counts_the_rest():
    model = SIR(1).fit(X, Y)
    text = model.summary()
    assert "SIR: 1 direction from 300 rows and 40 predictors" in text
    assert r"$\bad$ 33" in text
    assert f"{model.components_[0, 33]:.4g}" in text
    assert "15 further predictors" in text


def test_summary_reports_vanished_normals():
    model = SVMIR(1, class_weight=None).fit(X.iloc[:, :2], X.iloc[:, 0] + 2 * Y)
    assert model.vanished_.any()
    assert f"of which {model.vanished_.sum()} vanished" in model.summary()


def test_a_kernel_method_has_no_loadings():
    model = KernelSIR(1).fit(X.iloc[:, 32:35], Y)
    assert "no loadings" in model.summary()
    assert f"bandwidth={model.bandwidth_:.4g}" in model.summary()
    with pytest.raises(TypeError, match="no loadings"):
        plot_loadings(model)


@pytest.mark.parametrize("d", [1, 2])
@pytest.mark.parametrize("y", [Y, pd.cut(Y, 3, labels=["_low", r"$\mid$", "high"])])
def test_the_response_plot_draws_every_row_and_keeps_text_as_text(d, y):
    model = SIR(d).fit(X, y)
    figure = plot_response(model, X, y, out_of_fold=False, figure=Figure())
    drawn = np.vstack([points.get_offsets() for points in figure.axes[0].collections])
    np.testing.assert_allclose(np.sort(drawn[:, 0]), np.sort(model.transform(X)[:, 0]))
    assert all(len(legend.get_texts()) == 3 for legend in figure.legends)
    figure.savefig(io.BytesIO(), dpi=30)


def test_wide_training_rows_are_drawn_out_of_fold_and_new_rows_as_they_are():
    wide, new = np.random.default_rng(0).normal(size=(2, 60, 200))
    labels = np.arange(60) % 2 == 0
    model = SIR(1).fit(wide, labels)
    assert abs(np.corrcoef(model.transform(wide)[:, 0], labels)[0, 1]) > 0.8
    strips = plot_response(model, wide, labels, figure=Figure()).axes[0].collections
    first, second = (points.get_offsets()[:, 0] for points in strips)
    assert abs(first.mean() - second.mean()) < first.std()
    assert not plot_response(model, new, labels, figure=Figure()).get_suptitle()


def test_a_models_link_is_drawn():
    x = X.iloc[:, [33]]
    (line,) = plot_response(SDRRegressor(SIR(1)).fit(x, Y), x, Y, figure=Figure()).axes[0].lines
    np.testing.assert_allclose(
        line.get_ydata(), x.std().item() * line.get_xdata() + Y.mean(), atol=0.25
    )


def test_loadings_are_free_of_units_and_eigenvalues_are_as_fitted():
    def bars(data):
        figure = plot_loadings(SIR(1).fit(data, Y), n_predictors=5, figure=Figure())
        figure.savefig(io.BytesIO(), dpi=30)
        return [bar.get_width() for bar in figure.axes[0].patches]

    np.testing.assert_allclose(bars(X), bars(X * np.logspace(-4, 4, 40)), atol=1e-9)
    model = SIR(1).fit(X, Y)
    (line,) = plot_eigenvalues(model, figure=Figure()).axes[0].lines
    np.testing.assert_array_equal(line.get_ydata(), model.eigenvalues_[:20])
