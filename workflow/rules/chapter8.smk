"""Chapter 8: Figures 8.1 to 8.3."""

CHAPTER8_TARGETS = [file for number in (1, 2, 3) for file in figure_files(f"figure_8_{number}")]


rule chapter8_fits:
    """Three small samples, and the hyperplanes fitted to them."""
    input:
        recipe("chapter8.fits", "seed"),
    output:
        points="results/chapter8/points.csv",
        planes="results/chapter8/planes.csv",
    log:
        "results/logs/chapter8_fits.log",
    run:
        step(rule, input, output, log, threads)


rule chapter8_figure:
    """One of Figures 8.1 to 8.3."""
    input:
        recipe("chapter8.figures", "style", "label"),
        points="results/chapter8/points.csv",
        planes="results/chapter8/planes.csv",
    output:
        figure_files("figure_8_{number}"),
    log:
        "results/logs/chapter8_figure_{number}.log",
    wildcard_constraints:
        number="[123]",
    run:
        step(rule, input, output, log, threads)
