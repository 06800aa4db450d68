"""Chapter 8: Figures 8.1 to 8.3."""

CHAPTER8_TARGETS = [file for number in (1, 2, 3) for file in figure_files(f"figure_8_{number}")]


rule chapter8_fits:
    """Three small samples, and the hyperplanes fitted to them."""
    input:
        ANCHOR,
    output:
        points="results/chapter8/points.csv",
        planes="results/chapter8/planes.csv",
    log:
        "results/logs/chapter8_fits.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        job=job("chapter8.fits", "seed"),
    shell:
        RUN_STEP


rule chapter8_figure:
    """One of Figures 8.1 to 8.3."""
    input:
        points="results/chapter8/points.csv",
        planes="results/chapter8/planes.csv",
    output:
        figure_files("figure_8_{number}"),
    log:
        "results/logs/figure_8_{number}.log",
    wildcard_constraints:
        number="[123]",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        job=job("chapter8.figures", "style", "label"),
    shell:
        RUN_STEP
