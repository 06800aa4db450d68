"""What `svmir fit --out` writes."""

from pathlib import Path

import numpy as np
import pandas as pd

from svmir.core.base import LinearReducer, Reducer
from svmir.files.dataset import Dataset
from svmir.files.spreadsheet import write_csv
from svmir.inference.intervals import Intervals

_LINEAR_FILES = ("directions.csv", "loadings.png")
FIT_FILES = (
    *_LINEAR_FILES,
    "eigenvalues.csv",
    "eigenvalues.png",
    "left_out.csv",
    "response.png",
    "scores.csv",
    "summary.txt",
)


def write_fit(
    folder: Path,
    estimator: Reducer,
    data: Dataset,
    y: pd.Series,
    intervals: Intervals | None,
    summary: str,
) -> None:
    from matplotlib.figure import Figure

    from svmir.display.plots import plot_eigenvalues, plot_loadings, plot_response

    folder.mkdir(parents=True, exist_ok=True)
    names = [f"direction_{k + 1}" for k in range(estimator.n_components_)]
    scores = pd.DataFrame(estimator.transform(data.X), y.index, names)
    scores.insert(0, y.name, y if estimator.classes_ is None else y.astype(str), True)
    write_csv(scores.reset_index(allow_duplicates=True), folder / "scores.csv")
    values = estimator.eigenvalues_
    eigenvalues = pd.DataFrame({"direction": np.arange(1, len(values) + 1), "eigenvalue": values})
    write_csv(eigenvalues, folder / "eigenvalues.csv")
    left_out = sorted((line, name) for name, lines in data.left_out.items() for line in lines)
    write_csv(pd.DataFrame(left_out, columns=["line", "missing"]), folder / "left_out.csv")
    (folder / "summary.txt").write_text(summary + "\n", encoding="utf-8")

    figures = {
        "response.png": plot_response(estimator, data.X, y, figure=Figure()),
        "eigenvalues.png": plot_eigenvalues(estimator, figure=Figure()),
    }
    if isinstance(estimator, LinearReducer):
        columns = {"predictor": data.X.columns}
        for k, name in enumerate(names):
            columns[name] = estimator.components_[k]
            for part in ("standard_error", "lower", "upper") if intervals else ():
                columns[f"{name}_{part}"] = getattr(intervals, part)[k]
        write_csv(pd.DataFrame(columns), folder / "directions.csv")
        figures["loadings.png"] = plot_loadings(estimator, intervals=intervals, figure=Figure())
    else:
        # Left from an earlier fit, these would pass for this one's.
        for name in _LINEAR_FILES:
            (folder / name).unlink(missing_ok=True)
    for name, figure in figures.items():
        figure.savefig(folder / name, dpi=150)
