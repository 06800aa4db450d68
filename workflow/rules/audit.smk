"""One audit of every printed number."""

AUDIT_TARGETS = ["results/audit.csv"]


rule audit:
    """Join the studies' comparisons."""
    input:
        recipe("audit.join"),
        parts=expand("results/{study}/audit.csv", study=["chapter5", "chapter10", "chapter11", "hilbert"]),
    output:
        audit=report("results/audit.csv", category="Audit"),
    run:
        step(rule, input, output, threads)
