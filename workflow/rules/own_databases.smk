"""A user's own folders of data sets, through the steps of Chapter 5: see docs/data.md."""

OWN_DATABASES_TARGETS = expand(
    ["results/tables/database_{name}.csv", "figures/correlations_{name}.png"],
    name=config["own_databases"],
)


rule own_database_components:
    """Eigenvalues and correlations of five kernel components, for each set in the manifest."""
    input:
        recipe(
            "chapter5.own", "own_databases.{name}", "seed", "chapter5.kernels", "chapter5.largest"
        ),
        manifest=lambda wildcards: config["own_databases"][wildcards.name],
    output:
        components="results/own_databases/{name}/components.csv",
    log:
        "results/logs/own_database_components_{name}.log",
    resources:
        mem_mb=4000,
        runtime=240,
    run:
        step(rule, input, output, log, threads)


rule own_database_summary:
    """Π̂ and P̂ with bootstrap intervals, and the tests that they are equal."""
    input:
        recipe("chapter5.summary", "seed", "chapter5.resamples"),
        components="results/own_databases/{name}/components.csv",
    output:
        summary="results/own_databases/{name}/summary.csv",
        equality="results/own_databases/{name}/equality.csv",
    log:
        "results/logs/own_database_summary_{name}.log",
    resources:
        mem_mb=2000,
        runtime=10,
    run:
        step(rule, input, output, log, threads)


rule own_database_table:
    """The database's table of Π̂ and P̂."""
    input:
        recipe("chapter5.database_table", "chapter5.kernels", "label"),
        summary="results/own_databases/{name}/summary.csv",
        equality="results/own_databases/{name}/equality.csv",
    output:
        table_files("database_{name}"),
    log:
        "results/logs/own_database_table_{name}.log",
    run:
        step(rule, input, output, log, threads)


rule own_database_figure:
    """The database's figure of correlations by component."""
    input:
        recipe("chapter5.database_figure", "chapter5.kernels", "style", "label"),
        components="results/own_databases/{name}/components.csv",
        summary="results/own_databases/{name}/summary.csv",
    output:
        figure_files("correlations_{name}"),
    log:
        "results/logs/own_database_figure_{name}.log",
    run:
        step(rule, input, output, log, threads)
