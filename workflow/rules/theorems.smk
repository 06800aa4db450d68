"""The theorems of both papers, by simulation."""

THEOREMS_TARGETS = [*table_files("table_theorems"), *figure_files("figure_theorems")]


rule theorems_simulate:
    """Each check's frequencies, with Monte Carlo errors."""
    input:
        ANCHOR,
    output:
        checks="results/theorems/checks.csv",
    log:
        "results/logs/theorems_simulate.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=500,
        runtime=5 + config["theorems"]["repeats"] // 2000,
    params:
        job=job("theorems.simulate", "seed", "theorems"),
    shell:
        RUN_STEP


rule theorems_table:
    """The checks and their outcomes."""
    input:
        checks="results/theorems/checks.csv",
    output:
        table_files("table_theorems"),
    log:
        "results/logs/theorems_table.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        job=job("theorems.table", "label"),
    shell:
        RUN_STEP


rule theorems_figure:
    """Simulated frequency against formula."""
    input:
        checks="results/theorems/checks.csv",
    output:
        figure_files("figure_theorems"),
    log:
        "results/logs/theorems_figure.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        job=job("theorems.figure", "style", "label"),
    shell:
        RUN_STEP
