"""MAVE, OPG and RefinedSVMIR beside R's MAVE, LassoSIR and SEAS."""

from collections.abc import Iterator

import numpy as np

from benchmarks.designs import errors_from, sample, sparse_sample
from benchmarks.peers import Peers
from benchmarks.timing import Row
from svmir import MAVE, OPG, RefinedSVMIR

# Ours, the dimension, their method, the shape of X, and the target.
DENSE = (
    (MAVE, 2, "meanMAVE", (200, 10), 2),
    (MAVE, "auto", "meanMAVE", (200, 10), 2),
    (OPG, 2, "meanOPG", (200, 10), 2),
    (RefinedSVMIR, 2, "csOPG", (200, 10), 4),
    (RefinedSVMIR, "auto", "csOPG", (200, 10), 4),
    (MAVE, 2, "meanMAVE", (2000, 20), 2),
    (RefinedSVMIR, 2, "csOPG", (2000, 20), 2),
)
SPARSE = (("SEAS", (200, 200), 10), ("SEAS", (200, 1000), 10), ("LassoSIR", (200, 1000), None))


def comparisons(peers: Peers) -> Iterator[Row]:
    for method, d, theirs, (n, p), target in DENSE:
        work, judge = f"`{method.__name__}({d!r})` beside {theirs}", errors_from(np.eye(p)[:2])
        data = sample(n, p)
        yield peers.against_r(work, method(d), data, "MAVE", target, judge, d=d, method=theirs)
    for call, shape, least in SPARSE:
        data, truth = sparse_sample(*shape)
        work = "`RefinedSVMIR(2)`, sparse"
        yield peers.against_r(work, RefinedSVMIR(2), data, call, least, errors_from(truth), d=2)
