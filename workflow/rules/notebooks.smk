"""The notebooks, run by papermill and exported to HTML."""

NOTEBOOK_READS = {
    "chapter5": [*made_in("chapter5"), "results/claims.csv", "results/data/rdatasets.zip"],
    **{name: [*made_in(name), "results/claims.csv"] for name in ("chapter10", "chapter11", "hilbert")},
    "cell": ["results/chapter10/summary.csv", "results/chapter10/audit.csv"],
    "own_data": [],
}


use rule step from template as notebook with:
    """Run one notebook."""
    input:
        recipe("notebooks.steps.{name}", "label", name=NOTEBOOK_READS),
        notebook=PROJECT / "notebooks" / "{name}.ipynb",
        results=lambda wildcards: NOTEBOOK_READS[wildcards.name],
    output:
        page="results/notebooks/{name}.html",
        executed="results/notebooks/{name}.ipynb",
    priority: -1  # By then all compiled code is cached.
