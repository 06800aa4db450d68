"""New work: the league table of every linear method."""

from reproduction.league.designs import DESIGNS as LEAGUE_DESIGNS


use rule step from template as league_simulate with:
    """Every method's distance and time in one batch of replicates."""
    input:
        recipe("league.simulate", "seed"),
    output:
        distances="results/league/distances/{batch}.csv",
        times="results/league/times/time_{batch}.csv",
    resources:
        mem_mb=1000,
        runtime=5 + config["league"]["batch_size"],


use rule step from template as league_summary with:
    """Mean distances with Monte Carlo errors, and median times."""
    input:
        recipe("league.summary", "league"),
        batches=expand("results/league/distances/{batch}.csv", batch=batches(config["league"])),
        batch_times=expand("results/league/times/time_{batch}.csv", batch=batches(config["league"])),
    output:
        summary="results/league/summary.csv",
        times="results/league/times.csv",


use rule step from template as league_prediction with:
    """Cross-validated prediction from the reduced CPU, E. coli and vowel data."""
    input:
        recipe("league.prediction", "seed"),
        uci="results/data/uci.zip",
    output:
        errors="results/league/prediction.csv",


use rule step from template as league_tables with:
    """The tables of distances and of prediction errors."""
    input:
        recipe("league.tables", "label"),
        summary="results/league/summary.csv",
        prediction="results/league/prediction.csv",
    output:
        [table_files(f"league_{name}") for name in ("overall", *LEAGUE_DESIGNS, "regimes", "prediction")],


use rule step from template as league_figure with:
    """The plot of distances."""
    input:
        recipe("league.figure", "style", "label"),
        summary="results/league/summary.csv",
    output:
        figure_files("league_errors"),


use rule step from template as league_times with:
    """The table and the plot of times."""
    input:
        recipe("league.times", "style", "label"),
        times="results/league/times.csv",
    output:
        table_files("league_time"),
        figure_files("league_time_plot"),
