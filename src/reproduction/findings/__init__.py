"""results/findings.csv: every disagreement, erratum, theorem check and claim, as data."""
