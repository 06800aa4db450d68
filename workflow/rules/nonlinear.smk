"""Section 9.4 put to work: nonlinear predictors, and the vowel data of Chapter 12."""

NONLINEAR_TARGETS = ["results/tables/table_nonlinear.csv", "figures/figure_nonlinear.png"]


rule nonlinear_study:
    """Fit linear and nonlinear methods to simulated samples and to the vowel data."""
    input:
        recipe("nonlinear.compute", "seed"),
        uci="results/data/uci.zip",
    output:
        agreements="results/nonlinear/agreements.csv",
        example="results/nonlinear/example.csv",
        vowel_errors="results/nonlinear/vowel_errors.csv",
        vowel_scores="results/nonlinear/vowel_scores.csv",
    log:
        "results/logs/nonlinear_study.log",
    resources:
        mem_mb=1000,
        runtime=5,
    run:
        step(rule, input, output, log, threads)


rule nonlinear_table:
    """Tabulate the recovered predictors and the vowel errors."""
    input:
        recipe("nonlinear.table", "label"),
        agreements="results/nonlinear/agreements.csv",
        vowel_errors="results/nonlinear/vowel_errors.csv",
    output:
        table_files("table_nonlinear"),
    log:
        "results/logs/nonlinear_table.log",
    run:
        step(rule, input, output, log, threads)


rule nonlinear_figure:
    """Draw a recovered radius, and the vowels in two dimensions."""
    input:
        recipe("nonlinear.figure", "style", "label"),
        example="results/nonlinear/example.csv",
        vowel_scores="results/nonlinear/vowel_scores.csv",
    output:
        figure_files("figure_nonlinear"),
    log:
        "results/logs/nonlinear_figure.log",
    run:
        step(rule, input, output, log, threads)
