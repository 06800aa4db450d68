"""Section 9.4 put to work: nonlinear predictors, and the vowel data of Chapter 12."""


use rule step from template as nonlinear_study with:
    """Fit linear and nonlinear methods to simulated samples and to the vowel data."""
    input:
        recipe("nonlinear.compute", "seed"),
        uci="results/data/uci.zip",
    output:
        agreements="results/nonlinear/agreements.csv",
        example="results/nonlinear/example.csv",
        vowel_errors="results/nonlinear/vowel_errors.csv",
        vowel_scores="results/nonlinear/vowel_scores.csv",


use rule step from template as nonlinear_show with:
    """The table and the figure of the recovered predictors and of the vowels."""
    input:
        recipe("nonlinear.show", "style", "label"),
        **rules.nonlinear_study.output,
    output:
        table_files("table_nonlinear"),
        figure_files("figure_nonlinear"),
