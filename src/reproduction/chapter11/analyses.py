"""The five analyses of Chapter 11: which rows, columns and methods each uses."""

from dataclasses import dataclass

import pandas as pd

HARDWARE_PREDICTORS = ("MYCT", "MMIN", "MMAX", "CACH", "CHMIN", "CHMAX")
ECOLI_PREDICTORS = ("mcg", "gvh", "lip", "chg", "aac", "alm1", "alm2")
BINARY = ("lip", "chg")
SMALL_SITES = ("omL", "imL", "imS")
METHODS = ("SIR", "SAVE", "DR", "SVMIR-LVR", "SVMIR-OVA")

# The name and colour of each site in Table 11.1, in its order.
SITES = {
    "cp": ("cytoplasm", "black"),
    "im": ("inner membrane, no signal sequence", "red"),
    "pp": ("periplasm", "light blue"),
    "imU": ("inner membrane, uncleavable signal", "yellow"),
    "om": ("outer membrane", "purple"),
    "omL": ("outer membrane lipoprotein", "grey"),
    "imL": ("inner membrane lipoprotein", "blue"),
    "imS": ("inner membrane, cleavable signal", "green"),
}


@dataclass(frozen=True)
class Analysis:
    subject: str
    table: str
    response: str
    predictors: tuple[str, ...]
    without_sites: tuple[str, ...] = ()

    def rows(self, table: pd.DataFrame) -> pd.DataFrame:
        """The rows used. `odd` marks those with the rarer value of a binary attribute."""
        table = table[~table[self.response].isin(self.without_sites)]
        binary = table.filter(BINARY)
        return table.assign(odd=(binary != binary.median()).any(axis=1))


def _ecoli(subject: str, dropped: tuple[str, ...], sites: tuple[str, ...] = ()) -> Analysis:
    kept = tuple(name for name in ECOLI_PREDICTORS if name not in dropped)
    return Analysis(f"E. coli, {subject}", "ecoli", "site", kept, sites)


# In the order of the figures, two to each.
ANALYSES = {
    "hardware": Analysis("Computer hardware", "computer_hardware", "PRP", HARDWARE_PREDICTORS),
    "ecoli": _ecoli("all data", ()),
    "ecoli_no_binary": _ecoli("no binary predictors", BINARY),
    "ecoli_large": _ecoli("five largest classes", ("chg",), SMALL_SITES),
    "ecoli_large_no_binary": _ecoli("five classes, no binary predictors", BINARY, SMALL_SITES),
}
