"""Chapter 11: the computer hardware and E. coli data."""

CHAPTER11_TARGETS = [
    *table_files("table_11_1"),
    *table_files("table_11_measures"),
    *(file for number in range(1, 11) for file in figure_files(f"figure_11_{number}")),
]


rule chapter11_fits:
    """Each method's directions, their held-out fit, and the leverage of the odd rows."""
    input:
        recipe("chapter11.fits", "seed"),
        data="results/data/uci.zip",
    output:
        scores="results/chapter11/scores.csv",
        measures="results/chapter11/measures.csv",
    log:
        "results/logs/chapter11_fits.log",
    run:
        step(rule, input, output, log, threads)


rule chapter11_tables:
    """Table 11.1 with its audit, and the table of measures."""
    input:
        recipe("chapter11.tables", "label"),
        data="results/data/uci.zip",
        measures="results/chapter11/measures.csv",
        published=PROJECT / "data" / "published" / "chapter11.csv",
    output:
        table_files("table_11_1"),
        table_files("table_11_measures"),
        audit="results/chapter11/audit.csv",
    log:
        "results/logs/chapter11_tables.log",
    run:
        step(rule, input, output, log, threads)


rule chapter11_figure:
    """One of Figures 11.1 to 11.10."""
    input:
        recipe("chapter11.figures", "style", "label"),
        scores="results/chapter11/scores.csv",
    output:
        figure_files("figure_11_{number}"),
    log:
        "results/logs/chapter11_figure_{number}.log",
    wildcard_constraints:
        number="[1-9]|10",
    run:
        step(rule, input, output, log, threads)
