"""Jones and Artemiou (2020): the Brownian-motion study, and their law on real curves."""

HILBERT_TARGETS = [*figure_files("hilbert_1"), *figure_files("hilbert_2"), *table_files("table_curves")]


rule hilbert_simulate:
    """How often each pair of components meets inequality (4)."""
    input:
        recipe("hilbert.simulate", "seed", "hilbert"),
    output:
        pairs="results/hilbert/pairs.csv",
        summary="results/hilbert/summary.csv",
        resampled="results/hilbert/resampled.csv",
    log:
        "results/logs/hilbert_simulate.log",
    run:
        step(rule, input, output, log, threads)


rule hilbert_audit:
    """The study's two printed numbers beside ours."""
    input:
        recipe("hilbert.audit"),
        summary="results/hilbert/summary.csv",
        published=PROJECT / "data" / "published" / "hilbert.csv",
    output:
        audit="results/hilbert/audit.csv",
    log:
        "results/logs/hilbert_audit.log",
    run:
        step(rule, input, output, log, threads)


rule hilbert_figure:
    """One of the second paper's two figures."""
    input:
        recipe("hilbert.figures", "style", "label"),
        pairs="results/hilbert/pairs.csv",
    output:
        figure_files("hilbert_{number}"),
    log:
        "results/logs/hilbert_figure_{number}.log",
    wildcard_constraints:
        number="[12]",
    run:
        step(rule, input, output, log, threads)


rule hilbert_curves:
    """The arctan law on spectra, growth curves and temperatures."""
    input:
        recipe("hilbert.curves", "seed", "label"),
    output:
        table_files("table_curves"),
        curves="results/hilbert/curves.csv",
    log:
        "results/logs/hilbert_curves.log",
    run:
        step(rule, input, output, log, threads)
