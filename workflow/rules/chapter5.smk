"""Chapter 5: the predictive potential of kernel principal components, in four databases."""

from reproduction.chapter5.names import DATABASES, item_number

CHAPTER5_NUMBERS = [item_number(kernel) for kernel in config["chapter5"]["kernels"]]
CHAPTER5_FURTHER = ["rdatasets", "every_response", "equality", "joint", "noise", "square_root"]
CHAPTER5_COMPONENTS = "results/chapter5/components_{database}.csv"


use rule step from template as chapter5_components with:
    """Eigenvalues and correlations of five kernel components, for each set of a database."""
    input:
        recipe("chapter5.components", "seed", "chapter5.kernels", "chapter5.largest", database=DATABASES),
        tables="results/data/{database}.zip",
        # The sets from rdatasets have no roles to look up: any column may be the response.
        manifest=lambda wildcards: MANIFEST if wildcards.database in FETCHED_DATABASES else [],
    output:
        components=CHAPTER5_COMPONENTS,


use rule step from template as chapter5_summary with:
    """Π̂ and P̂ with bootstrap intervals, and the tests of the arctan law."""
    input:
        recipe("chapter5.summary", "seed", "chapter5.resamples"),
        components=expand(CHAPTER5_COMPONENTS, database=DATABASES),
    output:
        summary="results/chapter5/summary.csv",
        equality="results/chapter5/equality.csv",


use rule step from template as chapter5_noise with:
    """Π̂ for the cosine kernels, if eigenvalues that are only rounding error are kept."""
    input:
        recipe("chapter5.noise"),
        components=expand(CHAPTER5_COMPONENTS, database=FETCHED_DATABASES),
        tables=expand("results/data/{database}.zip", database=FETCHED_DATABASES),
        manifests=expand(MANIFEST, database=FETCHED_DATABASES),
    output:
        noise="results/chapter5/noise.csv",


use rule step from template as chapter5_audit with:
    """Judge the printed numbers of Tables 5.1-5.5, within sampling error over data sets."""
    input:
        recipe("chapter5.audit"),
        summary="results/chapter5/summary.csv",
        noise="results/chapter5/noise.csv",
        published=PROJECT / "data" / "published" / "chapter5.csv",
    output:
        audit="results/chapter5/audit.csv",


use rule step from template as chapter5_tables with:
    """Tables 5.1-5.5, and those of rdatasets, every response, the tests and the causes."""
    input:
        recipe("chapter5.tables", "chapter5.kernels", "label"),
        components=expand(CHAPTER5_COMPONENTS, database=DATABASES),
        **rules.chapter5_summary.output,
        noise="results/chapter5/noise.csv",
        published=PROJECT / "data" / "published" / "chapter5.csv",
    output:
        [table_files(f"table_5_{name}") for name in CHAPTER5_NUMBERS + CHAPTER5_FURTHER],


use rule step from template as chapter5_figure with:
    """One of Figures 5.1-5.5: correlations by component in the three databases."""
    input:
        recipe("chapter5.figures", "chapter5.kernels", "style", "label", number=CHAPTER5_NUMBERS),
        components=expand(CHAPTER5_COMPONENTS, database=FETCHED_DATABASES),
    output:
        figure_files("figure_5_{number}"),


use rule step from template as chapter5_rdatasets_figure with:
    """Correlations by component in the fourth database, and its P̂ against Π̂."""
    input:
        recipe("chapter5.database_figure", "chapter5.kernels", "style", "label"),
        components="results/chapter5/components_rdatasets.csv",
        summary="results/chapter5/summary.csv",
    output:
        figure_files("figure_5_rdatasets"),
