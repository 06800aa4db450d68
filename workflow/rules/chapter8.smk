"""Chapter 8: Figures 8.1 to 8.3."""


use rule step from template as chapter8_fits with:
    """Three small samples, and the hyperplanes fitted to them."""
    input:
        recipe("chapter8.fits", "seed"),
    output:
        points="results/chapter8/points.csv",
        planes="results/chapter8/planes.csv",
    priority: 2  # It compiles the solver, which several other jobs would otherwise do at once.


use rule step from template as chapter8_figure with:
    """One of Figures 8.1 to 8.3."""
    input:
        recipe("chapter8.figures", "style", "label", number=[1, 2, 3]),
        **rules.chapter8_fits.output,
    output:
        figure_files("figure_8_{number}"),
