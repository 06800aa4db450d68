"""One audit of every printed number."""

AUDIT_TARGETS = ["results/audit.csv"]


rule audit:
    """Join the studies' comparisons."""
    input:
        parts=expand("results/{study}/audit.csv", study=["chapter5", "chapter10", "chapter11", "hilbert"]),
    output:
        audit=report("results/audit.csv", category="Audit"),
    log:
        "results/logs/audit.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        job=job("audit.join"),
    shell:
        RUN_STEP
