"""Jones and Artemiou (2020): the Brownian-motion study."""

HILBERT_TARGETS = [*figure_files("hilbert_1"), *figure_files("hilbert_2")]


rule hilbert_simulate:
    """How often each pair of components meets inequality (4)."""
    input:
        ANCHOR,
    output:
        pairs="results/hilbert/pairs.csv",
        summary="results/hilbert/summary.csv",
    log:
        "results/logs/hilbert_simulate.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=500,
        runtime=10,
    params:
        job=job("hilbert.simulate", "seed", "hilbert"),
    shell:
        RUN_STEP


rule hilbert_audit:
    """The study's two printed numbers beside ours."""
    input:
        pairs="results/hilbert/pairs.csv",
        summary="results/hilbert/summary.csv",
        published=PROJECT / "data" / "published" / "hilbert.csv",
    output:
        audit="results/hilbert/audit.csv",
    log:
        "results/logs/hilbert_audit.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        job=job("hilbert.audit"),
    shell:
        RUN_STEP


rule hilbert_figure:
    """One of the second paper's two figures."""
    input:
        pairs="results/hilbert/pairs.csv",
    output:
        figure_files("hilbert_{number}"),
    log:
        "results/logs/hilbert_{number}.log",
    wildcard_constraints:
        number="[12]",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        job=job("hilbert.figures", "style", "label"),
    shell:
        RUN_STEP
