"""The audit of every printed number, the calibration of its rules, and all the findings."""

AUDIT_TARGETS = ["results/audit.csv"]
CLAIMS_TARGETS = ["results/claims.csv"]
FINDINGS_TARGETS = ["results/findings.csv"]
CALIBRATION_TARGETS = [
    file for name in ("calibration", "calibration_law", "witness") for file in table_files(f"table_{name}")
]

# What the verdicts rest on.
EVIDENCE = {
    "audit": "results/audit.csv",
    "components": expand(CHAPTER5_COMPONENTS, database=DATABASES),
    "published": PROJECT / "data" / "published" / "chapter5.csv",
    "equality": "results/chapter5/equality.csv",
    "chapter10": "results/chapter10/summary.csv",
    "halves": "results/chapter10/halves.csv",
    "measures": "results/chapter11/measures.csv",
    "scores": "results/chapter11/scores.csv",
    "chapter12": "results/chapter12/summary.csv",
    "agreements": "results/nonlinear/agreements.csv",
    "brownian": "results/hilbert/summary.csv",
    "pairs": "results/hilbert/pairs.csv",
    "curves": "results/hilbert/curves.csv",
    "checks": "results/theorems/checks.csv",
}
CALIBRATED = {
    "calibration": "results/calibration.csv",
    "law": "results/calibration/law.csv",
    "stability": "results/calibration/stability.csv",
}


rule audit:
    """Join the studies' comparisons."""
    input:
        recipe("audit.join"),
        parts=expand("results/{study}/audit.csv", study=["chapter5", "chapter10", "chapter11", "hilbert"]),
    output:
        audit=report("results/audit.csv", category="Audit"),
        causes="results/causes.csv",
    log:
        "results/logs/audit.log",
    run:
        step(rule, input, output, log, threads)


rule calibration:
    """How often each verdict rule errs when the paper is right, and notices when it is wrong."""
    input:
        recipe("calibration.run", "seed", "calibration.trials", "calibration.redraws"),
        **EVIDENCE,
        resampled="results/hilbert/resampled.csv",
    output:
        **CALIBRATED,
    log:
        "results/logs/calibration.log",
    run:
        step(rule, input, output, log, threads)


rule calibration_tables:
    """The tables of the calibration and of the witness."""
    input:
        recipe("calibration.tables", "calibration.trials", "label"),
        **CALIBRATED,
        witness="results/chapter10/witness.csv",
    output:
        CALIBRATION_TARGETS,
    log:
        "results/logs/calibration_tables.log",
    run:
        step(rule, input, output, log, threads)


rule findings:
    """Every disagreement, erratum, theorem check and claim, with its evidence and verdict."""
    input:
        recipe("findings.collect"),
        **EVIDENCE,
        **CALIBRATED,
        chapter5="results/chapter5/summary.csv",
        corrections="results/chapter10/corrections.csv",
        routines="results/chapter10/routines.csv",
        witness="results/chapter10/witness.csv",
    output:
        findings=report("results/findings.csv", category="Audit"),
        claims=report("results/claims.csv", caption=str(PROJECT / "workflow" / "report" / "claims.rst"), category="Audit"),
    log:
        "results/logs/findings.log",
    run:
        step(rule, input, output, log, threads)
