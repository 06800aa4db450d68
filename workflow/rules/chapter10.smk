"""Chapter 10: the simulations of Tables 10.1 to 10.11."""

CHAPTER10_TARGETS = [
    file
    for number in range(1, 12)
    for variant in ("", "_as_printed")
    for file in table_files(f"table_10_{number}{variant}")
]


rule chapter10_simulate:
    """Every cell's distance in one batch of replicates."""
    input:
        ANCHOR,
    output:
        distances="results/chapter10/distances/{batch}.csv",
    log:
        "results/logs/chapter10_simulate_{batch}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=500 + config["chapter10"]["batch_size"],
        runtime=5 + config["chapter10"]["batch_size"] // 20,
    params:
        job=job("chapter10.simulate", "seed"),
    shell:
        RUN_STEP


rule chapter10_summary:
    """Each cell's mean and standard deviation, with Monte Carlo errors."""
    input:
        batches=expand("results/chapter10/distances/{batch}.csv", batch=batches(config["chapter10"])),
    output:
        summary="results/chapter10/summary.csv",
    log:
        "results/logs/chapter10_summary.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=500 + config["chapter10"]["replicates"] // 20,
        runtime=20,
    params:
        job=job("chapter10.summary", "chapter10"),
    shell:
        RUN_STEP


rule chapter10_tables:
    """The eleven tables, as run and as printed."""
    input:
        summary="results/chapter10/summary.csv",
    output:
        CHAPTER10_TARGETS,
    log:
        "results/logs/chapter10_tables.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        job=job("chapter10.tables", "label"),
    shell:
        RUN_STEP


rule chapter10_audit:
    """The printed numbers beside ours, and what each correction to the text explains."""
    input:
        summary="results/chapter10/summary.csv",
        published=PROJECT / "data" / "published" / "chapter10.csv",
    output:
        audit="results/chapter10/audit.csv",
        corrections="results/chapter10/corrections.csv",
    log:
        "results/logs/chapter10_audit.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        job=job("chapter10.audit"),
    shell:
        RUN_STEP
