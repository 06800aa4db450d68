"""The page and the article that a reviewer reads."""

AGREEMENT_TARGETS = figure_files("figure_agreement")
REPORT_TARGETS = ["results/report.html", "results/report.pdf"]

# What the page and the article both draw on.
ACCOUNT = {
    "audit": "results/audit.csv",
    "findings": "results/findings.csv",
    "causes": "results/causes.csv",
    "calibration": "results/calibration.csv",
    "corrections": "results/chapter10/corrections.csv",
}
ACCOUNT_SETTINGS = ("label", "seed", "chapter10", "hilbert")

# The page's tables and figures, by section. Those of any other study are shown as new work.
SHELVES = {
    "agreement": unmarked(AGREEMENT_TARGETS),
    "calibrated": unmarked(CALIBRATION_TARGETS),
    "theorems": unmarked(THEOREMS_TARGETS),
    "chapter5": unmarked(CHAPTER5_TARGETS),
    "chapter8": unmarked(CHAPTER8_TARGETS),
    "chapter10": unmarked(CHAPTER10_TARGETS),
    "chapter11": unmarked(CHAPTER11_TARGETS),
    "hilbert": unmarked(HILBERT_TARGETS),
    "own": unmarked([*OWN_DESIGNS_TARGETS, *OWN_DATABASES_TARGETS]),
}
SHELVES["new"] = [
    file
    for name, files in list(globals().items())
    if name.endswith("_TARGETS")
    for file in unmarked(files)
    if file.startswith(("figures/", "results/tables/"))
    and not any(file in shelf for shelf in SHELVES.values())
]


rule agreement_figure:
    """Printed against reproduced, for every cell of Chapter 10."""
    input:
        recipe("report.agreement", "style", "label"),
        audit="results/chapter10/audit.csv",
    output:
        AGREEMENT_TARGETS,
    log:
        "results/logs/agreement_figure.log",
    run:
        step(rule, input, output, log, threads)


rule report:
    """Every finding, table and figure, on one page that works offline."""
    input:
        recipe("report.page", *ACCOUNT_SETTINGS, "chapter5", "own_designs", "own_databases"),
        **ACCOUNT,
        **SHELVES,
        selection="results/data/rdatasets_selection.csv",
        manifests=expand(MANIFEST, database=[*FETCHED_DATABASES, "uci"]),
    output:
        page="results/report.html",
    log:
        "results/logs/report.log",
    run:
        step(rule, input, output, log, threads)


rule article:
    """The main findings, typeset as a short replication article."""
    input:
        recipe("report.article", *ACCOUNT_SETTINGS, "style.formats"),
        **ACCOUNT,
        figures=unmarked([*AGREEMENT_TARGETS, *figure_files("figure_11_3")]),
        tables=["results/tables/table_12_advantages.csv"],
    output:
        article="results/report.pdf",
    log:
        "results/logs/article.log",
    run:
        step(rule, input, output, log, threads)
