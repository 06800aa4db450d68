"""A user's own folders of data sets, through the steps of Chapter 5: see docs/data.md."""


use rule step from template as own_database_components with:
    """Eigenvalues and correlations of five kernel components, for each set in the manifest."""
    input:
        recipe("chapter5.own", "own_databases.{name}", "seed", "chapter5.kernels", "chapter5.largest"),
        manifest=lambda wildcards: config["own_databases"][wildcards.name],
    output:
        components="results/own_databases/{name}/components.csv",
    resources:
        mem_mb=4000,
        runtime=240,


use rule step from template as own_database_summary with:
    """Π̂ and P̂ with bootstrap intervals, and the tests that they are equal."""
    input:
        recipe("chapter5.summary", "seed", "chapter5.resamples"),
        components="results/own_databases/{name}/components.csv",
    output:
        summary="results/own_databases/{name}/summary.csv",
        equality="results/own_databases/{name}/equality.csv",


use rule step from template as own_database_table with:
    """The database's table of Π̂ and P̂."""
    input:
        recipe("chapter5.database_table", "chapter5.kernels", "label", name=config["own_databases"]),
        **rules.own_database_summary.output,
    output:
        table_files("database_{name}"),


use rule step from template as own_database_figure with:
    """The database's figure of correlations by component."""
    input:
        recipe("chapter5.database_figure", "chapter5.kernels", "style", "label", name=config["own_databases"]),
        components="results/own_databases/{name}/components.csv",
        summary="results/own_databases/{name}/summary.csv",
    output:
        figure_files("correlations_{name}"),
