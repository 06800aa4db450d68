"""Chapter 11: the computer hardware and E. coli data."""


use rule step from template as chapter11_fits with:
    """Each method's directions, their held-out fit, and the leverage of the odd rows."""
    input:
        recipe("chapter11.fits", "seed"),
        data="results/data/uci.zip",
    output:
        scores="results/chapter11/scores.csv",
        measures="results/chapter11/measures.csv",


use rule step from template as chapter11_tables with:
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


use rule step from template as chapter11_figure with:
    """One of Figures 11.1 to 11.10."""
    input:
        recipe("chapter11.figures", "style", "label", number=range(1, 11)),
        scores="results/chapter11/scores.csv",
    output:
        figure_files("figure_11_{number}"),
