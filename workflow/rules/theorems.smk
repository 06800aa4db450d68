"""The theorems of both papers, by simulation."""

THEOREMS_TARGETS = [*table_files("table_theorems"), *figure_files("figure_theorems")]


rule theorems_simulate:
    """Each check's frequencies, with Monte Carlo errors."""
    input:
        recipe("theorems.simulate", "seed", "theorems"),
    output:
        checks="results/theorems/checks.csv",
    log:
        "results/logs/theorems_simulate.log",
    resources:
        mem_mb=500,
        runtime=5 + config["theorems"]["repeats"] // 2000,
    run:
        step(rule, input, output, log, threads)


rule theorems_table:
    """The checks and their outcomes."""
    input:
        recipe("theorems.table", "label"),
        checks="results/theorems/checks.csv",
    output:
        table_files("table_theorems"),
    log:
        "results/logs/theorems_table.log",
    run:
        step(rule, input, output, log, threads)


rule theorems_figure:
    """Simulated frequency against formula."""
    input:
        recipe("theorems.figure", "style", "label"),
        checks="results/theorems/checks.csv",
    output:
        figure_files("figure_theorems"),
    log:
        "results/logs/theorems_figure.log",
    run:
        step(rule, input, output, log, threads)
