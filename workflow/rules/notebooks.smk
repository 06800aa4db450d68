"""The notebooks, run by papermill and exported to HTML."""

NOTEBOOK_READS = {
    "chapter5": [*CHAPTER5_TARGETS, *CLAIMS_TARGETS, "results/chapter5/summary.csv", "results/data/rdatasets.zip"],
    "chapter10": [*CHAPTER10_TARGETS, *CLAIMS_TARGETS, *rules.chapter10_audit.output],
    "chapter11": [*CHAPTER11_TARGETS, *CLAIMS_TARGETS],
    "hilbert": [*HILBERT_TARGETS, *CLAIMS_TARGETS, "results/hilbert/audit.csv"],
    "cell": ["results/chapter10/summary.csv", "results/chapter10/audit.csv"],
    "own_data": [],
}
NOTEBOOKS_TARGETS = expand("results/notebooks/{name}.html", name=NOTEBOOK_READS)


rule notebook:
    """Run one notebook."""
    input:
        recipe("notebooks.steps.{name}", "label"),
        notebook=PROJECT / "notebooks" / "{name}.ipynb",
        results=lambda wildcards: unmarked(NOTEBOOK_READS[wildcards.name]),
    output:
        page="results/notebooks/{name}.html",
        executed="results/notebooks/{name}.ipynb",
    log:
        "results/logs/notebook_{name}.log",
    wildcard_constraints:
        name="|".join(NOTEBOOK_READS),
    run:
        step(rule, input, output, log, threads)
