"""Section 9.4 put to work: nonlinear predictors, and the vowel data of Chapter 12."""

NONLINEAR_TARGETS = ["results/tables/table_nonlinear.csv", "figures/figure_nonlinear.png"]


rule nonlinear_study:
    """Fit linear and nonlinear methods to simulated samples and to the vowel data."""
    input:
        uci="results/data/uci.zip",
    output:
        agreements="results/nonlinear/agreements.csv",
        example="results/nonlinear/example.csv",
        vowel_errors="results/nonlinear/vowel_errors.csv",
        vowel_scores="results/nonlinear/vowel_scores.csv",
    log:
        "results/logs/nonlinear_study.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=1000,
        runtime=5,
    params:
        job=job("nonlinear.compute", "seed"),
    shell:
        RUN_STEP


rule nonlinear_table:
    """Tabulate the recovered predictors and the vowel errors."""
    input:
        agreements="results/nonlinear/agreements.csv",
        vowel_errors="results/nonlinear/vowel_errors.csv",
    output:
        table_files("table_nonlinear"),
    log:
        "results/logs/nonlinear_table.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        job=job("nonlinear.table", "label"),
    shell:
        RUN_STEP


rule nonlinear_figure:
    """Draw a recovered radius, and the vowels in two dimensions."""
    input:
        example="results/nonlinear/example.csv",
        vowel_scores="results/nonlinear/vowel_scores.csv",
    output:
        figure_files("figure_nonlinear"),
    log:
        "results/logs/nonlinear_figure.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        job=job("nonlinear.figure", "style", "label"),
    shell:
        RUN_STEP
