"""The league's times. They differ from run to run, so no other file holds them."""

from reproduction.engine.job import Job
from reproduction.league.figure import colour, plain_log_ticks
from reproduction.league.tables import by_method
from reproduction.render.figures import new_figure, save_figure
from reproduction.render.tables import write_table
from reproduction.render.tidy import read_tidy

_WHAT = "median processor time of a fit in milliseconds, on one thread of the machine that ran this"


def main(job: Job) -> None:
    times = read_tidy(job.input("times"))
    times["ms"] = 1000 * times["seconds"]
    cells = by_method(times, "design", times["ms"].map("{:.1f}".format)).fillna("no fit")
    write_table(job, "league_time", cells.reset_index(names="Method"), f"New work: {_WHAT}.")

    normal = times[times["design"] == "normal"].sort_values("ms")
    figure = new_figure(job, aspect=0.5)
    axes = figure.subplots()
    axes.scatter(normal["ms"], normal["method"], c=normal["method"].map(colour), zorder=2)
    plain_log_ticks(axes, "x", [0.3, 1, 3, 10, 30, 100, 300])
    axes.grid(axis="y", color="0.93")
    axes.invert_yaxis()
    axes.set_xlabel("Milliseconds a fit (log scale)")
    save_figure(job, "league_time_plot", figure, f"New work: {_WHAT}; n = 200, p = 10, normal X.")
