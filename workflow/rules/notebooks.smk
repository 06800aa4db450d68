"""The notebooks, run by papermill and exported to HTML."""

NOTEBOOKS_TARGETS = [
    f"results/notebooks/{name}.html"
    for name in ("chapter5", "chapter10", "chapter11", "hilbert", "cell", "own_data")
]


rule notebook_chapter5:
    """Run notebooks/chapter5.ipynb."""
    input:
        notebook=PROJECT / "notebooks" / "chapter5.ipynb",
        results=unmarked([*CHAPTER5_TARGETS, *CLAIMS_TARGETS, "results/chapter5/summary.csv", "results/data/rdatasets.zip"]),
    output:
        page="results/notebooks/chapter5.html",
        executed="results/notebooks/chapter5.ipynb",
    log:
        "results/logs/notebook_chapter5.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        job=job("notebooks.steps.chapter5", "label"),
    shell:
        RUN_STEP


rule notebook_chapter10:
    """Run notebooks/chapter10.ipynb."""
    input:
        notebook=PROJECT / "notebooks" / "chapter10.ipynb",
        results=unmarked([*CHAPTER10_TARGETS, *CLAIMS_TARGETS, *rules.chapter10_audit.output]),
    output:
        page="results/notebooks/chapter10.html",
        executed="results/notebooks/chapter10.ipynb",
    log:
        "results/logs/notebook_chapter10.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        job=job("notebooks.steps.chapter10", "label"),
    shell:
        RUN_STEP


rule notebook_chapter11:
    """Run notebooks/chapter11.ipynb."""
    input:
        notebook=PROJECT / "notebooks" / "chapter11.ipynb",
        results=unmarked([*CHAPTER11_TARGETS, *CLAIMS_TARGETS]),
    output:
        page="results/notebooks/chapter11.html",
        executed="results/notebooks/chapter11.ipynb",
    log:
        "results/logs/notebook_chapter11.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        job=job("notebooks.steps.chapter11", "label"),
    shell:
        RUN_STEP


rule notebook_hilbert:
    """Run notebooks/hilbert.ipynb."""
    input:
        notebook=PROJECT / "notebooks" / "hilbert.ipynb",
        results=unmarked([*HILBERT_TARGETS, *CLAIMS_TARGETS, "results/hilbert/audit.csv"]),
    output:
        page="results/notebooks/hilbert.html",
        executed="results/notebooks/hilbert.ipynb",
    log:
        "results/logs/notebook_hilbert.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        job=job("notebooks.steps.hilbert", "label"),
    shell:
        RUN_STEP


rule notebook_cell:
    """Run notebooks/cell.ipynb."""
    input:
        notebook=PROJECT / "notebooks" / "cell.ipynb",
        results=["results/chapter10/summary.csv", "results/chapter10/audit.csv"],
    output:
        page="results/notebooks/cell.html",
        executed="results/notebooks/cell.ipynb",
    log:
        "results/logs/notebook_cell.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        job=job("notebooks.steps.cell", "label"),
    shell:
        RUN_STEP


rule notebook_own_data:
    """Run notebooks/own_data.ipynb."""
    input:
        notebook=PROJECT / "notebooks" / "own_data.ipynb",
    output:
        page="results/notebooks/own_data.html",
        executed="results/notebooks/own_data.ipynb",
    log:
        "results/logs/notebook_own_data.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        job=job("notebooks.steps.own_data", "label"),
    shell:
        RUN_STEP
