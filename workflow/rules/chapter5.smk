"""Chapter 5: the predictive potential of kernel principal components, in four databases."""

from reproduction.chapter5.names import DATABASES, item_number

CHAPTER5_NUMBERS = [item_number(kernel) for kernel in config["chapter5"]["kernels"]]
CHAPTER5_TABLES = [
    *CHAPTER5_NUMBERS,
    *("rdatasets", "every_response", "equality", "joint", "noise", "square_root"),
]
CHAPTER5_TARGETS = [
    "results/chapter5/audit.csv",
    *(f"results/tables/table_5_{name}.csv" for name in CHAPTER5_TABLES),
    *(f"figures/figure_5_{name}.png" for name in [*CHAPTER5_NUMBERS, "rdatasets"]),
]
CHAPTER5_COMPONENTS = "results/chapter5/components_{database}.csv"


rule chapter5_components:
    """Eigenvalues and correlations of five kernel components, for each set of a database."""
    input:
        recipe("chapter5.components", "seed", "chapter5.kernels", "chapter5.largest"),
        tables="results/data/{database}.zip",
        # The sets from rdatasets have no roles to look up: any column may be the response.
        manifest=lambda wildcards: expand(
            MANIFEST, database=[name for name in FETCHED_DATABASES if name == wildcards.database]
        ),
    output:
        components=CHAPTER5_COMPONENTS,
    log:
        "results/logs/chapter5_components_{database}.log",
    wildcard_constraints:
        database="|".join(DATABASES),
    resources:
        mem_mb=2000,
        runtime=20,
    run:
        step(rule, input, output, log, threads)


rule chapter5_summary:
    """Π̂ and P̂ with bootstrap intervals, and the tests of the arctan law."""
    input:
        recipe("chapter5.summary", "seed", "chapter5.resamples"),
        components=expand(CHAPTER5_COMPONENTS, database=DATABASES),
    output:
        summary="results/chapter5/summary.csv",
        equality="results/chapter5/equality.csv",
    log:
        "results/logs/chapter5_summary.log",
    run:
        step(rule, input, output, log, threads)


rule chapter5_noise:
    """Π̂ for the cosine kernels, if eigenvalues that are only rounding error are kept."""
    input:
        recipe("chapter5.noise"),
        components=expand(CHAPTER5_COMPONENTS, database=FETCHED_DATABASES),
        tables=expand("results/data/{database}.zip", database=FETCHED_DATABASES),
        manifests=expand(MANIFEST, database=FETCHED_DATABASES),
    output:
        noise="results/chapter5/noise.csv",
    log:
        "results/logs/chapter5_noise.log",
    run:
        step(rule, input, output, log, threads)


rule chapter5_audit:
    """Judge the printed numbers of Tables 5.1-5.5, within sampling error over data sets."""
    input:
        recipe("chapter5.audit"),
        summary="results/chapter5/summary.csv",
        noise="results/chapter5/noise.csv",
        published=PROJECT / "data" / "published" / "chapter5.csv",
    output:
        audit="results/chapter5/audit.csv",
    log:
        "results/logs/chapter5_audit.log",
    run:
        step(rule, input, output, log, threads)


rule chapter5_tables:
    """Tables 5.1-5.5, and those of rdatasets, every response, the tests and the causes."""
    input:
        recipe("chapter5.tables", "chapter5.kernels", "label"),
        components=expand(CHAPTER5_COMPONENTS, database=DATABASES),
        summary="results/chapter5/summary.csv",
        equality="results/chapter5/equality.csv",
        noise="results/chapter5/noise.csv",
        published=PROJECT / "data" / "published" / "chapter5.csv",
    output:
        [file for name in CHAPTER5_TABLES for file in table_files(f"table_5_{name}")],
    log:
        "results/logs/chapter5_tables.log",
    run:
        step(rule, input, output, log, threads)


rule chapter5_figure:
    """One of Figures 5.1-5.5: correlations by component in the three databases."""
    input:
        recipe("chapter5.figures", "chapter5.kernels", "style", "label"),
        components=expand(CHAPTER5_COMPONENTS, database=FETCHED_DATABASES),
    output:
        figure_files("figure_5_{number}"),
    log:
        "results/logs/chapter5_figure_{number}.log",
    wildcard_constraints:
        number="|".join(CHAPTER5_NUMBERS),
    run:
        step(rule, input, output, log, threads)


rule chapter5_rdatasets_figure:
    """Correlations by component in the fourth database, and its P̂ against Π̂."""
    input:
        recipe("chapter5.database_figure", "chapter5.kernels", "style", "label"),
        components="results/chapter5/components_rdatasets.csv",
        summary="results/chapter5/summary.csv",
    output:
        figure_files("figure_5_rdatasets"),
    log:
        "results/logs/chapter5_rdatasets_figure.log",
    run:
        step(rule, input, output, log, threads)
