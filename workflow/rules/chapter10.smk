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
        recipe("chapter10.simulate", "seed"),
    output:
        distances="results/chapter10/distances/{batch}.csv",
    resources:
        mem_mb=500 + config["chapter10"]["batch_size"],
        runtime=5 + config["chapter10"]["batch_size"] // 20,
    run:
        step(rule, input, output, threads)


rule chapter10_summary:
    """Each cell's mean and standard deviation, with Monte Carlo errors."""
    input:
        recipe("chapter10.summary", "chapter10"),
        batches=expand("results/chapter10/distances/{batch}.csv", batch=batches(config["chapter10"])),
    output:
        summary="results/chapter10/summary.csv",
    resources:
        mem_mb=500 + config["chapter10"]["replicates"] // 20,
        runtime=20,
    run:
        step(rule, input, output, threads)


rule chapter10_tables:
    """The eleven tables, as run and as printed."""
    input:
        recipe("chapter10.tables", "label"),
        summary="results/chapter10/summary.csv",
    output:
        CHAPTER10_TARGETS,
    run:
        step(rule, input, output, threads)


rule chapter10_audit:
    """The printed numbers beside ours, and what each correction to the text explains."""
    input:
        recipe("chapter10.audit"),
        summary="results/chapter10/summary.csv",
        published=PROJECT / "data" / "published" / "chapter10.csv",
    output:
        audit="results/chapter10/audit.csv",
        corrections="results/chapter10/corrections.csv",
    run:
        step(rule, input, output, threads)
