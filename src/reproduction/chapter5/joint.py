"""The joint law of three components, applied to the databases as section 5.6.1 proposes."""

import numpy as np
import pandas as pd

from reproduction.chapter5.cells import p_cell
from reproduction.chapter5.design import TRIPLES
from reproduction.chapter5.expected import expected_outcome
from reproduction.chapter5.mean_test import p_value
from reproduction.chapter5.names import DATABASES, kernel_title
from reproduction.chapter5.panels import panels
from reproduction.engine.job import Job
from reproduction.render.tables import write_table

_COLUMNS = ("database", "kernel", "order", "data_sets", "law", "expected", "observed", "p_value")


def joint_shares(components: pd.DataFrame) -> pd.DataFrame:
    """A row for each database, kernel and run of three components that some data set has."""
    rows = []
    for key, panel in panels(components).items():
        terms = panel.law(TRIPLES), expected_outcome(panel, TRIPLES), panel.outcome(TRIPLES)
        for order, (law, expected, observed) in zip(
            TRIPLES, np.transpose(terms, (2, 0, 1)), strict=True
        ):
            if count := np.isfinite(law).sum():
                means = np.nanmean([law, expected, observed], axis=1)
                name = " > ".join(map(str, order))
                rows.append((*key, name, count, *means, p_value(observed - expected)))
    return pd.DataFrame(rows, columns=list(_COLUMNS))


def write_joint_table(job: Job, joint: pd.DataFrame) -> None:
    cells = pd.DataFrame(
        {
            "Database": joint["database"].map(DATABASES),
            "Kernel": joint["kernel"].map(kernel_title),
            "Order": joint["order"],
            "m": joint["data_sets"],
            **{name.title(): joint[name].map("{:.3f}".format) for name in _COLUMNS[4:7]},
            "p": list(map(p_cell, joint.to_dict("records"))),
        }
    )
    caption = (
        "Three components at once. Observed is the share of the m data sets in which the "
        "components' correlations with the response fall in the order shown. Law is the mean of "
        "the joint law, and Expected is that law with the noise of finite samples. p tests "
        "Observed against Expected, and is not adjusted for the number of tests."
    )
    write_table(job, "table_5_joint", cells, caption)
