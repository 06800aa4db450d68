"""The audit of every printed number, the calibration of its rules, and all the findings."""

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


use rule step from template as audit with:
    """Join the studies' comparisons."""
    input:
        recipe("audit.join"),
        parts=expand("results/{study}/audit.csv", study=["chapter5", "chapter10", "chapter11", "hilbert"]),
    output:
        audit=report("results/audit.csv", category="Audit"),
        causes="results/causes.csv",


use rule step from template as calibration with:
    """How often each verdict rule errs when the paper is right, and notices when it is wrong."""
    input:
        recipe("calibration.run", "seed", "calibration.trials", "calibration.redraws"),
        **EVIDENCE,
        resampled="results/hilbert/resampled.csv",
    output:
        calibration="results/calibration.csv",
        law="results/calibration/law.csv",
        stability="results/calibration/stability.csv",


use rule step from template as calibration_tables with:
    """The tables of the calibration and of the witness."""
    input:
        recipe("calibration.tables", "calibration.trials", "label"),
        **rules.calibration.output,
        witness="results/chapter10/witness.csv",
    output:
        [table_files(f"table_{name}") for name in ("calibration", "calibration_law", "witness")],


use rule step from template as findings with:
    """Every disagreement, erratum, theorem check and claim, with its evidence and verdict."""
    input:
        recipe("findings.collect"),
        **EVIDENCE,
        **rules.calibration.output,
        chapter5="results/chapter5/summary.csv",
        corrections="results/chapter10/corrections.csv",
        routines="results/chapter10/routines.csv",
        witness="results/chapter10/witness.csv",
    output:
        findings=report("results/findings.csv", category="Audit"),
        claims=report("results/claims.csv", caption=str(PROJECT / "workflow" / "report" / "claims.rst"), category="Audit"),
