"""What the papers claim in words."""

CLAIMS_TARGETS = ["results/claims.csv"]


rule claims:
    """Each claim, with a computed measure and a verdict."""
    input:
        recipe("claims.judge"),
        components=expand(CHAPTER5_COMPONENTS, database=DATABASES),
        equality="results/chapter5/equality.csv",
        summary="results/chapter10/summary.csv",
        measures="results/chapter11/measures.csv",
        scores="results/chapter11/scores.csv",
        pairs="results/hilbert/pairs.csv",
        checks="results/theorems/checks.csv",
    output:
        claims=report(
            "results/claims.csv",
            caption=str(PROJECT / "workflow" / "report" / "claims.rst"),
            category="Audit",
        ),
    run:
        step(rule, input, output, threads)
