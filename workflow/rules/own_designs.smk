"""Simulation designs from the config, each to its own table and figure."""

OWN_DESIGNS_TARGETS = [
    file
    for name in config["own_designs"]
    for file in table_files(f"table_design_{name}") + figure_files(f"figure_design_{name}")
]


rule design_simulate:
    """Every cell's distance in one batch of a design's replicates."""
    input:
        recipe("own_designs.simulate", "seed", "own_designs.{name}.grid"),
    output:
        distances="results/designs/{name}/{batch}.csv",
    log:
        "results/logs/design_simulate_{name}_{batch}.log",
    resources:
        mem_mb=2000,
        runtime=60,
    run:
        step(rule, input, output, log, threads)


rule design_table:
    """A design's means and standard deviations."""
    input:
        recipe("own_designs.table", "label", "chapter10", "own_designs.{name}"),
        batches=lambda wildcards: expand(
            "results/designs/{name}/{batch}.csv",
            name=wildcards.name,
            batch=batches(config["chapter10"] | config["own_designs"][wildcards.name]),
        ),
    output:
        table_files("table_design_{name}"),
        summary="results/designs/{name}/summary.csv",
    log:
        "results/logs/design_table_{name}.log",
    resources:
        mem_mb=2000,
        runtime=10,
    run:
        step(rule, input, output, log, threads)


rule design_figure:
    """A design's means with their Monte Carlo errors."""
    input:
        recipe("own_designs.figure", "style", "label"),
        summary="results/designs/{name}/summary.csv",
    output:
        figure_files("figure_design_{name}"),
    log:
        "results/logs/design_figure_{name}.log",
    run:
        step(rule, input, output, log, threads)
