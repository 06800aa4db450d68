"""SVMIR's losses beside R's psvmSDR, with its default nine hyperplanes and its default cost."""

from collections.abc import Iterator

import numpy as np

from benchmarks.designs import errors_from, sample
from benchmarks.peers import Peers
from benchmarks.timing import Row
from svmir import SVMIR

THEIR_NAMES = {
    "hinge": "svm",
    "squared_hinge": "l2svm",
    "logistic": "logit",
    "quantile": "qr",
    "squared": "lssvm",
}


def comparisons(peers: Peers) -> Iterator[Row]:
    for n, p in ((200, 10), (2000, 20)):
        (X, y), judge = sample(n, p), errors_from(np.eye(p)[:2])
        for loss, theirs in THEIR_NAMES.items():
            # Its λ = 1 is our C = 1 / 2n. For the squared loss it has a closed form.
            model = SVMIR(2, loss=loss, n_slices=10, C=0.5 / n, class_weight=None)
            target = None if loss == "squared" else 10
            yield peers.against_r(loss, model, (X, y), "psvmSDR", target, judge, d=2, loss=theirs)
        for loss in ("hinge", "logistic"):
            # Its two class weights sum to 1, and ours to 2.
            model, classes = SVMIR(2, loss=loss, C=0.25 / n), (X, np.where(y > 0, 1.0, -1.0))
            work, theirs = f"{loss}, two classes", "w" + THEIR_NAMES[loss]
            yield peers.against_r(work, model, classes, "psvmSDR", 10, judge, d=2, loss=theirs)
