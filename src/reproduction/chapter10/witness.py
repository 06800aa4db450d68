"""Step: recompute a random sample of Chapter 10's replicates with libsvm and NumPy alone.

This file repeats the study on purpose, and imports nothing from svmir, so that a reader who
trusts libsvm need trust nothing else. It leaves out the robust covariance, and samples in which
SVMIR determines too few directions, where libsvm would return rounding noise.
"""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.svm import SVC

from reproduction.engine.job import Job
from reproduction.seeds import generator


def draw(cell: Any, seed: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """X, y and the true directions as columns, by sections 10.1 and 10.3."""
    design = (cell.n, cell.p, cell.outliers, float(cell.outlier_size))
    X = generator(seed, "chapter10 predictors", *design, cell.replicate).normal(size=design[:2])
    if cell.outliers == "variance":
        X[: cell.n // 20] *= np.sqrt(cell.outlier_size)
    if cell.outliers == "mean":
        X[: cell.n // 20] += cell.outlier_size
    x, e = X.T, np.eye(cell.p)
    a, b = e[0] + e[1] + e[2], e[0] + e[4] + 3 * e[5]
    signal, truth = {
        "1": (x[0] + x[1] + x[2] + x[3], [a + e[3]]),
        "2": (x[0] / (0.5 + (x[1] + 1.5) ** 2), [e[0], e[1]]),
        "3": (x[0] * (x[0] + x[1] + 1), [e[0], e[1]]),
        "4": (3 * np.sin(X @ a / 2) + 3 * np.sin(X @ b / 4), [a, b]),
        "5": (np.sin(np.pi * x[1] + 1) ** 2, [e[1]]),
    }[cell.model]
    identity = (*design, cell.model, float(cell.sigma), cell.replicate)
    noise = generator(seed, "chapter10 noise", *identity).normal(size=cell.n)
    return X, signal + cell.sigma * noise, np.transpose(truth)


def candidate_matrix(cell: Any, Z: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The matrix whose leading eigenvectors are the method's directions of Z."""
    if cell.method == "SVMIR":
        cuts = np.quantile(y, np.arange(1, cell.slices) / cell.slices)
        machine = SVC(kernel="linear", C=cell.C, tol=1e-4, max_iter=10**6)
        normals = np.array([machine.fit(Z, y > cut).coef_[0] for cut in cuts])
        return normals.T @ normals
    slices, identity = np.split(Z[y.argsort()], cell.slices), np.eye(cell.p)
    means = [np.outer(rows.mean(axis=0), rows.mean(axis=0)) for rows in slices]
    covariances = [np.cov(rows.T) for rows in slices]
    sir = np.mean(means, axis=0)
    if cell.method == "SIR":
        return sir
    if cell.method == "SAVE":
        return np.mean([(identity - V) @ (identity - V) for V in covariances], axis=0)
    second = np.add(means, covariances)
    return np.mean(second @ second, axis=0) - identity + sir @ sir + np.trace(sir) * sir


def distance(cell: Any, seed: int) -> float:
    X, y, truth = draw(cell, seed)
    values, vectors = np.linalg.eigh(np.cov(X.T))
    root = vectors / np.sqrt(values) @ vectors.T
    directions = np.linalg.eigh(candidate_matrix(cell, (X - X.mean(axis=0)) @ root, y))[1]
    estimate = root @ directions[:, -truth.shape[1] :]
    gap = estimate @ np.linalg.pinv(estimate) - truth @ np.linalg.pinv(truth)
    return float(np.linalg.norm(gap))


def main(job: Job) -> None:
    seed, text = job.settings["seed"], {"table": str, "model": str}
    batch = pd.read_csv(job.input("batch"), dtype=text).query("undetermined == 0")
    places = pd.read_csv(job.input("summary"), dtype=text).query("variant == 'as_run'")
    rows = places.query("covariance == 'classical'").merge(batch)
    count = min(job.settings["calibration.witnessed"], len(rows))
    rows = rows.sample(count, random_state=generator(seed, "chapter10 witness")).sort_index()
    rows["witness"] = [distance(cell, seed) for cell in rows.itertuples()]
    rows["ours"], rows["gap"] = rows["distance"], abs(rows["distance"] - rows["witness"])
    columns = ["table", "cell", "method", "replicate", "ours", "witness", "gap"]
    rows[columns].to_csv(job.output("witness"), index=False)
