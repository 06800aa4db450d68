"""New work: the league table of every linear method."""

from reproduction.league.designs import DESIGNS as LEAGUE_DESIGNS

LEAGUE_TABLES = [
    file
    for name in ("overall", *LEAGUE_DESIGNS, "prediction")
    for file in table_files(f"league_{name}")
]
LEAGUE_TIMES = [*table_files("league_time"), *figure_files("league_time_plot")]
LEAGUE_TARGETS = [*LEAGUE_TABLES, *figure_files("league_errors"), *LEAGUE_TIMES]


rule league_simulate:
    """Every method's distance and time in one batch of replicates."""
    input:
        ANCHOR,
    output:
        distances="results/league/distances/{batch}.csv",
        times="results/league/times/time_{batch}.csv",
    log:
        "results/logs/league_simulate_{batch}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=800,
        runtime=5 + config["league"]["batch_size"],
    params:
        job=job("league.simulate", "seed"),
    shell:
        RUN_STEP


rule league_summary:
    """Mean distances with Monte Carlo errors, and median times."""
    input:
        batches=expand("results/league/distances/{batch}.csv", batch=batches(config["league"])),
        batch_times=expand("results/league/times/time_{batch}.csv", batch=batches(config["league"])),
    output:
        summary="results/league/summary.csv",
        times="results/league/times.csv",
    log:
        "results/logs/league_summary.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        job=job("league.summary"),
    shell:
        RUN_STEP


rule league_prediction:
    """Cross-validated prediction from the reduced CPU, E. coli and vowel data."""
    input:
        uci="results/data/uci.zip",
    output:
        errors="results/league/prediction.csv",
    log:
        "results/logs/league_prediction.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=800,
        runtime=15,
    params:
        job=job("league.prediction", "seed"),
    shell:
        RUN_STEP


rule league_tables:
    """The tables of distances and of prediction errors."""
    input:
        summary="results/league/summary.csv",
        prediction="results/league/prediction.csv",
    output:
        LEAGUE_TABLES,
    log:
        "results/logs/league_tables.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        job=job("league.tables", "label"),
    shell:
        RUN_STEP


rule league_figure:
    """The plot of distances."""
    input:
        summary="results/league/summary.csv",
    output:
        figure_files("league_errors"),
    log:
        "results/logs/league_figure.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        job=job("league.figure", "style", "label"),
    shell:
        RUN_STEP


rule league_times:
    """The table and the plot of times."""
    input:
        times="results/league/times.csv",
    output:
        LEAGUE_TIMES,
    log:
        "results/logs/league_times.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        job=job("league.times", "style", "label"),
    shell:
        RUN_STEP
