"""Jones and Artemiou (2020): the Brownian-motion study."""

HILBERT_TARGETS = [*figure_files("hilbert_1"), *figure_files("hilbert_2")]


rule hilbert_simulate:
    """How often each pair of components meets inequality (4)."""
    input:
        recipe("hilbert.simulate", "seed", "hilbert"),
    output:
        pairs="results/hilbert/pairs.csv",
        summary="results/hilbert/summary.csv",
    run:
        step(rule, input, output, threads)


rule hilbert_audit:
    """The study's two printed numbers beside ours."""
    input:
        recipe("hilbert.audit"),
        pairs="results/hilbert/pairs.csv",
        summary="results/hilbert/summary.csv",
        published=PROJECT / "data" / "published" / "hilbert.csv",
    output:
        audit="results/hilbert/audit.csv",
    run:
        step(rule, input, output, threads)


rule hilbert_figure:
    """One of the second paper's two figures."""
    input:
        recipe("hilbert.figures", "style", "label"),
        pairs="results/hilbert/pairs.csv",
    output:
        figure_files("hilbert_{number}"),
    wildcard_constraints:
        number="[12]",
    run:
        step(rule, input, output, threads)
