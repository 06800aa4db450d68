"""What `svmir fit --out` writes."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from svmir.display.analysis import Analysis
from svmir.files.dataset import Dataset
from svmir.files.spreadsheet import write_csv
from svmir.numeric.arrays import Floats
lazy from svmir.display import report
lazy from svmir.prediction.stored import write_model

FIT_FILES = (
    *("report.html", "model.json", "summary.txt"),
    *("directions.csv", "eigenvalues.csv", "left_out.csv", "scores.csv"),
    *("evaluation.csv", "predictor_tests.csv"),
    *("eigenvalues.png", "loadings.png", "response.png"),
)


def write_fit(
    folder: Path, analysis: Analysis, data: Dataset, source: str, notices: list[str]
) -> None:
    """All is written aside first, so that a failure leaves an earlier fit whole."""
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".svmir-", dir=folder) as aside:
        _write(Path(aside), analysis, data, source, notices)
        for name in FIT_FILES:
            if (written := Path(aside, name)).exists():
                written.replace(folder / name)
            else:
                # Left from an earlier fit, it would pass for this one's.
                (folder / name).unlink(missing_ok=True)


def score_columns(scores: Floats) -> dict[str, Floats]:
    return {f"direction_{k + 1}": column for k, column in enumerate(scores.T)}


def _write(
    folder: Path, analysis: Analysis, data: Dataset, source: str, notices: list[str]
) -> None:
    write_model(analysis.model, analysis.response_names, folder / "model.json")
    for name, table in _tables(analysis, data).items():
        write_csv(table, folder / name)
    responses, loadings = report.response_images(analysis), report.loadings_image(analysis)
    (folder / "response.png").write_bytes(responses[0])
    (folder / "eigenvalues.png").write_bytes(report.eigenvalues_image(analysis))
    if loadings is not None:
        (folder / "loadings.png").write_bytes(loadings)
    page = report.page(analysis, source, notices, responses, loadings)
    (folder / "report.html").write_text(page, encoding="utf-8", errors="replace")
    (folder / "summary.txt").write_text(analysis.text(notices) + "\n", encoding="utf-8")


def _tables(analysis: Analysis, data: Dataset) -> dict[str, pd.DataFrame]:
    model, values = analysis.model, analysis.model.reducer_.eigenvalues_
    scores = pd.DataFrame(score_columns(model.chain_.scores(analysis.sample.X)), data.y.index)
    responses = [y.astype(str) if y.dtype == "category" else y for _, y in data.y.items()]
    left_out = sorted((line, name) for name, lines in data.left_out.items() for line in lines)
    tables = {
        "scores.csv": pd.concat([*responses, scores], axis=1).reset_index(allow_duplicates=True),
        "eigenvalues.csv": pd.DataFrame(
            {"direction": np.arange(len(values)) + 1, "eigenvalue": values}
        ),
        "left_out.csv": pd.DataFrame(left_out, columns=["line", "missing"]),
    }
    if hasattr(model.reducer_, "components_"):
        columns = {"predictor": np.array(model.encoding_.names)}
        for k, (name, row) in enumerate(score_columns(model.reducer_.components_.T).items()):
            columns[name] = row
            for part in ("standard_error", "lower", "upper") if analysis.intervals else ():
                columns[f"{name}_{part}"] = np.asarray(getattr(analysis.intervals, part))[k]
        tables["directions.csv"] = pd.DataFrame(columns)
    if analysis.evaluation is not None:
        tables["evaluation.csv"] = analysis.evaluation.table.reset_index()
    if analysis.tests is not None:
        tables["predictor_tests.csv"] = analysis.tests.reset_index()
    return tables
