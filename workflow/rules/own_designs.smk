"""Simulation designs from the config, each to its own table and figure."""


use rule step from template as design_simulate with:
    """Every cell's distance in one batch of a design's replicates."""
    input:
        recipe("own_designs.simulate", "seed", "own_designs.{name}.grid"),
    output:
        distances="results/designs/{name}/{batch}.csv",


use rule step from template as design_show with:
    """A design's means and standard deviations, as a table and as a figure."""
    input:
        recipe("own_designs.show", "style", "label", "chapter10", "own_designs.{name}", name=config["own_designs"]),
        batches=lambda wildcards: expand(
            "results/designs/{name}/{batch}.csv",
            name=wildcards.name,
            batch=batches(config["chapter10"] | config["own_designs"][wildcards.name]),
        ),
    output:
        table_files("table_design_{name}"),
        figure_files("figure_design_{name}"),
        summary="results/designs/{name}/summary.csv",
